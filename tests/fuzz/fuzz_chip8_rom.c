// Any bytes as a ROM, run and then shown in every way. The first byte picks the options.
#include "cli/run/terminal_picture.h"
#include "machine/game_report.h"
#include "machine/screenshot.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    Chip8Options options = chip8_default_options();
    chip8_use_platform(&options, (Chip8Platform)(data[0] % PLATFORM_COUNT));
    options.quarter_turns = data[0] >> 6;
    Game game = {.machine = chip8_new(&options, (Bytes){data + 1, size - 1}, 0)};
    for (unsigned frame = 0; frame < 10; frame++) {
        game_run_frame(&game, (uint16_t)(1U << frame));
    }
    Buffer out = {0};
    game_report(&game, (DiagnosticStyle){0}, &out);
    screenshot_text(game.machine, &out);
    terminal_picture(game.machine, COLOURS_256, data[0], data[0] / 4, &out);
    buffer_free(&out);
    game_free(&game);
    return 0;
}

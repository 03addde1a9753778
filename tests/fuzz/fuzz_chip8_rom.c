// Any bytes as a ROM, run and then shown in every way. The first byte picks the options.
#include "cli/run/terminal_picture.h"
#include "machine/chip8_machine.h"
#include "machine/game_report.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    Chip8Options options = chip8_default_options();
    chip8_use_platform(&options, (Chip8Platform)(data[0] % PLATFORM_COUNT));
    options.quarter_turns = data[0] >> 6;
    Game game = {.machine = chip8_machine_new(chip8_new(&options, (Bytes){data + 1, size - 1}, 0))};
    for (unsigned frame = 0; frame < 10; frame++) {
        game.held = (KeySet){{1U << frame}};
        game_run_frame(&game);
    }
    Buffer out = {0};
    game_report(&game, (DiagnosticStyle){0}, &out);
    Screen screen = game.machine->kind->screen(game.machine);
    terminal_picture(&screen, COLOURS_256, data[0], data[0] / 4, &out);
    buffer_free(&out);
    game_free(&game);
    return 0;
}

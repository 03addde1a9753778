// Any text as a key script, which must let go of every key; and as a terminal's input.
#include "base/unicode.h"
#include "cli/run/terminal_keys.h"
#include "machine/chip8_machine.h"
#include "machine/key_script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    KeyScript script = {0};
    Problem problem;
    size_t line = 0;
    if (key_script_add(&script, &CHIP8_KEYBOARD, unicode_decode(&arena, (Bytes){data, size}), &line,
                       &problem)) {
        (void)key_script_play(&script, 100);
        if (!key_set_equal(key_script_play(&script, MOST_FRAMES), (KeySet){0})) {
            abort();
        }
    }
    key_script_free(&script);
    arena_free(&arena);

    TerminalKeys keys = {0};
    for (size_t i = 0; i < size; i++) {
        (void)terminal_keys_feed(&keys, data[i]);
    }
    return 0;
}

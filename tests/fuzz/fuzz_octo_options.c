// Any text as Octo's options; whatever it sets must survive being written and read again.
#include "backends/chip8/options.h"
#include "base/unicode.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Chip8Options options = chip8_default_options();
    Chip8Options again = options;
    Problem problem;
    Buffer first = {0};
    Buffer second = {0};
    (void)chip8_read_options(&options, unicode_decode(&arena, (Bytes){data, size}), &problem);
    json_append(&first, chip8_options_as_json(&options, 0), JSON_COMPACT);
    bool read = chip8_read_options(&again, buffer_as_text(&first), &problem);
    json_append(&second, chip8_options_as_json(&again, 0), JSON_COMPACT);
    if (!read || !text_equal(buffer_as_text(&first), buffer_as_text(&second))) {
        abort();
    }
    buffer_free(&first);
    buffer_free(&second);
    arena_free(&arena);
    return 0;
}

// Teletext pages in each of their forms, and text with named control codes.
#include "tests/support/generator_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const calls[] = {"teletext_page input",
                                        "teletext_page input subpage=1 vdu=1", NULL};
    Bytes input = {data, size};
    fuzz_calls(calls, input);
    Arena arena = {0};
    GeneratorArgument arguments[] = {{NULL, value_of_text(text_of_bytes(input))},
                                     {"width", value_of_number(40)}};
    arguments[0].value.is_unicode = size % 2;
    (void)fuzz_generator(&arena, generator_find(text_of("teletext")), arguments, 2, input);
    arena_free(&arena);
    return 0;
}

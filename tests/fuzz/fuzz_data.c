// JSON files and lines of text. What follows a form feed is a query for the JSON before it.
#include "tests/support/generator_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const calls[] = {"json first a[*].b empty=0", "json first [*]",
                                        "lines input end=13", "lines input line=1", NULL};
    Bytes input = {data, size};
    fuzz_calls(calls, input);
    const uint8_t *divider = memchr(data, '\f', size);
    if (divider) {
        Arena arena = {0};
        Text query = text_from(text_of_bytes(input), (size_t)(divider - data) + 1);
        GeneratorArgument arguments[] = {{NULL, value_of_text(text_of("first"))},
                                         {NULL, value_of_text(query)}};
        (void)fuzz_generator(&arena, generator_find(text_of("json")), arguments, 2, input);
        arena_free(&arena);
    }
    return 0;
}

// Notes, for each sound chip.
#include "tests/support/generator_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const chips[] = {"bbc", "xo", "midi", "sn76489"};
    Arena arena = {0};
    Bytes input = {data, size};
    GeneratorArgument arguments[] = {
        {NULL, value_of_text(text_of_bytes(input))},
        {"chip", value_of_text(text_of(chips[size % COUNT_OF(chips)]))},
        {"beat", value_of_number(6)},
    };
    (void)fuzz_generator(&arena, generator_find(text_of("tune")), arguments, 3, input);
    (void)fuzz_generator(&arena, generator_find(text_of("envelopes")), arguments, 1, input);
    Data *file = data_of_bytes(&arena, input);
    file->origin = (DataOrigin){.kind = ORIGIN_BYTES, .path = "input"};
    arguments[0].value = value_of_data(file);
    (void)fuzz_generator(&arena, generator_find(text_of("patterns")), arguments, 1, input);
    arena_free(&arena);
    return 0;
}

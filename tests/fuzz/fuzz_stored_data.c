// A value in the cache of generators' results, as it is once its checksum has passed.
#include "macros/generators/stored_data.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Bytes rest = {data, size};
    const Data *value = stored_data_decode(&arena, &rest);
    if (value) {
        Buffer again = {0};
        stored_data_encode(value, &again);
        rest = buffer_bytes(&again);
        if (!stored_data_decode(&arena, &rest) || rest.length != 0) {
            abort();
        }
        buffer_free(&again);
    }
    arena_free(&arena);
    return 0;
}

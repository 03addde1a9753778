// .adder/state. The input is given a right checksum, or no mutation would get past it.
#include "project/build/state.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer stored = {0};
    uint64_t check = hash_bytes(0, data, size);
    buffer_append(&stored, data, size);
    buffer_append(&stored, &check, sizeof check);
    BuildState state = {0};
    if (state_decode(&state, buffer_bytes(&stored))) {
        BuildState again = {0};
        stored.length = 0;
        state_encode(&state, &stored);
        if (!state_decode(&again, buffer_bytes(&stored)) ||
            again.records.count != state.records.count) {
            abort();
        }
        state_free(&again);
    }
    state_free(&state);
    buffer_free(&stored);
    return 0;
}

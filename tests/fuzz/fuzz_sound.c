// VGM and WAV files.
#include "tests/support/generator_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const calls[] = {"vgm input", "wav input pitch=0", NULL};
    fuzz_calls(calls, (Bytes){data, size});
    return 0;
}

// Tables, through every call that reads one.
#include "tests/support/generator_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const calls[] = {
        "csv input", "csv input empty=0", "csv input column=health", "cell input name 1", NULL,
    };
    fuzz_calls(calls, (Bytes){data, size});
    return 0;
}

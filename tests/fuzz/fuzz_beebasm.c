#include "tests/support/source_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_source(SYNTAX_BEEB, (Bytes){data, size});
    return 0;
}

// UEF images, plain or gzipped.
#include "tests/support/volume_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    volume_exercise((Bytes){data, size}, "tape.uef");
    return 0;
}

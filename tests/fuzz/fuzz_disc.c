// DFS and ADFS images. Two-sided DFS is partly known by its name, so both names are tried.
#include "tests/support/volume_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    volume_exercise((Bytes){data, size}, "disc.ssd");
    volume_exercise((Bytes){data, size}, "disc.dsd");
    return 0;
}

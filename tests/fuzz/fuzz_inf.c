// Whatever a sidecar says must survive being written and read again.
#include "disk/inf.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Buffer line = {0};
    Problem problem;
    Inf inf;
    Inf again;
    if (inf_parse(&arena, (Bytes){data, size}, &inf, &problem)) {
        inf_write(&line, &inf);
        if (!inf_parse(&arena, buffer_bytes(&line), &again, &problem) ||
            strcmp(inf.file.name, again.file.name) != 0 || inf.file.load != again.file.load ||
            inf.file.exec != again.file.exec || inf.file.access != again.file.access ||
            inf.order != again.order || inf.boot_option != again.boot_option) {
            abort();
        }
    }
    buffer_free(&line);
    arena_free(&arena);
    return 0;
}

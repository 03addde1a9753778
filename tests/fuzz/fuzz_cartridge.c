// Any file as a cartridge; a program that is read must survive being written and read again.
#include "disk/cartridge.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Buffer gif = {0};
    Text program;
    Text options;
    Text again;
    Problem problem;
    json_t *no_options = json_object();
    if (cartridge_read(&arena, (Bytes){data, size}, &program, &options, &problem) &&
        cartridge_write(program, no_options, &(CartridgeLabel){.title = program}, &gif, &problem) &&
        !(cartridge_read(&arena, buffer_bytes(&gif), &again, &options, &problem) &&
          text_equal(program, again))) {
        abort();
    }
    json_decref(no_options);
    buffer_free(&gif);
    arena_free(&arena);
    return 0;
}

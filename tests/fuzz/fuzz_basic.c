// The input is both listed and tokenised. A listing that claims to lose nothing must prove it.
#include "disk/basic.h"

static void check_listing(Bytes program, bool must_list) {
    Buffer listing = {0};
    Buffer again = {0};
    BasicLosses losses;
    Problem problem;
    size_t offset = 0;
    bool listed = basic_list(program, &listing, &losses, &problem);
    if (must_list && !listed) {
        abort();
    }
    // The last byte is left out, since any with its top bit set ends a program.
    if (listed && losses.lines == 0 &&
        !(basic_tokenise(buffer_as_text(&listing), &again, &offset, &problem) &&
          again.length == program.length - losses.trailing &&
          memcmp(again.data, program.data, again.length - 1) == 0)) {
        abort();
    }
    buffer_free(&listing);
    buffer_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Buffer program = {0};
    Problem problem;
    size_t offset = 0;
    check_listing((Bytes){data, size}, false);
    const char *warning = NULL;
    Text source = basic_source_text(&arena, (Bytes){data, size},
                                    size % 2 ? UNICODE_ALWAYS : UNICODE_IF_MARKED, "", &warning);
    if (basic_tokenise(source, &program, &offset, &problem)) {
        check_listing(buffer_bytes(&program), true);
    } else if (offset >= source.length) {
        abort();
    }
    buffer_free(&program);
    arena_free(&arena);
    return 0;
}

// Fonts in each of their forms, and BASIC with values written in.
#include "tests/support/generator_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const calls[] = {
        "font input",
        "font input format=vdu chars=AI trim=1 labels=g{n}",
        "font input format=raw width=12 height=3",
        "basic input START=6400 NAME=text",
        NULL,
    };
    fuzz_calls(calls, (Bytes){data, size});
    return 0;
}

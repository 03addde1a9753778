// What the fuzzers of both syntaxes do with an input.
#ifndef ADDER_TESTS_SUPPORT_SOURCE_FUZZING_H
#define ADDER_TESTS_SUPPORT_SOURCE_FUZZING_H

#include "asm/assemble.h"

// Assembles the bytes, which may include themselves as "a", and renders the diagnostics.
void fuzz_source(Syntax syntax, Bytes source);

#endif

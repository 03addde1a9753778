// A test file may add `code` to its target. What that code includes makes sense only there, so the
// two together are one more of the project's programs.
#ifndef ADDER_EDITOR_LSP_TEST_CODE_H
#define ADDER_EDITOR_LSP_TEST_CODE_H

#include "base/arena.h"

typedef struct TestCode {
    const char *target; // NULL unless the file names one, and has its code in a `|` block
    Text source;        // that block, at the lines and columns where it is written
} TestCode;

TestCode test_code_of(Arena *arena, Bytes test_file);

#endif

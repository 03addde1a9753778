// Why an operation failed, for code that knows the cause but not the place in the source.
#ifndef ADDER_BASE_PROBLEM_H
#define ADDER_BASE_PROBLEM_H

#include <stdbool.h>

#include "base/memory.h"

typedef struct Problem {
    char text[1024]; // starts in lower case and has no full stop
} Problem;

void problem_set(Problem *problem, const char *format, ...) PRINTF_LIKE(2);

// For `return FAIL(problem, "...")`. A macro, so that the analyser sees the false.
#define FAIL(problem, ...) (problem_set(problem, __VA_ARGS__), false)

#endif

// Why an operation failed, for code that knows the cause but not the place in the source.
#ifndef ADDER_BASE_PROBLEM_H
#define ADDER_BASE_PROBLEM_H

#include <stdbool.h>

#include "base/memory.h"
#include "base/text.h"

// A misspelt word, and the one that was probably meant. Both are empty if there is none.
typedef struct Correction {
    char wrong[72];
    char right[72];
} Correction;

typedef struct Problem {
    char text[1024]; // starts in lower case and has no full stop
    Correction correction;
} Problem;

void problem_set(Problem *problem, const char *format, ...) PRINTF_LIKE(2);

// Call it after problem_set, which forgets any correction.
void problem_correct(Problem *problem, Text wrong, Text right);

// For `return FAIL(problem, "...")`. A macro, so that the analyser sees the false.
#define FAIL(problem, ...) (problem_set(problem, __VA_ARGS__), false)

#endif

// Expressions in the program's own syntax that also see the machine: its registers and their
// aliases, and its memory through `?address` in BeebAsm's syntax or `@ address` in Octo's.
#ifndef ADDER_MACHINE_DEBUG_EXPRESSION_H
#define ADDER_MACHINE_DEBUG_EXPRESSION_H

#include "machine/game.h"

// All zeros but for `game` is a fresh one. It must not move once it has been used.
typedef struct Calculator {
    const Game *game;
    Arena arena;
    NameTable answers; // by text: a condition is asked again and again, and parsing takes memory
    AssemblyOptions options;
    Assembly *empty; // stands in for a program with no source
} Calculator;

// Appends the expression with numbers in place of all that it reads from the machine.
bool calculator_substitute(Calculator *calculator, Text expression, Buffer *out, Problem *problem);

bool calculator_evaluate(Calculator *calculator, Text expression, Value *value, Problem *problem);
bool calculator_whole_number(Calculator *calculator, Text expression, int64_t low, int64_t high,
                             int64_t *whole, Problem *problem);

// Appends the value, safe to show: a whole number also in hexadecimal, and only the start of a
// list.
void calculator_describe(const Calculator *calculator, Value value, Buffer *out);
void calculator_free(Calculator *calculator);

#endif

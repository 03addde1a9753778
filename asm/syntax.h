// What a syntax implies, for callers that must know before anything is assembled.
#ifndef ADDER_ASM_SYNTAX_H
#define ADDER_ASM_SYNTAX_H

#include "asm/assemble.h"

const struct Dialect *syntax_dialect(Syntax syntax);
InstructionSet syntax_instruction_set(Syntax syntax);

// The number that a true condition gives.
double syntax_truth(Syntax syntax);

#endif

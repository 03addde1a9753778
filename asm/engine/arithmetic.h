// The operators on numbers, and RND.
#ifndef ADDER_ASM_ENGINE_ARITHMETIC_H
#define ADDER_ASM_ENGINE_ARITHMETIC_H

#include "asm/engine/engine.h"

Value arithmetic_unary(Engine *engine, const Term *term, Value operand);

// Also joins and compares strings.
Value arithmetic_binary(Engine *engine, const Term *term, Value left, Value right);

void arithmetic_seed(Engine *engine, uint32_t seed);
Value arithmetic_random(Engine *engine, const Term *term, Value bound);

#endif

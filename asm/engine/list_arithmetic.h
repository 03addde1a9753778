// Operators and numeric functions on lists, grids and sheets.
#ifndef ADDER_ASM_ENGINE_LIST_ARITHMETIC_H
#define ADDER_ASM_ENGINE_LIST_ARITHMETIC_H

#include "asm/engine/engine.h"

// What a term gives for plain numbers.
typedef Value NumberRule(Engine *engine, const Term *term, const Value *operands);

// Applies the rule to each number. The term has one operand or two; each is a number or data, and
// at least one is data. The result has that one's shape and labels.
Value list_arithmetic(Engine *engine, const Term *term, const Value *operands, NumberRule *rule);

#endif

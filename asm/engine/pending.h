// Assignments that read names further down. Left to the passes alone, a chain of n such names
// would take n passes; here one search at the end of a pass resolves them all.
#ifndef ADDER_ASM_ENGINE_PENDING_H
#define ADDER_ASM_ENGINE_PENDING_H

#include "asm/engine/evaluate.h"

// Evaluates the value for `name`. If it rests on a guess, *pending is its number, from 1.
Operand pending_evaluate(Engine *engine, Name *name, const Term **cursor, uint32_t *pending);

// Brings every pending binding up to date, and reports each cycle with its path.
void pending_resolve(Engine *engine);

#endif

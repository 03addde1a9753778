// @cycles(start, end). The image keeps a running total of cycles, and each label notes the total
// that it was placed at. A label further down has only last pass's total, so an answer that needs
// one is a guess, and is checked when the pass ends.
#ifndef ADDER_ASM_ENGINE_CYCLES_H
#define ADDER_ASM_ENGINE_CYCLES_H

#include "asm/engine/engine.h"

Value cycles_answer(Engine *engine, const Term *term, const Value *arguments);
void cycles_end_pass(Engine *engine);

#endif

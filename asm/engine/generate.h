// @name(...) calls. Each distinct call runs once, however many passes ask for it.
#ifndef ADDER_ASM_ENGINE_GENERATE_H
#define ADDER_ASM_ENGINE_GENERATE_H

#include "asm/engine/engine.h"

// `term` is an OP_GENERATE, and `arguments` are the values of its arguments.
Value generate(Engine *engine, const Term *term, const Value *arguments);

#endif

// The @name(...) calls that ask about the program itself, which no generator can see.
#ifndef ADDER_ASM_ENGINE_PROGRAM_CALLS_H
#define ADDER_ASM_ENGINE_PROGRAM_CALLS_H

#include "asm/engine/engine.h"

// `term` calls a generator that has no code of its own, and `arguments` suit its signature.
Value program_call(Engine *engine, const Term *term, const Value *arguments);

#endif

// For --strict: programs with a plain meaning that BeebAsm's way of reading them gets wrong.
#ifndef ADDER_ASM_ENGINE_PORTABLE_H
#define ADDER_ASM_ENGINE_PORTABLE_H

#include "asm/engine/engine.h"

// `opener` is an arm of an IF that is not taken, or a MACRO.
void portable_check_skipped(Engine *engine, const Statement *opener);

// `next` is a NEXT that is about to go round again.
void portable_check_repeat(Engine *engine, const Statement *next);
void portable_check_loop_variable(Engine *engine, const Statement *loop);

// The value at `span` does not fit in this pass.
void portable_check_misfit(Engine *engine, Span span);

#endif

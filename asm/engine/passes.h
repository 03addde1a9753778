// The pass loop.
#ifndef ADDER_ASM_ENGINE_PASSES_H
#define ADDER_ASM_ENGINE_PASSES_H

#include "asm/engine/engine.h"

// Runs the program until it settles, or leaves an error that says why it does not.
void passes_run(Engine *engine);

#endif

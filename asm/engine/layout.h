// Finds the layout of the whole program, and leaves the engine as the pass that made it ended.
#ifndef ADDER_ASM_ENGINE_LAYOUT_H
#define ADDER_ASM_ENGINE_LAYOUT_H

#include "asm/engine/engine.h"

void layout_program(Engine *engine);

#endif

// What the settled pass leaves for the Assembly's readers.
#ifndef ADDER_ASM_ENGINE_RESULTS_H
#define ADDER_ASM_ENGINE_RESULTS_H

#include "asm/engine/engine.h"

// Fills in the image and the symbols, and warns about unused labels if asked to.
void results_collect(Engine *engine);

#endif

// `.a SKIP b - a` followed by `.b` settles at once, with a size of 0; but so would any size.
// A settled layout is probed for such statements, so that the 0 is never given silently.
#ifndef ADDER_ASM_ENGINE_PROBE_H
#define ADDER_ASM_ENGINE_PROBE_H

#include "asm/engine/engine.h"

// Halts the run with an error if it finds one. True if it has run passes of its own.
bool probe_layout(Engine *engine);

#endif

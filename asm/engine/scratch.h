// Scratch variables: the claims with shared=1, which overlap where their routines never run
// together.
#ifndef ADDER_ASM_ENGINE_SCRATCH_H
#define ADDER_ASM_ENGINE_SCRATCH_H

#include "asm/engine/pools.h"

// Serves those of the claims that have a block, from the gaps that the others have left.
void scratch_serve(Engine *engine, Claim **claims, size_t count, const Gap *gaps);

#endif

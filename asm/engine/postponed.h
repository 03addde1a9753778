// Packing on several processors. A pass that meets a large @zx02 puts it off and goes on without
// its result. The calls that it has gathered are then run together, and the attempt starts again
// and finds them in the cache, so the outcome is that of running each in its turn.
#ifndef ADDER_ASM_ENGINE_POSTPONED_H
#define ADDER_ASM_ENGINE_POSTPONED_H

#include "asm/engine/engine.h"

// Whether the call has been put off.
bool postpone_call(Engine *engine, const Generator *generator, const GeneratorCall *call);

// False if the pass put nothing off.
bool postponed_calls_run(Engine *engine);

#endif

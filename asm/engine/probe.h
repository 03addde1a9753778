// `.a SKIP b - a` followed by `.b` settles at once, with a size of 0; but so would any size.
// A settled layout is probed for such statements, so that the 0 is never given silently.
#ifndef ADDER_ASM_ENGINE_PROBE_H
#define ADDER_ASM_ENGINE_PROBE_H

#include "asm/engine/evaluate.h"

// The value that an ORG or a SKIP is to use. `idle` is the one with which it would do nothing.
int64_t probe_layout(Engine *engine, Operand operand, int64_t value, int64_t idle);

// After a pass: whether a probe needs another. `settled` says that nothing else does.
bool probe_continues(Engine *engine, bool settled);

#endif

// The error for passes that do not settle.
#ifndef ADDER_ASM_ENGINE_UNSETTLED_H
#define ADDER_ASM_ENGINE_UNSETTLED_H

#include "asm/engine/passes.h"

// The first statement that decided differently in this pass than in the one before, or NULL.
const Statement *first_changed_decision(const Engine *engine, const Decisions *before);

// It replaces all other errors. `stale` is a reading that had the wrong bytes, or NO_SPAN.
void unsettled_report(Engine *engine, Outcome outcome, const Decisions *before, Span stale,
                      unsigned passes);

#endif

// Runs the program until its values settle.
#ifndef ADDER_ASM_ENGINE_PASSES_H
#define ADDER_ASM_ENGINE_PASSES_H

#include "asm/engine/engine.h"

// An attempt is a series of passes.
typedef enum AttemptKind {
    ATTEMPT_REAL,  // from nothing; its result, or its failure, is the program's
    ATTEMPT_TRIAL, // from nothing, to see whether some pinned choices are stable
    ATTEMPT_NUDGE, // a trial that goes on from the last pass
} AttemptKind;

typedef enum Outcome {
    OUTCOME_SETTLED,
    OUTCOME_REPEATS,
    OUTCOME_OUT_OF_PASSES,
    OUTCOME_OUT_OF_WORK,
    OUTCOME_HALTED,
    OUTCOME_POSTPONED, // passes_settle starts again, and never gives this
} Outcome;

// A real attempt that does not settle leaves an error that says why.
Outcome passes_settle(Engine *engine, AttemptKind kind);

// The step at which trials that begin now must stop, and whether there is room for another.
uint64_t passes_trial_budget(const Engine *engine);
bool passes_can_try(const Engine *engine, uint64_t last_step);

#endif

// Nearly every program settles in the first attempt. One that does not is searched for a stable
// layout, and one that does may be probed for a second. Both make trials, so the real attempt is
// then made again.
#include "asm/engine/layout.h"

#include "asm/engine/missing.h"
#include "asm/engine/passes.h"
#include "asm/engine/probe.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/search.h"
#include "asm/engine/sections.h"

static bool is_worth_searching(const Engine *engine, Outcome outcome) {
    const Pass *pass = &engine->pass;
    bool is_stuck = outcome == OUTCOME_SETTLED ? pass->has_misfit : outcome != OUTCOME_HALTED;
    return is_stuck && pass->choices.count > 0 && pass->missing.count == 0;
}

// Trials, and the attempt after them, are not charged for the work of the first attempt.
static void refund_steps(Engine *engine, uint64_t steps_before) {
    engine->steps = engine->next_check = steps_before;
}

static Outcome search(Engine *engine, Outcome outcome, uint64_t steps_before) {
    Diagnostics *diagnostics = &engine->assembly->diagnostics;
    Diagnostics failure = *diagnostics;
    *diagnostics = (Diagnostics){0};
    refund_steps(engine, steps_before);
    SearchResult result = search_for_layout(engine);
    // If a trial has passed a limit, that is no fault of the program's.
    if (engine->halted || (result != SEARCH_FOUND && outcome != OUTCOME_SETTLED)) {
        diagnostics_free(diagnostics);
        *diagnostics = failure;
    } else {
        diagnostics_free(&failure);
        refund_steps(engine, steps_before);
        outcome = passes_settle(engine, ATTEMPT_REAL);
    }
    if (result == SEARCH_CUT_SHORT && outcome != OUTCOME_SETTLED && diagnostics->list.count > 0) {
        report_note(engine, diagnostics->list.items[0], NO_SPAN,
                    "a search for some other stable layout reached its limit");
    }
    return outcome;
}

static void conclude(Engine *engine) {
    Diagnostics *diagnostics = &engine->assembly->diagnostics;
    missing_report(engine);
    apply_locks(engine);
    check_platform_capacity(engine);
    if (diagnostics->errors == 0 && engine->pass.first_unknown.start != 0) {
        (void)report_error_in(engine, CODE_CYCLE, NULL, NULL, engine->pass.first_unknown,
                              "this has no value, because it depends on itself");
    }
    size_t unportable = diagnostics->errors == 0 ? engine->portability.list.count : 0;
    for (size_t i = 0; i < unportable; i++) {
        (void)diagnostics_copy(diagnostics, engine->portability.list.items[i]);
    }
    // -v says "Processed file ... ok" of each source, which would be untrue after an error.
    if (diagnostics->errors > 0) {
        engine->assembly->progress.length = 0;
    }
}

void layout_program(Engine *engine) {
    uint64_t steps_before = engine->steps;
    Outcome outcome = passes_settle(engine, ATTEMPT_REAL);
    if (is_worth_searching(engine, outcome)) {
        outcome = search(engine, outcome, steps_before);
    }
    if (outcome == OUTCOME_SETTLED && engine->assembly->diagnostics.errors == 0) {
        refund_steps(engine, steps_before);
        if (probe_layout(engine) && !engine->halted) {
            refund_steps(engine, steps_before);
            outcome = passes_settle(engine, ATTEMPT_REAL);
        }
    }
    engine->halted |= outcome != OUTCOME_SETTLED;
    if (engine->halted) {
        engine->assembly->printed.length = engine->assembly->progress.length = 0;
    } else {
        conclude(engine);
    }
    sections_conclude(engine);
    // No pass follows, so a name that assembly_evaluate cannot find is undefined.
    engine->pass.rules.looks_down = engine->pass.rules.is_finished = true;
}

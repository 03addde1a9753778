// A pass runs every statement. A name defined further down is read with the value that it had in
// the last pass, or is unknown. The pass settles if each such guess proves right; only then do its
// errors and its output count.
//
// BeebAsm makes two passes and keeps the first one's assignments. If our first pass found all that
// BeebAsm demands, the second keeps them too, so a program that BeebAsm accepts ends there with
// BeebAsm's bytes.
//
// It terminates: a pass's outcome depends only on the one before, so a repeated fingerprint is a
// loop. The first loop makes operands grow only, and the second makes packed data do so; a third
// ends the attempt, as do the limits on passes and on work.
#include "asm/engine/passes.h"

#include "asm/engine/arithmetic.h"
#include "asm/engine/cycles.h"
#include "asm/engine/image.h"
#include "asm/engine/label_paths.h"
#include "asm/engine/pending.h"
#include "asm/engine/pools.h"
#include "asm/engine/postponed.h"
#include "asm/engine/readings.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/scopes.h"
#include "asm/engine/sections.h"
#include "asm/engine/slips.h"
#include "asm/engine/unsettled.h"

enum {
    FREE_ROUNDS = 8, // in which packed data may shrink, even if no loop has been seen
    // A trial is one of many, so it gives up soon: after this many rounds, or after this many
    // passes in one round and two more for each choice.
    TRIAL_ROUNDS = 32,
    TRIAL_PASSES = 12,
};

// What is remembered from one pass to the next, to steer them.
typedef struct Attempt {
    AttemptKind kind;
    PassRules rules; // for the next pass
    ARRAY(uint64_t) fingerprints;
    Decisions decisions; // of the pass before the current one
    unsigned passes;
    unsigned rounds;
    unsigned passes_before_round;
    uint64_t steps_before_pass;
    Span stale; // the reading that made the last pass wrong, if one did
} Attempt;

static void empty_results(Assembly *assembly) {
    diagnostics_free(&assembly->diagnostics);
    assembly->printed.length = assembly->progress.length = 0;
    assembly->saved.count = assembly->placements.count = 0;
    assembly->breakpoints.count = assembly->monitors.count = assembly->aliases.count = 0;
    assembly->cpu = 0;
}

static void begin_pass(Engine *engine, Attempt *attempt) {
    Pass *pass = &engine->pass;
    // A stamp is left out before a fresh start, so that nothing is taken for the last pass's.
    uint16_t stamp = (uint16_t)(pass->stamp + (pass->stamp > 0 && !attempt->rules.looks_down) + 1);
    Decisions older = attempt->decisions;
    attempt->decisions = pass->decisions;
    attempt->steps_before_pass = engine->steps;
    attempt->stale = NO_SPAN;
    engine->assembly->passes = ++attempt->passes;
    pass->decisions = older;
    pass_free(pass);
    empty_results(engine->assembly);
    *pass = (Pass){.rules = attempt->rules, .stamp = stamp};
    for (int i = 0; i < MAPPED_CHARACTERS; i++) {
        pass->character_map[i] = (uint8_t)(FIRST_MAPPED_CHARACTER + i);
    }
    arithmetic_seed(engine, engine->options->random_seed);
    scopes_begin_pass(engine);
    image_begin_pass(engine, 0);
    label_paths_begin_pass(engine);
}

static void note_vanished_guesses(Engine *engine) {
    for (size_t i = 0; engine->symbols.open_guesses > 0 && i < engine->symbols.bindings.count;
         i++) {
        const Binding *binding = engine->symbols.bindings.items[i];
        if (binding->guess_pass == engine->pass.stamp && !binding_is_made(engine, binding)) {
            binding_changed(engine, binding, binding->value, UNKNOWN_VALUE);
            return;
        }
    }
}

static void end_pass(Engine *engine) {
    engine->statement = NULL;
    sections_end_pass(engine);
    if (!engine->halted) {
        image_end_run(engine);
        image_end_pass(engine, &engine->image);
        pools_end_pass(engine);
        note_vanished_guesses(engine);
        pending_resolve(engine);
        cycles_end_pass(engine);
        slips_end_pass(engine);
    }
}

static void check_second_pass_is_portable(Engine *engine, const Attempt *attempt) {
    if (!engine->pass.rules.keeps_assignments || !engine->options->strict) {
        return;
    }
    const Statement *mover = first_changed_decision(engine, &attempt->decisions);
    const Binding *moved = engine->pass.change.binding;
    if (mover || moved) {
        report_unportable(engine, mover ? mover->span : moved->statement->span,
                          "would lay this out differently in its two passes");
    }
}

// Whether the readings had the wrong bytes. They have the right ones for the next pass.
static bool begins_new_round(Engine *engine, Attempt *attempt) {
    attempt->stale = readings_refresh(engine);
    if (attempt->stale.start != 0) {
        attempt->passes_before_round = attempt->passes;
        attempt->rules.pads_packed_data |= ++attempt->rounds > FREE_ROUNDS;
    }
    return attempt->stale.start != 0;
}

// Whether a pass that has settled must run again, so that its errors can be told in full.
static bool needs_fuller_errors(const Engine *engine, Attempt *attempt) {
    const Pass *pass = &engine->pass;
    bool wants_placements = pass->wants_placements && !pass->rules.records_placements;
    bool wants_cascades = pass->withheld_error && !pass->rules.reports_cascades &&
                          pass->missing.count == 0 && engine->assembly->diagnostics.errors == 0;
    attempt->rules.records_placements |= wants_placements;
    attempt->rules.reports_cascades |= wants_cascades;
    return wants_placements || wants_cascades;
}

static bool has_repeated(Attempt *attempt, uint64_t fingerprint) {
    for (size_t i = 0; i < attempt->fingerprints.count; i++) {
        if (attempt->fingerprints.items[i] == fingerprint) {
            return true;
        }
    }
    ARRAY_PUSH(attempt->fingerprints, fingerprint);
    return false;
}

// False if there is no rule left that could break a loop.
static bool tighten_rules(Engine *engine, Attempt *attempt) {
    attempt->fingerprints.count = 0;
    if (!attempt->rules.sizes_only_grow) {
        attempt->rules.sizes_only_grow = true;
        return true;
    }
    if (engine->pass.rules.pads_packed_data || engine->pass.readings.count == 0) {
        return false;
    }
    attempt->rules.pads_packed_data = true;
    // The loop may come of the sizes that the readings have had so far.
    (void)begins_new_round(engine, attempt);
    return true;
}

static bool is_out_of_passes(const Engine *engine, const Attempt *attempt) {
    bool is_slow_trial =
        attempt->kind != ATTEMPT_REAL &&
        (attempt->rounds > TRIAL_ROUNDS || attempt->passes - attempt->passes_before_round >
                                               TRIAL_PASSES + 2 * engine->pass.choices.count);
    return is_slow_trial || attempt->passes >= LIMIT_PASSES;
}

// After a pass. False if another is due.
static bool has_outcome(Engine *engine, Attempt *attempt, Outcome *outcome) {
    const Pass *pass = &engine->pass;
    if (!engine->halted && postponed_calls_run(engine)) {
        *outcome = OUTCOME_POSTPONED;
        return true;
    }
    bool settled = !engine->halted && !pass->unsettled && !begins_new_round(engine, attempt);
    uint64_t pass_steps = engine->steps - attempt->steps_before_pass;
    if (engine->halted) {
        *outcome = OUTCOME_HALTED;
    } else if (settled) {
        *outcome = OUTCOME_SETTLED;
        return attempt->kind != ATTEMPT_REAL || !needs_fuller_errors(engine, attempt);
    } else if (pass->rules.looks_down && has_repeated(attempt, pass->fingerprint) &&
               !tighten_rules(engine, attempt)) {
        *outcome = OUTCOME_REPEATS;
    } else if (is_out_of_passes(engine, attempt)) {
        *outcome = OUTCOME_OUT_OF_PASSES;
    } else if (attempt->passes > 2 && engine->steps + 2 * pass_steps > engine->program.step_limit) {
        *outcome = OUTCOME_OUT_OF_WORK;
    } else {
        return false;
    }
    return true;
}

static Outcome make_attempt(Engine *engine, AttemptKind kind) {
    const AssemblyOptions *options = engine->options;
    Attempt attempt = {.kind = kind};
    if (kind == ATTEMPT_NUDGE) {
        attempt.rules = engine->pass.rules;
        attempt.rules.keeps_assignments = false;
    } else {
        engine->attempt++;
    }
    attempt.rules.is_trial = kind != ATTEMPT_REAL;
    engine->has_made_trials |= attempt.rules.is_trial;
    attempt.rules.records_placements =
        kind == ATTEMPT_REAL && (options->keep_details || options->check_platform);
    Outcome outcome = OUTCOME_HALTED;
    do {
        begin_pass(engine, &attempt);
        run_program(engine);
        end_pass(engine);
        check_second_pass_is_portable(engine, &attempt);
        attempt.rules.keeps_assignments = kind == ATTEMPT_REAL && attempt.passes == 1 &&
                                          !engine->pass.demanded_unknown &&
                                          engine->dialect->keeps_first_values;
        attempt.rules.looks_down = true;
    } while (!has_outcome(engine, &attempt, &outcome));
    if (kind == ATTEMPT_REAL && outcome != OUTCOME_SETTLED && outcome < OUTCOME_HALTED) {
        unsettled_report(engine, outcome, &attempt.decisions, attempt.stale, attempt.passes);
    }
    ARRAY_FREE(attempt.fingerprints);
    ARRAY_FREE(attempt.decisions);
    return outcome;
}

Outcome passes_settle(Engine *engine, AttemptKind kind) {
    uint64_t steps_before = engine->steps;
    Outcome outcome = make_attempt(engine, kind);
    while (outcome == OUTCOME_POSTPONED) {
        engine->steps = engine->next_check = steps_before;
        outcome = make_attempt(engine, kind);
    }
    return outcome;
}

uint64_t passes_trial_budget(const Engine *engine) {
    return engine->steps + engine->program.step_limit / LIMIT_TRIAL_SHARE;
}

bool passes_can_try(const Engine *engine, uint64_t last_step) {
    // Stamps must be left for this trial and for two real attempts.
    return !engine->halted && engine->steps < last_step &&
           engine->pass.stamp < EVERY_PASS - 4 * LIMIT_PASSES;
}

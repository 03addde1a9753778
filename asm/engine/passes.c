// A pass runs every statement. A name defined further down is read with the value that it had in
// the last pass, or is unknown. The pass settles if each such guess proves right; only then do its
// errors and its output count.
//
// BeebAsm makes two passes and keeps the first one's assignments. If our first pass found all that
// BeebAsm demands, the second keeps them too, so a program that BeebAsm accepts ends there with
// BeebAsm's bytes.
//
// It terminates: a pass's outcome depends only on the one before, so a repeated fingerprint is a
// loop. The first loop makes operands grow only; a second is an error; and the passes are capped.
#include "asm/engine/passes.h"

#include "asm/engine/arithmetic.h"
#include "asm/engine/image.h"
#include "asm/engine/label_paths.h"
#include "asm/engine/missing.h"
#include "asm/engine/pending.h"
#include "asm/engine/probe.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/scopes.h"

// What is remembered from one pass to the next, to steer them.
typedef struct History {
    PassRules rules; // for the next pass
    ARRAY(uint64_t) fingerprints;
    Decisions decisions; // of the pass before the current one
} History;

static void empty_results(Assembly *assembly) {
    diagnostics_free(&assembly->diagnostics);
    assembly->printed.length = assembly->progress.length = 0;
    assembly->saved.count = assembly->placements.count = assembly->guards.count = 0;
    assembly->breakpoints.count = assembly->monitors.count = 0;
    assembly->cpu = 0;
}

static void begin_pass(Engine *engine, History *history) {
    Pass *pass = &engine->pass;
    Decisions older = history->decisions;
    history->decisions = pass->decisions;
    pass->decisions = older;
    pass_free(pass);
    empty_results(engine->assembly);
    *pass = (Pass){.rules = history->rules,
                   .stamp = (uint16_t)++engine->assembly->passes,
                   .fingerprint = engine->image.final_hash};
    for (int i = 0; i < MAPPED_CHARACTERS; i++) {
        pass->character_map[i] = (uint8_t)(FIRST_MAPPED_CHARACTER + i);
    }
    arithmetic_seed(engine, engine->options->random_seed);
    scopes_begin_pass(engine);
    image_begin_pass(engine);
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

static void run_pass(Engine *engine, History *history) {
    begin_pass(engine, history);
    run_program(engine);
    if (!engine->halted) {
        engine->statement = NULL;
        image_end_pass(engine);
        note_vanished_guesses(engine);
        pending_resolve(engine);
    }
}

// The first statement that chose differently in the last two passes.
static const Statement *first_mover(const Engine *engine, const History *history) {
    const Decisions *now = &engine->pass.decisions;
    const Decisions *before = &history->decisions;
    for (size_t i = 0; i < now->count && i < before->count; i++) {
        if (now->items[i].statement != before->items[i].statement ||
            now->items[i].outcome != before->items[i].outcome) {
            return now->items[i].statement;
        }
    }
    return NULL;
}

static const char *show_binding_value(Engine *engine, const Binding *binding, Value value) {
    bool is_address = binding->kind == BINDING_LABEL && value.kind == VALUE_NUMBER;
    return is_address ? show_address(engine, (int64_t)value.number) : show_value(engine, value);
}

static void report_unsettled(Engine *engine, const History *history, Span stale_bytes,
                             bool repeats) {
    const Binding *binding = engine->pass.change.binding;
    const Statement *mover = first_mover(engine, history);
    diagnostics_free(&engine->assembly->diagnostics);
    if (!binding) {
        bool saves = stale_bytes.start == 0 && engine->image.observations.count > 0;
        Span span = saves ? engine->image.observations.items[0].span : stale_bytes;
        (void)report_error_in(
            engine, CODE_UNSETTLED, NULL, NULL, span.start == 0 && mover ? mover->span : span,
            "this never settles: the bytes that it reads depend on its own result");
        return;
    }
    const char *name = binding->name->text.chars;
    const char *before = show_binding_value(engine, binding, engine->pass.change.before);
    const char *after = show_binding_value(engine, binding, engine->pass.change.after);
    Span definition = binding->statement ? binding->statement->span : NO_SPAN;
    Span span = mover ? mover->span : definition;
    Diagnostic *error =
        repeats ? report_error_in(engine, CODE_UNSETTLED, NULL, NULL, span,
                                  "the layout never settles: this moves '%s' between %s and %s",
                                  name, before, after)
                : report_error_in(engine, CODE_UNSETTLED, NULL, NULL, span,
                                  "the layout has not settled at the pass limit, after %u passes: "
                                  "this last moved '%s' from %s to %s",
                                  engine->pass.stamp, name, before, after);
    if (mover) {
        report_note(engine, error, definition, "'%s' is defined here", name);
    }
}

static bool has_repeated(History *history, uint64_t fingerprint) {
    for (size_t i = 0; i < history->fingerprints.count; i++) {
        if (history->fingerprints.items[i] == fingerprint) {
            return true;
        }
    }
    ARRAY_PUSH(history->fingerprints, fingerprint);
    return false;
}

static void check_second_pass_is_portable(Engine *engine, const History *history) {
    if (!engine->pass.rules.keeps_assignments || !engine->options->strict) {
        return;
    }
    const Statement *mover = first_mover(engine, history);
    const Binding *moved = engine->pass.change.binding;
    if (mover || moved) {
        report_unportable(engine, mover ? mover->span : moved->statement->span,
                          "would lay this out differently in its two passes");
    }
}

// Whether to run another pass. Gives up, with an error, if that cannot help.
static bool needs_another_pass(Engine *engine, History *history, uint64_t pass_steps) {
    Span stale_bytes = NO_SPAN;
    bool probing = engine->probe.phase == PROBE_NUDGING || engine->probe.phase == PROBE_WATCHING;
    bool settled = !probing && !engine->pass.unsettled && image_confirm_final(engine, &stale_bytes);
    if (probe_continues(engine, settled)) {
        history->fingerprints.count = 0;
        return true;
    }
    if (settled) {
        // Placements cost memory, so they are kept only when an error turns out to need them.
        bool wants_placements = engine->image.overlapped && !engine->pass.rules.records_placements;
        history->rules.records_placements |= wants_placements;
        bool wants_cascades = engine->pass.withheld_error && engine->pass.missing.count == 0 &&
                              engine->assembly->diagnostics.errors == 0;
        history->rules.reports_cascades |= wants_cascades;
        return wants_placements || wants_cascades;
    }
    bool repeats = engine->pass.rules.looks_down &&
                   has_repeated(history, hash_mix(engine->pass.fingerprint, engine->wide.count));
    if (repeats && !engine->pass.rules.sizes_only_grow) {
        history->rules.sizes_only_grow = true;
        history->fingerprints.count = 0;
        return true;
    }
    bool exhausted =
        engine->pass.stamp >= LIMIT_PASSES ||
        (engine->pass.stamp > 2 && engine->steps + 2 * pass_steps > engine->program.step_limit);
    if (repeats || exhausted) {
        report_unsettled(engine, history, stale_bytes, repeats);
        engine->halted = true;
    }
    return !engine->halted;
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

void passes_run(Engine *engine) {
    const AssemblyOptions *options = engine->options;
    History history = {.rules.records_placements =
                           options->keep_details || options->check_platform};
    uint64_t steps_before = 0;
    do {
        steps_before = engine->steps;
        run_pass(engine, &history);
        check_second_pass_is_portable(engine, &history);
        history.rules.keeps_assignments = engine->pass.stamp == 1 &&
                                          !engine->pass.demanded_unknown &&
                                          engine->dialect->keeps_first_values;
        history.rules.looks_down = true;
    } while (!engine->halted && needs_another_pass(engine, &history, engine->steps - steps_before));
    ARRAY_FREE(history.fingerprints);
    ARRAY_FREE(history.decisions);
    if (engine->halted) {
        engine->assembly->printed.length = engine->assembly->progress.length = 0;
    } else {
        conclude(engine);
    }
    // No pass follows, so a name that assembly_evaluate cannot find is undefined.
    engine->pass.rules.looks_down = true;
}

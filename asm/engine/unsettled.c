#include "asm/engine/unsettled.h"

#include "asm/engine/report.h"

const Statement *first_changed_decision(const Engine *engine, const Decisions *before) {
    const Decisions *now = &engine->pass.decisions;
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

static const char *describe_limit(Engine *engine, Outcome outcome, unsigned passes) {
    return outcome == OUTCOME_OUT_OF_PASSES
               ? arena_format(&engine->pass.arena, "the pass limit, after %u passes", passes)
               : arena_format(&engine->pass.arena, "the limit of %u steps of work, after %u passes",
                              engine->program.step_limit, passes);
}

void unsettled_report(Engine *engine, Outcome outcome, const Decisions *before, Span stale,
                      unsigned passes) {
    const Binding *binding = engine->pass.change.binding;
    const Statement *mover = first_changed_decision(engine, before);
    diagnostics_free(&engine->assembly->diagnostics);
    if (stale.start != 0 || !binding) {
        Span span = stale.start != 0 ? stale : engine->pass.stale_observation;
        span = span.start == 0 && mover ? mover->span : span;
        (void)report_error_in(
            engine, CODE_UNSETTLED, NULL, NULL, span,
            outcome == OUTCOME_REPEATS
                ? "this never settles%.0s: the bytes that it reads depend on its own result"
                : "this has not settled at %s: the bytes that it reads keep changing",
            describe_limit(engine, outcome, passes));
        return;
    }
    const char *name = binding->name->text.chars;
    const char *from = show_binding_value(engine, binding, engine->pass.change.before);
    const char *to = show_binding_value(engine, binding, engine->pass.change.after);
    Span definition = binding->statement ? binding->statement->span : NO_SPAN;
    Span span = mover ? mover->span : definition;
    Diagnostic *error =
        outcome == OUTCOME_REPEATS
            ? report_error_in(engine, CODE_UNSETTLED, NULL, NULL, span,
                              "the layout never settles: this moves '%s' between %s and %s", name,
                              from, to)
            : report_error_in(
                  engine, CODE_UNSETTLED, NULL, NULL, span,
                  "the layout has not settled at %s: this last moved '%s' from %s to %s",
                  describe_limit(engine, outcome, passes), name, from, to);
    if (mover && definition.start != span.start) {
        report_note(engine, error, definition, "'%s' is defined here", name);
    }
}

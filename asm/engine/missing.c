#include "asm/engine/missing.h"

#include "asm/engine/paths.h"
#include "asm/engine/report.h"
#include "asm/engine/scopes.h"
#include "base/suggest.h"
#include "base/unicode.h"

enum { MOST_MISSING_NAMES = 4 * LIMIT_DIAGNOSTICS };

void missing_note(Engine *engine, Name *name, Span span, bool is_macro) {
    if (!engine->pass.rules.looks_down) {
        engine->pass.unsettled = true;
        return;
    }
    if (span.start == 0) {
        return; // see read_hidden
    }
    for (size_t i = 0; i < engine->pass.missing.count; i++, engine->steps++) {
        MissingName *earlier = &engine->pass.missing.items[i];
        if (earlier->name == name) {
            earlier->used_elsewhere |= earlier->span.start != span.start;
            return;
        }
    }
    if (engine->pass.missing.count < MOST_MISSING_NAMES) {
        MissingName missing = {.name = name,
                               .span = span,
                               .statement = engine->statement,
                               .expansion = current_expansion(engine),
                               .scope = engine->symbols.current,
                               .diagnostics_before = engine->assembly->diagnostics.list.count,
                               .is_macro = is_macro,
                               .in_own_definition = name == engine->evaluation.assigning};
        ARRAY_PUSH(engine->pass.missing, missing);
    }
}

// The statement that would have defined the name, had an unknown condition not hidden it.
static const Statement *skipped_definition(const Engine *engine, const Name *name) {
    for (size_t i = 0; i < engine->pass.skipped.count; i++) {
        Unit unit = engine->pass.skipped.items[i];
        for (const Statement *at = unit.statements; at < unit.statements + unit.count; at++) {
            bool is_symbol = at->kind == STATEMENT_LABEL || at->kind == STATEMENT_ASSIGN;
            bool is_macro = at->kind == STATEMENT_MACRO && at->name;
            if ((is_symbol && at->name == name) || (is_macro && at->name->in_next_space == name)) {
                return at;
            }
        }
    }
    return NULL;
}

static bool suggest_binding(Engine *engine, const MissingName *missing, Diagnostic *error) {
    Suggestion suggestion = suggestion_for(missing->name->text);
    const Binding *nearest = NULL;
    const Binding *elsewhere = NULL;
    for (size_t i = 0; i < engine->symbols.bindings.count && !elsewhere; i++) {
        const Binding *binding = engine->symbols.bindings.items[i];
        if (!binding_is_made(engine, binding) || binding->kind == BINDING_HIDDEN) {
            continue;
        }
        if (text_equal(binding->name->text, missing->name->text)) {
            elsewhere = binding;
        } else if ((binding->kind == BINDING_MACRO) == missing->is_macro) {
            Suggestion closer = suggestion;
            suggestion_consider(&closer, binding->name->text);
            if (closer.best.chars != suggestion.best.chars &&
                scope_encloses(binding->scope, missing->scope)) {
                suggestion = closer;
                nearest = binding;
            }
        }
    }
    const Binding *shown = elsewhere ? elsewhere : nearest;
    if (!shown) {
        return false;
    }
    Span span = shown->statement ? shown->statement->span : NO_SPAN;
    const char *name = shown->name->text.chars;
    if (!elsewhere) {
        bool case_only = text_equal_nocase(shown->name->text, missing->name->text);
        report_note(engine, error, span, "did you mean '%s'?%s", name,
                    case_only ? " Letter case matters" : "");
        report_fix(engine, error, (Fix){missing->span, name});
    } else if ((shown->kind == BINDING_MACRO) != missing->is_macro) {
        report_note(engine, error, span, "'%s' is a %s", name,
                    missing->is_macro ? "symbol, not a macro" : "macro, which has no value");
    } else {
        report_note(engine, error, span, "'%s' is defined here, in a scope that the use cannot see",
                    name);
    }
    return true;
}

// A character pasted from a web page can hide in an Octo name.
static bool explain_odd_character(Engine *engine, const MissingName *missing, Diagnostic *error) {
    for (Text rest = missing->name->text; rest.length > 0;) {
        uint32_t code = unicode_next(&rest);
        if (unicode_is_pasted(code)) {
            report_note(engine, error, NO_SPAN, "the name contains %s",
                        unicode_describe(&engine->pass.arena, code));
            return true;
        }
    }
    return false;
}

static void report_undefined(Engine *engine, const MissingName *missing) {
    const char *name = missing->name->text.chars;
    Diagnostic *error =
        report_error_in(engine, missing->in_own_definition ? CODE_CYCLE : CODE_UNDEFINED,
                        missing->statement, missing->expansion, missing->span,
                        missing->in_own_definition ? "'%s' is defined in terms of itself"
                        : missing->is_macro ? "'%s' is not an instruction, a directive or a macro"
                                            : "'%s' is not defined",
                        name);
    if (!error || missing->in_own_definition) {
        return;
    }
    if (!path_explain(engine, missing, error) && !explain_odd_character(engine, missing, error) &&
        !suggest_binding(engine, missing, error)) {
        Hint hint = engine->dialect->explain(engine->parser, missing->name, missing->is_macro);
        if (hint.note) {
            report_note(engine, error, NO_SPAN, "%s", hint.note);
            report_fix(engine, error, (Fix){missing->span, hint.meant});
        }
    }
    if (missing->used_elsewhere) {
        report_note(engine, error, NO_SPAN, "later uses of '%s' are not reported", name);
    }
}

void missing_report(Engine *engine) {
    if ((engine->program.incomplete || engine->pass.lost_text) &&
        engine->assembly->diagnostics.errors) {
        return;
    }
    Diagnostics *diagnostics = &engine->assembly->diagnostics;
    const MissingName *circular = NULL;
    size_t reported = 0;
    for (size_t i = 0; i < engine->pass.missing.count; i++) {
        const MissingName *missing = &engine->pass.missing.items[i];
        if (!skipped_definition(engine, missing->name)) {
            size_t count = diagnostics->list.count;
            report_undefined(engine, missing);
            // It belongs among the other errors, at the point where the name was used.
            if (diagnostics->list.count > count) {
                diagnostics_move_last(diagnostics, missing->diagnostics_before + reported++);
            }
        } else if (!circular) {
            circular = missing;
        }
    }
    if (circular && engine->assembly->diagnostics.errors == 0) {
        Diagnostic *error = report_error_in(
            engine, CODE_CYCLE, circular->statement, circular->expansion, circular->span,
            "'%s' is needed to decide whether it is defined at all", circular->name->text.chars);
        report_note(engine, error, skipped_definition(engine, circular->name)->span,
                    "this definition is under a condition or in a loop that waits for it");
    }
}

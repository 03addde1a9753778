#include "asm/engine/report.h"

// A longer chain of macro calls or includes shows only its two ends.
enum { TRACE_INNER = 5, TRACE_OUTER = 2, LONGEST_SHOWN_STRING = 40 };

static const Expansion *macro_expansion(Engine *engine) {
    if (engine->dialect->parser_expands) {
        uint32_t index = engine->statement ? engine->statement->expansion : 0;
        return index ? engine->program.expansions.items[index - 1] : NULL;
    }
    Frame *frames = engine->pass.frames.items;
    size_t known = engine->pass.frames.count;
    while (known > 0 && !frames[known - 1].path && !frames[known - 1].expansion) {
        known--;
    }
    const Expansion *expansion = known > 0 ? frames[known - 1].expansion : NULL;
    for (size_t i = known; i < engine->pass.frames.count; i++) {
        Expansion inner = {expansion, frames[i].call->name->text.chars, frames[i].call->span,
                           false};
        expansion = frames[i].expansion = arena_copy(&engine->pass.arena, &inner, sizeof inner);
    }
    return expansion;
}

const Expansion *current_expansion(Engine *engine) {
    enum { STEPS_PER_CALL = 4 };
    FunctionCall *calls = engine->evaluation.calls.items;
    size_t known = engine->evaluation.calls.count;
    while (known > 0 && !calls[known - 1].expansion) {
        known--;
    }
    const Expansion *expansion = known > 0 ? calls[known - 1].expansion : macro_expansion(engine);
    for (size_t i = known; i < engine->evaluation.calls.count; i++) {
        Expansion inner = {expansion, calls[i].function->name->text.chars, calls[i].term->span,
                           true};
        expansion = calls[i].expansion = arena_copy(&engine->pass.arena, &inner, sizeof inner);
        engine->steps += STEPS_PER_CALL;
    }
    return expansion;
}

// Returns the outermost call, or `span` if there is none.
static Span trace_macros(Diagnostics *list, Diagnostic *diagnostic, const Expansion *expansion,
                         Span span) {
    size_t depth = 0;
    for (const Expansion *step = expansion; step; step = step->caller) {
        depth++;
    }
    // A function that calls itself would only show the same line again and again.
    bool repeats = depth > TRACE_INNER && expansion->is_function &&
                   expansion->call.start == expansion->caller->call.start;
    size_t inner = repeats ? 1 : TRACE_INNER;
    for (size_t i = 0; expansion; expansion = expansion->caller, i++) {
        span = expansion->call;
        if (i < inner || depth - i <= TRACE_OUTER) {
            diagnostics_note(list, diagnostic, span, "in the %s '%s', called here",
                             expansion->is_function ? "function" : "macro", expansion->macro);
        } else if (i == inner) {
            size_t hidden = depth - inner - TRACE_OUTER;
            diagnostics_note(list, diagnostic, NO_SPAN, "and %zu more call%s", hidden,
                             plural_s(hidden));
        }
    }
    return span;
}

static void trace_includes(const SourceMap *sources, Diagnostics *list, Diagnostic *diagnostic,
                           Span span) {
    span = source_written_span(sources, span);
    for (size_t i = 0; span.start != 0 && i < TRACE_INNER; i++) {
        span = source_file_at(sources, span.start)->origin;
        if (span.start != 0) {
            diagnostics_note(list, diagnostic, span, "in the file included here");
        }
    }
}

static bool span_contains(Span outer, Span inner) {
    return inner.start >= outer.start && inner.start <= outer.start + outer.length;
}

static Diagnostic *add(Engine *engine, Diagnostics *list, Severity severity, DiagnosticCode code,
                       const Statement *statement, const Expansion *expansion, Span span,
                       const char *format, va_list arguments) {
    Diagnostic *diagnostic = diagnostics_vadd(list, severity, code, span, format, arguments);
    if (!diagnostic || span.start == 0) {
        return diagnostic;
    }
    const SourceMap *sources = &engine->assembly->sources;
    const SourceFile *file = source_file_at(sources, span.start);
    if (file->computed && file->origin.start != 0 && !engine->dialect->parser_expands) {
        diagnostics_note(list, diagnostic, NO_SPAN, "in the text %s",
                         show_value(engine, value_of_text(file->text)));
    } else if (statement && expansion && !expansion->is_function &&
               !span_contains(statement->span, span)) {
        // An Octo macro's argument is blamed where it was written.
        diagnostics_note(list, diagnostic, statement->span, "the macro uses it here");
    }
    trace_includes(sources, list, diagnostic, trace_macros(list, diagnostic, expansion, span));
    return diagnostic;
}

static Diagnostic *add_here(Engine *engine, Diagnostics *list, Severity severity,
                            DiagnosticCode code, Span span, const char *format, va_list arguments) {
    if (engine->evaluation.replay || engine->halted || !diagnostics_wanted(list, severity, span)) {
        return NULL;
    }
    return add(engine, list, severity, code, engine->statement, current_expansion(engine), span,
               format, arguments);
}

Diagnostic *report_error(Engine *engine, DiagnosticCode code, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = add_here(engine, &engine->assembly->diagnostics, SEVERITY_ERROR, code,
                                      span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

Diagnostic *report_warning(Engine *engine, DiagnosticCode code, Span span, const char *format,
                           ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = add_here(engine, &engine->assembly->diagnostics, SEVERITY_WARNING,
                                      code, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

Diagnostic *report_error_in(Engine *engine, DiagnosticCode code, const Statement *statement,
                            const Expansion *expansion, Span span, const char *format, ...) {
    if (engine->halted) {
        return NULL;
    }
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = add(engine, &engine->assembly->diagnostics, SEVERITY_ERROR, code,
                                 statement, expansion, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

void report_note(Engine *engine, Diagnostic *diagnostic, Span span, const char *format, ...) {
    if (!diagnostic) {
        return;
    }
    Diagnostics *list = &engine->assembly->diagnostics;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&list->arena, format, arguments);
    va_end(arguments);

    Diagnostic *before = diagnostic;
    while (before->next_note && before->next_note->explains) {
        before = before->next_note;
    }
    Diagnostic note = {.severity = SEVERITY_NOTE,
                       .span = span,
                       .message = message,
                       .next_note = before->next_note,
                       .explains = true};
    before->next_note = arena_copy(&list->arena, &note, sizeof note);
}

void report_fix(Engine *engine, Diagnostic *diagnostic, Fix fix) {
    diagnostics_fix(&engine->assembly->diagnostics, diagnostic, fix);
}

void report_correction(Engine *engine, Diagnostic *diagnostic, const Correction *correction) {
    Assembly *assembly = engine->assembly;
    diagnostics_fix_spelling(&assembly->diagnostics, diagnostic, &assembly->sources,
                             diagnostic ? diagnostic->span : NO_SPAN, correction);
}

void report_fault(Engine *engine, const Fault *fault) {
    if (fault->unless_missing && !fault->unless_missing->binding && !engine->program.incomplete) {
        return;
    }
    Diagnostic *diagnostic =
        fault->severity == SEVERITY_ERROR
            ? report_error(engine, fault->code, fault->span, "%s", fault->message)
            : report_warning(engine, fault->code, fault->span, "%s", fault->message);
    report_fix(engine, diagnostic, fault->fix);
    for (size_t i = 0; i < fault->note_span_count; i++) {
        report_note(engine, diagnostic, fault->note_spans[i], "%s", fault->note);
    }
}

void report_fatal(Engine *engine, DiagnosticCode code, Span span, const char *format, ...) {
    if (engine->halted) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    diagnostics_free(&engine->assembly->diagnostics);
    (void)add(engine, &engine->assembly->diagnostics, SEVERITY_ERROR, code, engine->statement,
              current_expansion(engine), span, format, arguments);
    va_end(arguments);
    engine->halted = true;
}

bool steps_may_go_on(Engine *engine) {
    enum { STEPS_BETWEEN_CHECKS = 1000000 };
    const AssemblyOptions *options = engine->options;
    uint64_t limit = engine->program.step_limit;
    if (engine->next_check > 0 && options->interrupted &&
        options->interrupted(options->interrupt_context)) {
        engine->assembly->was_interrupted = true;
        report_fatal(engine, CODE_LIMIT, NO_SPAN, "the assembly was interrupted");
    }
    engine->next_check =
        engine->steps + STEPS_BETWEEN_CHECKS < limit ? engine->steps + STEPS_BETWEEN_CHECKS : limit;
    return !engine->halted && engine->steps <= limit;
}

bool take_steps_or_halt(Engine *engine, uint64_t count, Span span) {
    if (!take_steps(engine, count)) {
        report_fatal(engine, CODE_LIMIT, span,
                     "the program passes the limit of %u steps of work; does a loop never end?",
                     engine->program.step_limit);
    }
    return !engine->halted;
}

static void add_unportable(Engine *engine, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)add_here(engine, &engine->portability, SEVERITY_ERROR, CODE_STRICT, span, format,
                   arguments);
    va_end(arguments);
}

void report_unportable(Engine *engine, Span span, const char *format, ...) {
    if (engine->options->strict && diagnostics_wanted(&engine->portability, SEVERITY_ERROR, span)) {
        va_list arguments;
        va_start(arguments, format);
        const char *message = arena_vformat(&engine->pass.arena, format, arguments);
        va_end(arguments);
        add_unportable(engine, span, "%s %s [--strict]", engine->dialect->original, message);
    }
}

// Messages are made even for errors that are then dropped, so their parts must not pile up.
static Arena *message_arena(Engine *engine) {
    (void)take_steps(engine, 16);
    return &engine->pass.arena;
}

const char *show_address(Engine *engine, int64_t address) {
    return arena_format(message_arena(engine), "%s%s%02llX", address < 0 ? "-" : "",
                        engine->dialect->hex_prefix,
                        (unsigned long long)(address < 0 ? -address : address));
}

const char *show_value(Engine *engine, Value value) {
    switch (value.kind) {
    case VALUE_NUMBER:
        return arena_format(message_arena(engine), "%.10g", value.number);
    case VALUE_STRING: {
        bool cut = value.length > LONGEST_SHOWN_STRING;
        return arena_format(message_arena(engine), "\"%.*s%s\"",
                            cut ? LONGEST_SHOWN_STRING : (int)value.length, value.chars,
                            cut ? "..." : "");
    }
    case VALUE_DATA:
        return arena_format(message_arena(engine), "%s of %zu", value_kind_name(value),
                            value.data->count);
    default:
        return "undefined";
    }
}

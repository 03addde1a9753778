#include "base/diagnostics.h"

#include "base/limits.h"

bool diagnostics_wanted(Diagnostics *diagnostics, Severity severity, Span span) {
    size_t count = severity == SEVERITY_ERROR ? diagnostics->errors : diagnostics->warnings;
    if (count >= LIMIT_DIAGNOSTICS && diagnostics->truncated) {
        return false;
    }
    for (size_t i = 0; i < diagnostics->list.count && span.start != 0; i++) {
        const Diagnostic *earlier = diagnostics->list.items[i];
        if (earlier->span.start == span.start && earlier->severity == severity) {
            return false;
        }
    }
    diagnostics->truncated |= count >= LIMIT_DIAGNOSTICS;
    return count < LIMIT_DIAGNOSTICS;
}

static Diagnostic *create(Diagnostics *diagnostics, Severity severity, Span span,
                          const char *format, va_list arguments) {
    Diagnostic *diagnostic = ARENA_NEW(&diagnostics->arena, Diagnostic);
    diagnostic->severity = severity;
    diagnostic->span = span;
    diagnostic->message = arena_vformat(&diagnostics->arena, format, arguments);
    return diagnostic;
}

Diagnostic *diagnostics_vadd(Diagnostics *diagnostics, Severity severity, DiagnosticCode code,
                             Span span, const char *format, va_list arguments) {
    if (!diagnostics_wanted(diagnostics, severity, span)) {
        return NULL;
    }
    Diagnostic *diagnostic = create(diagnostics, severity, span, format, arguments);
    diagnostic->code = code;
    ARRAY_PUSH(diagnostics->list, diagnostic);
    diagnostics->errors += severity == SEVERITY_ERROR;
    diagnostics->warnings += severity == SEVERITY_WARNING;
    return diagnostic;
}

Diagnostic *diagnostics_add(Diagnostics *diagnostics, Severity severity, DiagnosticCode code,
                            Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = diagnostics_vadd(diagnostics, severity, code, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

void diagnostics_note(Diagnostics *diagnostics, Diagnostic *diagnostic, Span span,
                      const char *format, ...) {
    if (!diagnostic) {
        return;
    }
    while (diagnostic->next_note) {
        diagnostic = diagnostic->next_note;
    }
    va_list arguments;
    va_start(arguments, format);
    diagnostic->next_note = create(diagnostics, SEVERITY_NOTE, span, format, arguments);
    va_end(arguments);
}

void diagnostics_fix(Diagnostics *diagnostics, Diagnostic *diagnostic, Fix fix) {
    if (diagnostic && fix.replacement && fix.span.start != 0) {
        diagnostic->fix =
            (Fix){fix.span, arena_string(&diagnostics->arena, text_of(fix.replacement))};
    }
}

void diagnostics_fix_spelling(Diagnostics *diagnostics, Diagnostic *diagnostic,
                              const SourceMap *sources, Span place, const Correction *correction) {
    if (correction->wrong[0] != '\0' && place.start != 0) {
        Span word = source_find_word(sources, place, text_of(correction->wrong));
        diagnostics_fix(diagnostics, diagnostic, (Fix){word, correction->right});
    }
}

const char *diagnostic_code_name(DiagnosticCode code) {
#define X(constant, name) name,
    static const char *const names[] = {DIAGNOSTIC_CODES(X)};
#undef X
    return names[code];
}

Diagnostic *diagnostics_copy(Diagnostics *diagnostics, const Diagnostic *original) {
    Diagnostic *copy = diagnostics_add(diagnostics, original->severity, original->code,
                                       original->span, "%s", original->message);
    diagnostics_fix(diagnostics, copy, original->fix);
    for (const Diagnostic *note = original->next_note; note; note = note->next_note) {
        diagnostics_note(diagnostics, copy, note->span, "%s", note->message);
    }
    return copy;
}

void diagnostics_move_last(Diagnostics *diagnostics, size_t index) {
    Diagnostic **items = diagnostics->list.items;
    for (size_t at = diagnostics->list.count - 1; at > index; at--) {
        Diagnostic *moved = items[at];
        items[at] = items[at - 1];
        items[at - 1] = moved;
    }
}

void diagnostics_promote_warnings(Diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        diagnostics->list.items[i]->severity = SEVERITY_ERROR;
    }
    diagnostics->errors += diagnostics->warnings;
    diagnostics->warnings = 0;
}

void diagnostics_free(Diagnostics *diagnostics) {
    ARRAY_FREE(diagnostics->list);
    arena_free(&diagnostics->arena);
    *diagnostics = (Diagnostics){0};
}

// Errors and warnings as data. diagnostics_render.h turns them into text.
#ifndef ADDER_BASE_DIAGNOSTICS_H
#define ADDER_BASE_DIAGNOSTICS_H

#include "base/diagnostic_codes.h"
#include "base/problem.h"
#include "base/source.h"

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

// An edit that probably mends the fault.
typedef struct Fix {
    Span span;
    const char *replacement; // NULL if there is no fix
} Fix;

typedef struct Diagnostic {
    Severity severity;
    DiagnosticCode code;
    Span span;
    const char *message;
    Fix fix;
    struct Diagnostic *next_note;
    bool explains; // a note about the cause, rather than about how the place was reached
} Diagnostic;

// All zeros is an empty list.
typedef struct Diagnostics {
    Arena arena;
    ARRAY(Diagnostic *) list;
    size_t errors;
    size_t warnings;
    bool truncated; // there were more than LIMIT_DIAGNOSTICS errors, or warnings
} Diagnostics;

// Whether diagnostics_add would keep one, for callers with a costly message to prepare.
// A place gets one error at most: a loop or a macro would otherwise repeat it.
bool diagnostics_wanted(Diagnostics *diagnostics, Severity severity, Span span);

// NULL if it was not kept.
Diagnostic *diagnostics_add(Diagnostics *diagnostics, Severity severity, DiagnosticCode code,
                            Span span, const char *format, ...) PRINTF_LIKE(5);
Diagnostic *diagnostics_vadd(Diagnostics *diagnostics, Severity severity, DiagnosticCode code,
                             Span span, const char *format, va_list arguments);

// Does nothing if `diagnostic` is NULL. The span may be NO_SPAN.
void diagnostics_note(Diagnostics *diagnostics, Diagnostic *diagnostic, Span span,
                      const char *format, ...) PRINTF_LIKE(4);

// These do nothing if `diagnostic` is NULL or no fix is given. The second takes the correction
// if its wrong word stands within `place`.
void diagnostics_fix(Diagnostics *diagnostics, Diagnostic *diagnostic, Fix fix);
void diagnostics_fix_spelling(Diagnostics *diagnostics, Diagnostic *diagnostic,
                              const SourceMap *sources, Span place, const Correction *correction);

// Whether it has a fix in text that a person wrote, rather than in text that the program computed.
static inline bool diagnostic_can_be_fixed(const Diagnostic *diagnostic, const SourceMap *sources) {
    return diagnostic->fix.replacement &&
           !source_file_at(sources, diagnostic->fix.span.start)->computed;
}

const char *diagnostic_code_name(DiagnosticCode code);

// Copies a diagnostic from another list, notes and all.
Diagnostic *diagnostics_copy(Diagnostics *diagnostics, const Diagnostic *original);
void diagnostics_move_last(Diagnostics *diagnostics, size_t index);
void diagnostics_promote_warnings(Diagnostics *diagnostics);

// Leaves the list empty and ready for more use.
void diagnostics_free(Diagnostics *diagnostics);

#endif

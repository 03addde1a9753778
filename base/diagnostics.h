// Errors and warnings as data. diagnostics_render.h turns them into text.
#ifndef ADDER_BASE_DIAGNOSTICS_H
#define ADDER_BASE_DIAGNOSTICS_H

#include "base/source.h"

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct Diagnostic {
    Severity severity;
    Span span;
    const char *message;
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
Diagnostic *diagnostics_add(Diagnostics *diagnostics, Severity severity, Span span,
                            const char *format, ...) PRINTF_LIKE(4);
Diagnostic *diagnostics_vadd(Diagnostics *diagnostics, Severity severity, Span span,
                             const char *format, va_list arguments);

// Does nothing if `diagnostic` is NULL. The span may be NO_SPAN.
void diagnostics_note(Diagnostics *diagnostics, Diagnostic *diagnostic, Span span,
                      const char *format, ...) PRINTF_LIKE(4);

// Copies a diagnostic from another list, notes and all.
Diagnostic *diagnostics_copy(Diagnostics *diagnostics, const Diagnostic *original);
void diagnostics_move_last(Diagnostics *diagnostics, size_t index);
void diagnostics_promote_warnings(Diagnostics *diagnostics);

// Leaves the list empty and ready for more use.
void diagnostics_free(Diagnostics *diagnostics);

#endif

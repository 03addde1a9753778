// Errors and warnings of the pass under way. They count only if it is the one that settles.
#ifndef ADDER_ASM_ENGINE_REPORT_H
#define ADDER_ASM_ENGINE_REPORT_H

#include "asm/engine/engine.h"
#include "base/plural.h"

// These may return NULL. Notes added to the result come before those that trace macros and
// includes.
Diagnostic *report_error(Engine *engine, DiagnosticCode code, Span span, const char *format, ...)
    PRINTF_LIKE(4);
Diagnostic *report_warning(Engine *engine, DiagnosticCode code, Span span, const char *format, ...)
    PRINTF_LIKE(4);
void report_note(Engine *engine, Diagnostic *diagnostic, Span span, const char *format, ...)
    PRINTF_LIKE(4);
void report_fix(Engine *engine, Diagnostic *diagnostic, Fix fix);
void report_correction(Engine *engine, Diagnostic *diagnostic, const Correction *correction);
void report_fault(Engine *engine, const Fault *fault);

// An error about a statement that ran earlier.
Diagnostic *report_error_in(Engine *engine, DiagnosticCode code, const Statement *statement,
                            const Expansion *expansion, Span span, const char *format, ...)
    PRINTF_LIKE(6);

// Stops the run. This error replaces all others, which it may have caused.
void report_fatal(Engine *engine, DiagnosticCode code, Span span, const char *format, ...)
    PRINTF_LIKE(4);

// Under --strict, notes something that the original tool refuses: "BeebAsm " + the message.
void report_unportable(Engine *engine, Span span, const char *format, ...) PRINTF_LIKE(3);

// The macro calls that led to the statement being run.
const Expansion *current_expansion(Engine *engine);

// For messages: an address in the syntax's notation, and a value as a user would write it.
const char *show_address(Engine *engine, int64_t address);
const char *show_value(Engine *engine, Value value);

bool steps_may_go_on(Engine *engine);

// Counts work toward the limit. False once the run has halted.
static inline bool take_steps(Engine *engine, uint64_t count) {
    engine->steps += count;
    return !engine->halted && (engine->steps <= engine->next_check || steps_may_go_on(engine));
}

// The same, but it halts the run at the limit, with an error at `span`.
bool take_steps_or_halt(Engine *engine, uint64_t count, Span span);

#endif

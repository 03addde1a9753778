#include "asm/engine/program_calls.h"

#include "asm/engine/code_trace.h"
#include "asm/engine/cycles.h"
#include "asm/engine/paths.h"
#include "asm/engine/pools.h"
#include "asm/engine/readings.h"
#include "asm/engine/report.h"
#include "asm/engine/sections.h"
#include "asm/engine/strings.h"

static Value answer_bytes(Engine *engine, const Term *term, const Value *arguments) {
    if (term->count == 1 && arguments[0].kind != VALUE_NUMBER) {
        return section_bytes(engine, term, arguments);
    }
    for (size_t i = 0; i < term->count; i++) {
        if (term->count == 1 ||
            (arguments[i].kind != VALUE_NUMBER && arguments[i].kind != VALUE_UNKNOWN)) {
            (void)report_error(
                engine, CODE_ARGUMENTS, term->span,
                "@bytes takes a start address and an end address, or a section's name");
            return UNKNOWN_VALUE;
        }
    }
    return reading_of_range(engine, term, arguments[0], arguments[1]);
}

// With a name for its argument, it is a term of its own and never comes here.
static Value answer_defined(Engine *engine, const Term *term, const Value *arguments) {
    (void)arguments;
    (void)report_error(engine, CODE_ARGUMENTS, term->span, "@defined takes one name");
    return UNKNOWN_VALUE;
}

// A reservation is known by its place in the source, so that must be reached only once in a scope.
static Value answer_reserve(Engine *engine, const Term *term, const Value *arguments) {
    if (engine->evaluation.open_bodies > 0) {
        (void)report_error(engine, CODE_MISPLACED, term->span,
                           "@reserve cannot be in a function or an @each; use a macro or a @for");
        return UNKNOWN_VALUE;
    }
    return pools_reserve(engine, term, arguments);
}

static Value answer_error(Engine *engine, const Term *term, const Value *arguments) {
    Buffer message = {0};
    for (size_t i = 0; i < term->count && message.length < LIMIT_STRING_BYTES; i++) {
        string_append_value(&message, arguments[i]);
    }
    engine->steps += message.length;
    (void)report_error(engine, CODE_USER, term->span, "%s", buffer_terminated(&message));
    buffer_free(&message);
    return UNKNOWN_VALUE;
}

// Whether an argument is immediate is known even while its value is not.
static Value answer_immediate(Engine *engine, const Term *term, const Value *arguments) {
    (void)arguments;
    if (term[-1].op != OP_NAME || engine->dialect->parser_expands) {
        (void)report_error(engine, CODE_ARGUMENTS, term->span,
                           "@immediate takes the name of a 6502 macro's parameter");
        return UNKNOWN_VALUE;
    }
    const Binding *binding = binding_of_lone_name(engine, term - 1);
    return value_of_number(binding && binding->mark == MARK_IMMEDIATE ? engine->dialect->truth : 0);
}

static Value answer_absolute(Engine *engine, const Term *term, const Value *arguments) {
    StatementKind kind = engine->statement ? engine->statement->kind : STATEMENT_FAULT;
    if (kind != STATEMENT_MOS6502 && kind != STATEMENT_CALL && kind != STATEMENT_ASM) {
        (void)report_error(engine, CODE_MISPLACED, term->span,
                           "@absolute belongs in a 6502 instruction, or in a macro's argument");
        return UNKNOWN_VALUE;
    }
    engine->evaluation.is_absolute = true;
    return arguments[0];
}

// Each has its signature and its help in macros/generators/table.c.
static const struct {
    const char *name;
    Value (*answer)(Engine *engine, const Term *term, const Value *arguments);
    bool takes_unknowns; // otherwise an unknown argument gives an unknown result
    bool reads_one_name; // and nothing else, so that pending.c may evaluate it again
} PROGRAM_CALLS[] = {
    {"immediate", answer_immediate, true, false}, {"absolute", answer_absolute, true, false},
    {"cycles", cycles_answer, false, false},      {"bytes", answer_bytes, true, false},
    {"defined", answer_defined, true, false},     {"origin", section_origin, true, true},
    {"reserve", answer_reserve, true, true},      {"size", section_size, true, true},
    {"error", answer_error, false, false},
};

Value program_call(Engine *engine, const Term *term, const Value *arguments) {
    if (engine->traces_code) {
        trace_forget_reads(engine, term->span);
    }
    for (size_t i = 0; i < COUNT_OF(PROGRAM_CALLS); i++) {
        if (strcmp(PROGRAM_CALLS[i].name, term->call->name) == 0 &&
            (PROGRAM_CALLS[i].takes_unknowns || values_are_known(arguments, term->count))) {
            engine->evaluation.impure |=
                !PROGRAM_CALLS[i].reads_one_name || engine->evaluation.open_bodies > 0;
            return PROGRAM_CALLS[i].answer(engine, term, arguments);
        }
    }
    engine->evaluation.impure = true;
    return UNKNOWN_VALUE;
}

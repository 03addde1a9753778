// The evaluator, and the checks that turn a value into what a statement needs.
#ifndef ADDER_ASM_ENGINE_EVALUATE_H
#define ADDER_ASM_ENGINE_EVALUATE_H

#include "asm/engine/engine.h"
#include "base/number.h"

typedef struct Operand {
    Value value;
    const Term *root;
    bool guessed; // it read something that this pass has not settled
} Operand;

Value evaluate_terms(Engine *engine, const Term **cursor);

// Evaluates the operand at *cursor and moves past it. An error gives an unknown value.
static inline Operand evaluate(Engine *engine, const Term **cursor) {
    const Term *first = *cursor;
    // Most operands are one number, and need no call.
    if (first->op == OP_NUMBER && (first->flags & TERM_LAST)) {
        *cursor = first + 1;
        return (Operand){value_of_number(first->number), first, false};
    }
    engine->evaluation.guessed = false;
    Value value = evaluate_terms(engine, cursor);
    return (Operand){value, *cursor - 1, engine->evaluation.guessed};
}

// The unusual cases of what follows.
void demand_unknown(Engine *engine, Span span);
bool convert_to_int32(Engine *engine, Value value, Span span, int32_t *integer);
bool convert_to_integer(Engine *engine, Operand operand, int64_t low, int64_t high,
                        const char *what, int64_t *integer);

// Notes that BeebAsm's first pass needs this operand's value.
static inline void demand(Engine *engine, Operand operand) {
    if (operand.value.kind == VALUE_UNKNOWN) {
        demand_unknown(engine, operand.root->span);
    }
}

static inline Operand evaluate_demanded(Engine *engine, const Term **cursor) {
    Operand operand = evaluate(engine, cursor);
    demand(engine, operand);
    return operand;
}

// ---- For operators. These report a value of the wrong kind or size at `span`.

bool expect_kind(Engine *engine, Value value, ValueKind kind, Span span);

static inline bool expect_int32(Engine *engine, Value value, Span span, int32_t *integer) {
    return (value.kind == VALUE_NUMBER && number_to_int32(value.number, integer)) ||
           convert_to_int32(engine, value, span, integer);
}

// A fraction is true in Octo, and truncated in BeebAsm.
static inline bool expect_truth(Engine *engine, Value condition, Span span, bool *truth) {
    Value value = value_unwrapped(condition);
    int32_t integer = 0;
    bool known = expect_int32(engine, value, span, &integer);
    *truth = known && engine->dialect->javascript_numbers
                 ? value.number != 0 && !isnan(value.number)
                 : integer != 0;
    return known;
}

// ---- For statements. Each is false if the value is unknown, or is wrong and has been reported.

static inline bool operand_is_known(Engine *engine, Operand operand) {
    if (operand.value.kind == VALUE_UNKNOWN && engine->pass.first_unknown.start == 0) {
        engine->pass.first_unknown = operand.root->span;
    }
    return operand.value.kind != VALUE_UNKNOWN;
}

bool operand_number(Engine *engine, Operand operand, double *number);

static inline bool operand_int32(Engine *engine, Operand operand, int32_t *integer) {
    return operand_is_known(engine, operand) &&
           expect_int32(engine, operand.value, operand.root->span, integer);
}

// `what` completes "X must be ...", as in "the address".
static inline bool operand_integer(Engine *engine, Operand operand, int64_t low, int64_t high,
                                   const char *what, int64_t *integer) {
    return (operand.value.kind == VALUE_NUMBER &&
            number_in_range(operand.value.number, low, high, integer)) ||
           convert_to_integer(engine, operand, low, high, what, integer);
}

static inline bool operand_truth(Engine *engine, Operand operand, bool *truth) {
    return operand_is_known(engine, operand) &&
           expect_truth(engine, operand.value, operand.root->span, truth);
}

bool operand_text(Engine *engine, Operand operand, Text *text);

// The same as a C string, which lasts for the pass.
const char *operand_string(Engine *engine, Operand operand);

#endif

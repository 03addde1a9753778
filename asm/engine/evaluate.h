// The evaluator, and the checks that turn a value into what a statement needs.
#ifndef ADDER_ASM_ENGINE_EVALUATE_H
#define ADDER_ASM_ENGINE_EVALUATE_H

#include "asm/engine/engine.h"
#include "base/inlining.h"
#include "base/number.h"

typedef struct Operand {
    Value value;
    const Term *root;
    bool guessed; // it read something that this pass has not settled
} Operand;

// Evaluates the operand at *cursor and moves past it. An error gives an unknown value.
Operand evaluate(Engine *engine, const Term **cursor);

// The unusual cases of what follows.
void demand_unknown(Engine *engine, Span span);
bool convert_to_int32(Engine *engine, Value value, Span span, int32_t *integer);
bool convert_to_integer(Engine *engine, const Operand *operand, int64_t low, int64_t high,
                        const char *what, int64_t *integer);

// Notes that BeebAsm's first pass needs this operand's value.
static inline void demand(Engine *engine, const Operand *operand) {
    if (operand->value.kind == VALUE_UNKNOWN) {
        demand_unknown(engine, operand->root->span);
    }
}

Operand evaluate_demanded(Engine *engine, const Term **cursor);

// ---- For operators. These report a value of the wrong kind or size at `span`.

bool expect_kind(Engine *engine, Value value, ValueKind kind, Span span);

static ALWAYS_INLINE bool expect_int32(Engine *engine, Value value, Span span, int32_t *integer) {
    return (value.kind == VALUE_NUMBER && number_to_int32(value.number, integer)) ||
           convert_to_int32(engine, value, span, integer);
}

// A fraction is true in Octo, and truncated in BeebAsm.
static ALWAYS_INLINE bool expect_truth(Engine *engine, const Value *condition, Span span,
                                       bool *truth) {
    int32_t integer = 0;
    bool known =
        (condition->kind == VALUE_NUMBER && number_to_int32(condition->number, &integer)) ||
        convert_to_int32(engine, *condition, span, &integer);
    *truth = integer != 0;
    if (known && engine->dialect->javascript_numbers) {
        double number = value_unwrapped(*condition).number;
        *truth = number != 0 && !isnan(number);
    }
    return known;
}

// ---- For statements. Each is false if the value is unknown, or is wrong and has been reported.
// They take pointers because a processor stalls on copying a struct that has only just been filled.

static ALWAYS_INLINE bool operand_is_known(Engine *engine, const Operand *operand) {
    if (operand->value.kind == VALUE_UNKNOWN && engine->pass.first_unknown.start == 0) {
        engine->pass.first_unknown = operand->root->span;
    }
    return operand->value.kind != VALUE_UNKNOWN;
}

bool operand_number(Engine *engine, const Operand *operand, double *number);

static ALWAYS_INLINE bool operand_int32(Engine *engine, const Operand *operand, int32_t *integer) {
    return (operand->value.kind == VALUE_NUMBER &&
            number_to_int32(operand->value.number, integer)) ||
           (operand_is_known(engine, operand) &&
            convert_to_int32(engine, operand->value, operand->root->span, integer));
}

// `what` completes "X must be ...", as in "the address".
static ALWAYS_INLINE bool operand_integer(Engine *engine, const Operand *operand, int64_t low,
                                          int64_t high, const char *what, int64_t *integer) {
    return (operand->value.kind == VALUE_NUMBER &&
            number_in_range(operand->value.number, low, high, integer)) ||
           convert_to_integer(engine, operand, low, high, what, integer);
}

static ALWAYS_INLINE bool operand_truth(Engine *engine, const Operand *operand, bool *truth) {
    return operand_is_known(engine, operand) &&
           expect_truth(engine, &operand->value, operand->root->span, truth);
}

bool operand_text(Engine *engine, const Operand *operand, Text *text);

// The same as a C string, which lasts for the pass.
const char *operand_string(Engine *engine, const Operand *operand);

// evaluate_demanded, and then operand_integer or operand_string.
bool demand_integer(Engine *engine, const Term **cursor, int64_t low, int64_t high,
                    const char *what, int64_t *integer);
const char *demand_string(Engine *engine, const Term **cursor);

#endif

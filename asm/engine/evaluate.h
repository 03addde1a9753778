// The evaluator, and the checks that turn a value into what a statement needs.
#ifndef ADDER_ASM_ENGINE_EVALUATE_H
#define ADDER_ASM_ENGINE_EVALUATE_H

#include "asm/engine/engine.h"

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

// The same, where BeebAsm's first pass demands a value.
Operand evaluate_demanded(Engine *engine, const Term **cursor);
void demand(Engine *engine, Operand operand);

// Each is false if the value is unknown, or is wrong and has been reported.
// `what` completes "X must be ...", as in "the address".
bool operand_is_known(Engine *engine, Operand operand);
bool operand_number(Engine *engine, Operand operand, double *number);
bool operand_int32(Engine *engine, Operand operand, int32_t *integer);
bool operand_integer(Engine *engine, Operand operand, int64_t low, int64_t high, const char *what,
                     int64_t *integer);
bool operand_truth(Engine *engine, Operand operand, bool *truth);
bool operand_text(Engine *engine, Operand operand, Text *text);

// The same as a C string, which lasts for the pass.
const char *operand_string(Engine *engine, Operand operand);

// For operators. These report a value of the wrong kind or size at `span`.
bool expect_kind(Engine *engine, Value value, ValueKind kind, Span span);
bool expect_int32(Engine *engine, Value value, Span span, int32_t *integer);

#endif

// The operators on numbers, and RND.
#ifndef ADDER_ASM_ENGINE_ARITHMETIC_H
#define ADDER_ASM_ENGINE_ARITHMETIC_H

#include "asm/engine/engine.h"
#include "base/inlining.h"
#include "base/number.h"

static ALWAYS_INLINE bool arithmetic_on_integers(Operator op, Value *left, double right) {
    int32_t a = 0;
    int32_t b = 0;
    if (!number_to_int32(left->number, &a) || !number_to_int32(right, &b) ||
        ((op == OP_DIV || op == OP_MOD) && b == 0) ||
        ((op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && (b < 0 || b > 31))) {
        return false;
    }
    uint32_t bits = (uint32_t)a;
    int64_t result = op == OP_DIV          ? (int64_t)a / b
                     : op == OP_MOD        ? (int64_t)a % b
                     : op == OP_AND        ? number_signed(bits & (uint32_t)b)
                     : op == OP_OR         ? number_signed(bits | (uint32_t)b)
                     : op == OP_XOR        ? number_signed(bits ^ (uint32_t)b)
                     : op == OP_SHIFT_LEFT ? number_signed(bits << b)
                                           : number_signed(a < 0 ? ~(~bits >> b) : bits >> b);
    *left = value_of_number((double)result);
    return true;
}

// The operators on two numbers, wherever they cannot fail and the syntaxes agree. The result
// replaces *left. False, with nothing changed, if it is a case for arithmetic_binary.
static ALWAYS_INLINE bool arithmetic_at_once(const Engine *engine, Operator op, Value *left,
                                             const Value *right) {
    double a = left->number;
    double b = right->number;
    bool holds = false;
    switch (op) {
    case OP_ADD:
    case OP_SUBTRACT:
        left->is_reserved = left->is_reserved != right->is_reserved;
        left->home = 0;
        left->number = op == OP_ADD ? a + b : a - b;
        return true;
    case OP_MULTIPLY:
        *left = value_of_number(a * b);
        return true;
    case OP_DIVIDE:
        if (b != 0) {
            *left = value_of_number(a / b);
        }
        return b != 0;
    case OP_EQUAL:
        holds = a == b;
        break;
    case OP_UNEQUAL:
        holds = a != b;
        break;
    case OP_LESS:
        holds = a < b;
        break;
    case OP_LESS_EQUAL:
        holds = a <= b;
        break;
    case OP_GREATER:
        holds = a > b;
        break;
    case OP_GREATER_EQUAL:
        holds = a >= b;
        break;
    default:
        return op >= OP_DIV && op <= OP_SHIFT_RIGHT && arithmetic_on_integers(op, left, b);
    }
    *left = value_of_number(holds ? engine->dialect->truth : 0);
    return true;
}

Value arithmetic_unary(Engine *engine, const Term *term, Value operand);

// Also joins and compares strings.
Value arithmetic_binary(Engine *engine, const Term *term, Value left, Value right);

void arithmetic_seed(Engine *engine, uint32_t seed);
Value arithmetic_random(Engine *engine, const Term *term, Value bound);

#endif

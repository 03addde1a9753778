#include "asm/engine/arithmetic.h"

#include "asm/engine/cascade.h"
#include "asm/engine/evaluate.h"
#include "asm/engine/report.h"
#include "asm/engine/strings.h"
#include "base/number.h"

// BeebAsm's RND is this Lehmer generator.
enum { RANDOM_MULTIPLIER = 48271, RANDOM_MODULUS = 2147483647, RANDOM_WARM_UP = 5 };

static Value fail(Engine *engine, const Term *term, const char *message) {
    if (!cascade_hides_value_error(engine)) {
        (void)report_error(engine, CODE_ARITHMETIC, term->span, "%s", message);
    }
    return UNKNOWN_VALUE;
}

// For the functions whose domain or range BeebAsm checks.
static Value checked(Engine *engine, const Term *term, double result) {
    if (isfinite(result) || engine->dialect->javascript_numbers) {
        return value_of_number(result);
    }
    return fail(engine, term,
                isnan(result) ? "this has no real value" : "this has no finite value");
}

static Value integer_unary(Engine *engine, const Term *term, Value operand) {
    int32_t integer = 0;
    if (!expect_int32(engine, operand, term->span, &integer)) {
        return UNKNOWN_VALUE;
    }
    switch (term->op) {
    case OP_LOW:
        return value_of_number((uint32_t)integer & 0xFF);
    case OP_HIGH:
        return value_of_number((uint32_t)integer >> 8 & 0xFF);
    case OP_COMPLEMENT:
        return value_of_number(number_signed(~(uint32_t)integer));
    default:
        return value_of_number(integer);
    }
}

Value arithmetic_unary(Engine *engine, const Term *term, Value operand) {
    if (!expect_kind(engine, operand, VALUE_NUMBER, term->span)) {
        return UNKNOWN_VALUE;
    }
    double x = operand.number;
    switch (term->op) {
    case OP_NEGATE:
        return value_of_number(-x);
    case OP_IDENTITY:
        return operand;
    case OP_NOT:
        return value_of_number(x == 0 || isnan(x));
    case OP_SIN:
        return value_of_number(sin(x));
    case OP_COS:
        return value_of_number(cos(x));
    case OP_TAN:
        return value_of_number(tan(x));
    case OP_ASIN:
        return checked(engine, term, asin(x));
    case OP_ACOS:
        return checked(engine, term, acos(x));
    case OP_ATAN:
        return value_of_number(atan(x));
    case OP_SQRT:
        return x < 0 ? checked(engine, term, NAN) : value_of_number(sqrt(x));
    case OP_RADIANS:
        return value_of_number(x * NUMBER_PI / 180);
    case OP_DEGREES:
        return value_of_number(x * 180 / NUMBER_PI);
    case OP_ABS:
        return value_of_number(fabs(x));
    case OP_SIGN:
        return value_of_number(x < 0                                 ? -1
                               : x > 0                               ? 1
                               : engine->dialect->javascript_numbers ? x
                                                                     : 0);
    case OP_CEIL:
        return value_of_number(ceil(x));
    case OP_FLOOR:
        return value_of_number(floor(x));
    case OP_LOG10:
        return checked(engine, term, log10(x));
    case OP_LN:
        return checked(engine, term, log(x));
    case OP_EXP:
        return checked(engine, term, exp(x));
    default:
        return integer_unary(engine, term, operand);
    }
}

// Brings the operands into the range that arithmetic_on_integers takes. JavaScript takes a shift's
// count modulo 32. In BeebAsm a negative count reverses the shift, and one beyond 31 gives 0.
static Value integer_binary(Engine *engine, const Term *term, Value left, Value right) {
    int32_t a = 0;
    int32_t b = 0;
    if (!expect_int32(engine, left, term->span, &a) ||
        !expect_int32(engine, right, term->span, &b)) {
        return UNKNOWN_VALUE;
    }
    Operator op = term->op;
    bool shifts = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    if (shifts && engine->dialect->javascript_numbers) {
        b = (int32_t)((uint32_t)b & 31);
    } else if (shifts && (b > 31 || b < -31)) {
        return value_of_number(0);
    } else if (shifts && b < 0) {
        b = -b;
        op = op == OP_SHIFT_LEFT ? OP_SHIFT_RIGHT : OP_SHIFT_LEFT;
    }
    Value result = value_of_number(a);
    return arithmetic_on_integers(op, &result, b) ? result : fail(engine, term, "division by zero");
}

static Value power(Engine *engine, const Term *term, double base, double exponent) {
    // C says that these are 1.
    bool undefined = engine->dialect->javascript_numbers && fabs(base) == 1 && !isfinite(exponent);
    return checked(engine, term, undefined ? NAN : pow(base, exponent));
}

static Value mixed_binary(Engine *engine, const Term *term, Value left, Value right) {
    if (left.kind == VALUE_UNKNOWN || right.kind == VALUE_UNKNOWN) {
        return UNKNOWN_VALUE;
    }
    bool compares = term->op >= OP_EQUAL && term->op <= OP_GREATER_EQUAL;
    if (left.kind == VALUE_STRING && right.kind == VALUE_STRING && term->op == OP_ADD) {
        return string_join(engine, term, left, right);
    }
    if (left.kind == VALUE_STRING && right.kind == VALUE_STRING && compares) {
        Value order = value_of_number(string_order(engine, left, right));
        (void)arithmetic_at_once(engine, term->op, &order, &(Value){VALUE_NUMBER, .number = 0});
        return order;
    }
    Diagnostic *error =
        report_error(engine, CODE_TYPE, term->span, "this operator cannot take %s and %s",
                     value_kind_name(left), value_kind_name(right));
    if (left.kind == VALUE_DATA || right.kind == VALUE_DATA) {
        report_note(engine, error, NO_SPAN, "@list gives the codes of a string's characters");
    }
    return UNKNOWN_VALUE;
}

Value arithmetic_binary(Engine *engine, const Term *term, Value left, Value right) {
    if (left.kind != VALUE_NUMBER || right.kind != VALUE_NUMBER) {
        return mixed_binary(engine, term, left, right);
    }
    if (arithmetic_at_once(engine, term->op, &left, &right)) {
        return left;
    }
    double a = left.number;
    double b = right.number;
    switch (term->op) {
    case OP_DIVIDE:
        return engine->dialect->javascript_numbers ? value_of_number(a / b)
                                                   : fail(engine, term, "division by zero");
    case OP_POWER:
        return power(engine, term, a, b);
    case OP_REMAINDER:
        return value_of_number(fmod(a, b));
    case OP_MIN:
        return value_of_number(isnan(a) || a < b || (a == b && signbit(a)) ? a : b);
    case OP_MAX:
        return value_of_number(isnan(a) || a > b || (a == b && !signbit(a)) ? a : b);
    default:
        return integer_binary(engine, term, left, right);
    }
}

static double draw(Engine *engine) {
    engine->pass.random =
        (uint32_t)((uint64_t)engine->pass.random * RANDOM_MULTIPLIER % RANDOM_MODULUS);
    return (engine->pass.random - 1) / (double)(RANDOM_MODULUS - 1);
}

void arithmetic_seed(Engine *engine, uint32_t seed) {
    seed %= RANDOM_MODULUS;
    engine->pass.random = seed ? seed : 1;
    for (int i = 0; i < RANDOM_WARM_UP; i++) {
        (void)draw(engine);
    }
}

Value arithmetic_random(Engine *engine, const Term *term, Value bound) {
    // Drawn even if the bound is unknown, so that every pass sees the same sequence.
    double fraction = draw(engine);
    if (!expect_kind(engine, bound, VALUE_NUMBER, term->span)) {
        return UNKNOWN_VALUE;
    }
    if (!(bound.number >= 1)) {
        return fail(engine, term, "RND needs a number that is at least 1");
    }
    int32_t whole = 0;
    if (bound.number == 1) {
        return value_of_number(fraction);
    }
    return expect_int32(engine, value_of_number(fraction * bound.number), term->span, &whole)
               ? value_of_number(whole)
               : UNKNOWN_VALUE;
}

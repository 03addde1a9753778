#include "asm/engine/evaluate.h"

#include "asm/engine/arithmetic.h"
#include "asm/engine/cascade.h"
#include "asm/engine/generate.h"
#include "asm/engine/image.h"
#include "asm/engine/indexing.h"
#include "asm/engine/portable.h"
#include "asm/engine/report.h"
#include "asm/engine/scopes.h"
#include "asm/engine/strings.h"
#include "asm/engine/units.h"
#include "base/number.h"

// Addresses are clearer in hexadecimal, and counts in decimal.
enum { LARGEST_DECIMAL_BOUND = 255 };

static Value evaluate_text(Engine *engine, const Term *term, Value text) {
    if (!expect_kind(engine, text, VALUE_STRING, term->span)) {
        return UNKNOWN_VALUE;
    }
    if (engine->evaluation.eval_depth >= LIMIT_EVAL_DEPTH) {
        report_fatal(engine, CODE_LIMIT, term->span, "EVAL passes the EVAL nesting limit of %d",
                     LIMIT_EVAL_DEPTH);
        return UNKNOWN_VALUE;
    }
    Unit unit = unit_of_text(engine, value_text(text), term->span, PARSE_EXPRESSION);
    if (unit.count == 0 || !take_steps(engine, 1)) {
        return UNKNOWN_VALUE;
    }
    const Term *cursor = unit.statements[0].terms;
    engine->evaluation.eval_depth++;
    Value value = evaluate_terms(engine, &cursor);
    engine->evaluation.eval_depth--;
    return value;
}

// The address is captured like a name, so that the expression can be evaluated again later.
static Value current_address(Engine *engine) {
    Value value = value_of_number(engine->image.address);
    engine->inexact |= engine->image.exactness != ADDRESS_EXACT;
    if (engine->evaluation.capturing) {
        ARRAY_PUSH(engine->pass.leaves, (Leaf){.value = value});
    }
    return value;
}

static inline Value leaf_value(Engine *engine, const Term *term) {
    switch (term->op) {
    case OP_NUMBER:
        return value_of_number(term->number);
    case OP_NAME:
        return engine->evaluation.replay ? engine->evaluation.replay++->value
                                         : read_name(engine, term->name, term->span);
    case OP_HERE:
        return engine->evaluation.replay ? engine->evaluation.replay++->value
                                         : current_address(engine);
    case OP_STRING:
        return (Value){VALUE_STRING, .is_unicode = (term->flags & TERM_UNICODE) != 0,
                       .length = term->count, .chars = term->chars};
    case OP_FAULT:
        report_fault(engine, term->fault);
        return UNKNOWN_VALUE;
    case OP_DEFINED:
        engine->evaluation.impure = true;
        report_unportable(engine, term->span, "has no @ calls");
        return value_of_number(binding_above(engine, term->name) ? engine->dialect->truth : 0);
    default:
        return string_constant(engine, term);
    }
}

static Value apply(Engine *engine, const Term *term, const Value *operands) {
    switch (term->op) {
    case OP_GENERATE: {
        Value result = generate(engine, term, operands);
        index_fact(engine, FACT_RESULT, term->span, NULL, NULL, result);
        return result;
    }
    case OP_RANDOM:
        engine->evaluation.impure = true;
        return arithmetic_random(engine, term, operands[0]);
    case OP_PEEK:
        engine->evaluation.impure = true;
        return image_peek(engine, term, operands[0]);
    case OP_EVAL:
        engine->evaluation.impure = true;
        return evaluate_text(engine, term, operands[0]);
    default:
        break;
    }
    if (term->op < OP_FORMAT_TIME) {
        return arithmetic_unary(engine, term, operands[0]);
    }
    bool on_strings = term->op < OP_ADD || term->op >= OP_LEFT;
    return on_strings ? string_function(engine, term, operands)
                      : arithmetic_binary(engine, term, operands[0], operands[1]);
}

Value evaluate_terms(Engine *engine, const Term **cursor) {
    const Term *term = *cursor;
    if ((term->flags & TERM_LAST) && term->op != OP_GENERATE) {
        *cursor = term + 1;
        engine->steps++;
        return leaf_value(engine, term);
    }
    do {
        Value value;
        if (term->op < OP_NEGATE) {
            value = leaf_value(engine, term);
        } else {
            // EVAL may move the stack, but only after it has taken its operand.
            size_t base = engine->evaluation.stack.count - term_arity(term);
            value = apply(engine, term, engine->evaluation.stack.items + base);
            engine->evaluation.stack.count = base;
        }
        ARRAY_PUSH(engine->evaluation.stack, value);
    } while (!(term++->flags & TERM_LAST));
    engine->steps += (uint64_t)(term - *cursor);
    *cursor = term;
    return engine->evaluation.stack.items[--engine->evaluation.stack.count];
}

void demand(Engine *engine, Operand operand) {
    if (operand.value.kind == VALUE_UNKNOWN && !engine->pass.rules.looks_down) {
        engine->pass.demanded_unknown = true;
        if (engine->dialect->keeps_first_values) {
            report_unportable(engine, operand.root->span,
                              "cannot use a name defined further down here");
        }
    }
}

Operand evaluate_demanded(Engine *engine, const Term **cursor) {
    Operand operand = evaluate(engine, cursor);
    demand(engine, operand);
    return operand;
}

bool expect_kind(Engine *engine, Value value, ValueKind kind, Span span) {
    if (value.kind != kind && value.kind != VALUE_UNKNOWN) {
        (void)report_error(engine, CODE_TYPE, span, "expected %s, but found %s",
                           kind == VALUE_NUMBER ? "a number" : "a string", value_kind_name(value));
    }
    return value.kind == kind;
}

bool expect_int32(Engine *engine, Value value, Span span, int32_t *integer) {
    int64_t wide = 0;
    if (!expect_kind(engine, value, VALUE_NUMBER, span)) {
        return false;
    }
    if (number_in_range(value.number, INT32_MIN, UINT32_MAX, &wide)) {
        *integer = number_signed((uint32_t)wide);
        return true;
    }
    if (engine->dialect->javascript_numbers) {
        *integer = number_wrap(value.number);
        return true;
    }
    (void)report_error(engine, CODE_RANGE, span, "%s does not fit in 32 bits",
                       show_value(engine, value));
    return false;
}

bool operand_is_known(Engine *engine, Operand operand) {
    if (operand.value.kind == VALUE_UNKNOWN && engine->pass.first_unknown.start == 0) {
        engine->pass.first_unknown = operand.root->span;
    }
    return operand.value.kind != VALUE_UNKNOWN;
}

bool operand_number(Engine *engine, Operand operand, double *number) {
    if (!operand_is_known(engine, operand) ||
        !expect_kind(engine, operand.value, VALUE_NUMBER, operand.root->span)) {
        return false;
    }
    *number = operand.value.number;
    return true;
}

bool operand_int32(Engine *engine, Operand operand, int32_t *integer) {
    return operand_is_known(engine, operand) &&
           expect_int32(engine, operand.value, operand.root->span, integer);
}

static void report_range(Engine *engine, Operand operand, int64_t low, int64_t high,
                         const char *what) {
    portable_check_misfit(engine, operand.root->span);
    if (cascade_hides_value_error(engine)) {
        return;
    }
    int64_t whole = 0;
    bool in_hex = high > LARGEST_DECIMAL_BOUND;
    const char *value = in_hex && number_in_range(operand.value.number, 0, UINT32_MAX, &whole)
                            ? show_address(engine, whole)
                            : show_value(engine, operand.value);
    bool named = operand.root->op == OP_NAME;
    Diagnostic *error = report_error(
        engine, CODE_RANGE, operand.root->span, "%s must be from %lld to %s, but %s%s%s is %s",
        what, (long long)low,
        in_hex ? show_address(engine, high) : show_value(engine, value_of_number((double)high)),
        named ? "'" : "", named ? operand.root->name->text.chars : "this", named ? "'" : "", value);
    const Binding *binding = named ? operand.root->name->binding : NULL;
    if (binding && binding->statement && binding->kind != BINDING_TRANSIENT) {
        report_note(engine, error, binding->statement->span, "'%s' is defined here",
                    binding->name->text.chars);
    }
}

bool operand_integer(Engine *engine, Operand operand, int64_t low, int64_t high, const char *what,
                     int64_t *integer) {
    double number = 0;
    if (!operand_number(engine, operand, &number)) {
        return false;
    }
    if (!number_in_range(number, low, high, integer)) {
        report_range(engine, operand, low, high, what);
        return false;
    }
    return true;
}

bool operand_text(Engine *engine, Operand operand, Text *text) {
    if (!operand_is_known(engine, operand) ||
        !expect_kind(engine, operand.value, VALUE_STRING, operand.root->span)) {
        return false;
    }
    *text = value_text(operand.value);
    return true;
}

const char *operand_string(Engine *engine, Operand operand) {
    Text text;
    if (!operand_text(engine, operand, &text)) {
        return NULL;
    }
    engine->steps += text.length / 4;
    return arena_string(&engine->pass.arena, text);
}

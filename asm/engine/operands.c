// The checks that turn a value into what a statement or an operator needs. evaluate.h has the usual
// case of each.
#include "asm/engine/cascade.h"
#include "asm/engine/evaluate.h"
#include "asm/engine/portable.h"
#include "asm/engine/report.h"

// Addresses are clearer in hexadecimal, and counts in decimal.
enum { LARGEST_DECIMAL_BOUND = 255 };

void demand_unknown(Engine *engine, Span span) {
    if (!engine->pass.rules.looks_down) {
        engine->pass.demanded_unknown = true;
        if (engine->dialect->keeps_first_values) {
            report_unportable(engine, span, "cannot use a name defined further down here");
        }
    }
}

bool expect_kind(Engine *engine, Value value, ValueKind kind, Span span) {
    if (value.kind != kind && value.kind != VALUE_UNKNOWN) {
        (void)report_error(engine, CODE_TYPE, span, "expected %s, but found %s",
                           kind == VALUE_NUMBER ? "a number" : "a string", value_kind_name(value));
    }
    return value.kind == kind;
}

bool convert_to_int32(Engine *engine, Value value, Span span, int32_t *integer) {
    value = value_unwrapped(value);
    if (!expect_kind(engine, value, VALUE_NUMBER, span)) {
        return false;
    }
    if (number_to_int32(value.number, integer)) {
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

bool operand_number(Engine *engine, const Operand *operand, double *number) {
    Value value = value_unwrapped(operand->value);
    if (!operand_is_known(engine, operand) ||
        !expect_kind(engine, value, VALUE_NUMBER, operand->root->span)) {
        return false;
    }
    *number = value.number;
    return true;
}

static void report_range(Engine *engine, const Operand *operand, int64_t low, int64_t high,
                         const char *what) {
    portable_check_misfit(engine, operand->root->span);
    if (cascade_hides_value_error(engine)) {
        return;
    }
    int64_t whole = 0;
    bool in_hex = high > LARGEST_DECIMAL_BOUND;
    const char *value = in_hex && number_in_range(operand->value.number, 0, UINT32_MAX, &whole)
                            ? show_address(engine, whole)
                            : show_value(engine, operand->value);
    bool named = operand->root->op == OP_NAME;
    Diagnostic *error = report_error(
        engine, CODE_RANGE, operand->root->span, "%s must be from %lld to %s, but %s%s%s is %s",
        what, (long long)low,
        in_hex ? show_address(engine, high) : show_value(engine, value_of_number((double)high)),
        named ? "'" : "", named ? operand->root->name->text.chars : "this", named ? "'" : "",
        value);
    const Binding *binding = named ? operand->root->name->binding : NULL;
    if (binding && binding->statement && binding->kind == BINDING_LABEL && whole > high) {
        report_note(engine, error, binding->statement->span,
                    "'%s' is defined here, %lld byte%s too high", binding->name->text.chars,
                    (long long)(whole - high), plural_s((size_t)(whole - high)));
    } else if (binding && binding->statement && binding->kind != BINDING_TRANSIENT) {
        report_note(engine, error, binding->statement->span, "'%s' is defined here",
                    binding->name->text.chars);
    }
}

bool convert_to_integer(Engine *engine, const Operand *operand, int64_t low, int64_t high,
                        const char *what, int64_t *integer) {
    double number = 0;
    if (!operand_number(engine, operand, &number)) {
        return false;
    }
    if (!number_in_range(number, low, high, integer)) {
        report_range(engine, &(Operand){value_of_number(number), operand->root, false}, low, high,
                     what);
        return false;
    }
    return true;
}

bool operand_text(Engine *engine, const Operand *operand, Text *text) {
    if (!operand_is_known(engine, operand) ||
        !expect_kind(engine, operand->value, VALUE_STRING, operand->root->span)) {
        return false;
    }
    *text = value_text(operand->value);
    return true;
}

const char *operand_string(Engine *engine, const Operand *operand) {
    Text text;
    if (!operand_text(engine, operand, &text)) {
        return NULL;
    }
    engine->steps += text.length / 4;
    return arena_string(&engine->pass.arena, text);
}

Operand evaluate_demanded(Engine *engine, const Term **cursor) {
    Operand operand = evaluate(engine, cursor);
    demand(engine, &operand);
    return operand;
}

bool demand_integer(Engine *engine, const Term **cursor, int64_t low, int64_t high,
                    const char *what, int64_t *integer) {
    Operand operand = evaluate_demanded(engine, cursor);
    return operand_integer(engine, &operand, low, high, what, integer);
}

const char *demand_string(Engine *engine, const Term **cursor) {
    Operand operand = evaluate_demanded(engine, cursor);
    return operand_string(engine, &operand);
}

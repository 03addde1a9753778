#include "asm/engine/evaluate.h"

#include "asm/engine/arithmetic.h"
#include "asm/engine/cascade.h"
#include "asm/engine/functions.h"
#include "asm/engine/image.h"
#include "asm/engine/indexing.h"
#include "asm/engine/items.h"
#include "asm/engine/list_arithmetic.h"
#include "asm/engine/paths.h"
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
    if (engine->evaluation.capturing && engine->evaluation.open_bodies == 0) {
        ARRAY_PUSH(engine->pass.leaves, (Leaf){.value = value});
    }
    return value;
}

static bool is_defined_above(Engine *engine, Name *name) {
    const Binding *binding = binding_above(engine, name);
    binding = binding ? binding : path_binding(engine, &name);
    return binding && binding_is_made(engine, binding);
}

static inline Value leaf_value(Engine *engine, const Term *term) {
    Evaluation *evaluation = &engine->evaluation;
    switch (term->op) {
    case OP_NUMBER:
        return value_of_number(term->number);
    case OP_NAME:
        return evaluation->replay        ? evaluation->replay++->value
               : evaluation->open_bodies ? functions_read_name(engine, term)
                                         : read_name(engine, term->name, term->span);
    case OP_HERE:
        return evaluation->replay            ? evaluation->replay++->value
               : evaluation->calls.count > 0 ? functions_read_address(engine, term->span)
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
        return value_of_number(is_defined_above(engine, term->name) ? engine->dialect->truth : 0);
    default:
        return string_constant(engine, term);
    }
}

static Value draw_random(Engine *engine, const Term *term, Value bound) {
    engine->evaluation.impure = true;
    if (engine->evaluation.calls.count > 0) {
        (void)report_error(engine, CODE_MISPLACED, term->span,
                           "a function is pure, so it cannot use RND; pass the number to it");
        return UNKNOWN_VALUE;
    }
    return arithmetic_random(engine, term, bound);
}

static Value apply_to_numbers(Engine *engine, const Term *term, const Value *operands) {
    if (term->op >= OP_ADD) {
        return arithmetic_binary(engine, term, operands[0], operands[1]);
    }
    if (term->op == OP_PEEK) {
        engine->evaluation.impure = true;
        return image_peek(engine, term, operands[0]);
    }
    return term->op == OP_RANDOM ? draw_random(engine, term, operands[0])
                                 : arithmetic_unary(engine, term, operands[0]);
}

static bool is_numeric(Value value) {
    return value.kind == VALUE_NUMBER || value.kind == VALUE_DATA;
}

static inline Value apply(Engine *engine, const Term *term, const Value *operands, size_t count) {
    if (term->op >= OP_LEFT || (term->op >= OP_FORMAT_TIME && term->op < OP_ADD)) {
        return string_function(engine, term, operands);
    }
    Value first = operands[0];
    Value last = operands[count - 1];
    if ((first.kind == VALUE_DATA || last.kind == VALUE_DATA) && is_numeric(first) &&
        is_numeric(last)) {
        return list_arithmetic(engine, term, operands, apply_to_numbers);
    }
    return apply_to_numbers(engine, term, operands);
}

// ---- Jumps. Each returns the term after which evaluation goes on.

// A fraction is true in Octo, and truncated in BeebAsm.
static bool expect_truth(Engine *engine, Value condition, Span span, bool *truth) {
    Value value = value_unwrapped(condition);
    int32_t integer = 0;
    bool known = expect_int32(engine, value, span, &integer);
    *truth = known && engine->dialect->javascript_numbers
                 ? value.number != 0 && !isnan(value.number)
                 : integer != 0;
    return known;
}

static const Term *choose(Engine *engine, const Term *then) {
    Evaluation *evaluation = &engine->evaluation;
    const Term *otherwise = then + then->count;
    bool truth = false;
    if (!expect_truth(engine, ARRAY_LAST(evaluation->stack), then->span, &truth)) {
        ARRAY_LAST(evaluation->stack) = UNKNOWN_VALUE;
        return otherwise + otherwise->count;
    }
    evaluation->stack.count--;
    return truth ? then : otherwise;
}

// Which names an @if or an @each reads depends on their values, so it cannot be replayed.
static void begin_jumping(Engine *engine, const Term *end) {
    if (engine->evaluation.calls.count == 0) {
        engine->evaluation.impure = true;
        report_unportable(engine, end->span, "has no @ calls");
    }
}

static const Term *jump(Engine *engine, const Term *term) {
    Evaluation *evaluation = &engine->evaluation;
    switch (term->op) {
    case OP_EVAL: {
        evaluation->impure = true;
        Value value =
            evaluate_text(engine, term, evaluation->stack.items[--evaluation->stack.count]);
        ARRAY_PUSH(evaluation->stack, value);
        return term;
    }
    case OP_GENERATE:
        return functions_call(engine, term);
    case OP_RETURN:
        return functions_return(engine);
    case OP_THEN:
        begin_jumping(engine, term + term->count + term[term->count].count);
        return choose(engine, term);
    case OP_OTHERWISE:
        return term + term->count;
    case OP_EACH:
        begin_jumping(engine, term + term->count);
        return items_begin_each(engine, term);
    case OP_JOIN:
        return items_next_trip(engine);
    default:
        return term;
    }
}

// The text of an EVAL leaves it to the expression around it to clear up.
static Value abandon(Engine *engine, const Term **cursor) {
    while (!((*cursor)++->flags & TERM_LAST)) {
    }
    if (engine->evaluation.eval_depth == 0) {
        functions_unwind(&engine->evaluation);
    }
    return UNKNOWN_VALUE;
}

Value evaluate_terms(Engine *engine, const Term **cursor) {
    Evaluation *evaluation = &engine->evaluation;
    const Term *term = *cursor;
    if ((term->flags & TERM_LAST) && term->op < OP_NEGATE) {
        *cursor = term + 1;
        engine->steps++;
        return leaf_value(engine, term);
    }
    const Term *uncounted = term;
    do {
        if (term->op < OP_NEGATE) {
            Value value = leaf_value(engine, term);
            ARRAY_PUSH(evaluation->stack, value);
        } else if (term->op < OP_EVAL) {
            size_t count = operator_arity(term->op);
            Value *operands = evaluation->stack.items + evaluation->stack.count - count;
            operands[0] = apply(engine, term, operands, count);
            evaluation->stack.count -= count - 1;
        } else {
            engine->steps += (uint64_t)(term - uncounted);
            uncounted = term = jump(engine, term);
            if (evaluation->abandoned) {
                return abandon(engine, cursor);
            }
            if (evaluation->open_bodies == 0 && (term->op == OP_GENERATE || term->op == OP_JOIN)) {
                index_fact(engine, FACT_RESULT, term->span, NULL, NULL,
                           ARRAY_LAST(evaluation->stack));
            }
        }
    } while (!(term++->flags & TERM_LAST));
    engine->steps += (uint64_t)(term - uncounted);
    *cursor = term;
    return evaluation->stack.items[--evaluation->stack.count];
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
    value = value_unwrapped(value);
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
    operand.value = value_unwrapped(operand.value);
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
    if (binding && binding->statement && binding->kind == BINDING_LABEL && whole > high) {
        report_note(engine, error, binding->statement->span,
                    "'%s' is defined here, %lld byte%s too high", binding->name->text.chars,
                    (long long)(whole - high), plural_s((size_t)(whole - high)));
    } else if (binding && binding->statement && binding->kind != BINDING_TRANSIENT) {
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
        operand.value = value_of_number(number);
        report_range(engine, operand, low, high, what);
        return false;
    }
    return true;
}

bool operand_truth(Engine *engine, Operand operand, bool *truth) {
    return operand_is_known(engine, operand) &&
           expect_truth(engine, operand.value, operand.root->span, truth);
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

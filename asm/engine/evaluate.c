#include "asm/engine/evaluate.h"

#include "asm/engine/arithmetic.h"
#include "asm/engine/functions.h"
#include "asm/engine/image.h"
#include "asm/engine/indexing.h"
#include "asm/engine/items.h"
#include "asm/engine/list_arithmetic.h"
#include "asm/engine/paths.h"
#include "asm/engine/report.h"
#include "asm/engine/scopes.h"
#include "asm/engine/strings.h"
#include "asm/engine/units.h"

static Operand evaluate_expression(Engine *engine, const Term **cursor);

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
    Value value = evaluate_expression(engine, &cursor).value;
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

static const Term *choose(Engine *engine, const Term *then) {
    Evaluation *evaluation = &engine->evaluation;
    const Term *otherwise = then + then->count;
    bool truth = false;
    if (!expect_truth(engine, &ARRAY_LAST(evaluation->stack), then->span, &truth)) {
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

// ---- The loop

// How much reading a name involves.
typedef enum NameAccess {
    ACCESS_PLAIN,
    ACCESS_CAPTURED,
    ACCESS_IN_BODY,
    ACCESS_WATCHED
} NameAccess;

static ALWAYS_INLINE NameAccess name_access(const Engine *engine) {
    const Evaluation *evaluation = &engine->evaluation;
    return evaluation->open_bodies > 0                       ? ACCESS_IN_BODY
           : evaluation->replay || reads_are_watched(engine) ? ACCESS_WATCHED
           : evaluation->capturing                           ? ACCESS_CAPTURED
                                                             : ACCESS_PLAIN;
}

// The value of a name if it takes no more than a look, or else NULL.
static ALWAYS_INLINE const Value *glance_at_name(Engine *engine, Name *name, NameAccess access) {
    if (access >= ACCESS_IN_BODY) {
        return access == ACCESS_IN_BODY ? functions_find_local(engine, name) : NULL;
    }
    const Binding *binding = read_settled_name(engine, name);
    if (binding && access == ACCESS_CAPTURED) {
        if (engine->pass.leaves.count == engine->pass.leaves.capacity) {
            return NULL;
        }
        engine->pass.leaves.items[engine->pass.leaves.count++] = (Leaf){.value = binding->value};
    }
    return binding ? &binding->value : NULL;
}

static ALWAYS_INLINE bool apply_at_once(const Engine *engine, Operator op, Value *top) {
    return top[-2].kind == VALUE_NUMBER && top[-1].kind == VALUE_NUMBER &&
           arithmetic_at_once(engine, op, &top[-2], &top[-1]);
}

// A case for each operator, so that one jump reaches the few instructions that it needs.
#define AT_ONCE(op)                            \
    case op:                                   \
        done = apply_at_once(engine, op, top); \
        top -= done;                           \
        break

// Most terms are numbers, settled names and arithmetic that cannot fail. This runs as many of those
// as it can, and returns the term after the last. It calls nothing, so it keeps all in registers.
static ALWAYS_INLINE const Term *run_simple_terms(Engine *engine, const Term *term) {
    Evaluation *evaluation = &engine->evaluation;
    NameAccess access = name_access(engine);
    Value *top = evaluation->stack.items + evaluation->stack.count;
    const Value *end = evaluation->stack.items + evaluation->stack.capacity;
    bool done = false;
    do {
        const Value *value = NULL;
        switch (term->op) {
        case OP_NUMBER:
            done = top < end;
            if (done) {
                *top++ = value_of_number(term->number);
            }
            break;
        case OP_NAME:
            done = top < end && (value = glance_at_name(engine, term->name, access)) != NULL;
            if (done) {
                *top++ = *value;
            }
            break;
            AT_ONCE(OP_ADD);
            AT_ONCE(OP_SUBTRACT);
            AT_ONCE(OP_MULTIPLY);
            AT_ONCE(OP_DIVIDE);
            AT_ONCE(OP_EQUAL);
            AT_ONCE(OP_UNEQUAL);
            AT_ONCE(OP_LESS);
            AT_ONCE(OP_LESS_EQUAL);
            AT_ONCE(OP_GREATER);
            AT_ONCE(OP_GREATER_EQUAL);
            AT_ONCE(OP_DIV);
            AT_ONCE(OP_MOD);
            AT_ONCE(OP_AND);
            AT_ONCE(OP_OR);
            AT_ONCE(OP_XOR);
            AT_ONCE(OP_SHIFT_LEFT);
            AT_ONCE(OP_SHIFT_RIGHT);
        default:
            done = term->op == OP_MARK;
        }
    } while (done && !(term++->flags & TERM_LAST));
    evaluation->stack.count = (size_t)(top - evaluation->stack.items);
    return term;
}

// Runs any term, and returns the one after which evaluation goes on.
static const Term *run_term(Engine *engine, const Term *term) {
    Evaluation *evaluation = &engine->evaluation;
    if (term->op < OP_NEGATE) {
        Value value = leaf_value(engine, term);
        ARRAY_PUSH(evaluation->stack, value);
    } else if (term->op < OP_EVAL) {
        size_t count = operator_arity(term->op);
        Value *operands = evaluation->stack.items + evaluation->stack.count - count;
        operands[0] = apply(engine, term, operands, count);
        evaluation->stack.count -= count - 1;
    } else {
        term = jump(engine, term);
        if (evaluation->open_bodies == 0 && (term->op == OP_GENERATE || term->op == OP_JOIN)) {
            index_fact(engine, FACT_RESULT, term->span, NULL, NULL, ARRAY_LAST(evaluation->stack));
        }
    }
    return term;
}

// Goes on from `term`, which is not simple.
static NEVER_INLINE Value finish_terms(Engine *engine, const Term *term, const Term **cursor) {
    Evaluation *evaluation = &engine->evaluation;
    do {
        const Term *next = run_term(engine, term) + 1;
        if (evaluation->abandoned) {
            return abandon(engine, cursor);
        }
        term = next[-1].flags & TERM_LAST ? next : run_simple_terms(engine, next);
        engine->steps += (uint64_t)(term - next) + 1;
    } while (!(term[-1].flags & TERM_LAST));
    *cursor = term;
    return evaluation->stack.items[--evaluation->stack.count];
}

static ALWAYS_INLINE Value evaluate_terms(Engine *engine, const Term **cursor) {
    const Term *first = *cursor;
    const Term *term = run_simple_terms(engine, first);
    engine->steps += (uint64_t)(term - first);
    if (term == first || !(term[-1].flags & TERM_LAST)) {
        return finish_terms(engine, term, cursor);
    }
    *cursor = term;
    return engine->evaluation.stack.items[--engine->evaluation.stack.count];
}

static NEVER_INLINE Operand evaluate_expression(Engine *engine, const Term **cursor) {
    Value value = evaluate_terms(engine, cursor);
    return (Operand){value, *cursor - 1, engine->evaluation.guessed};
}

static NEVER_INLINE Operand evaluate_unsettled_name(Engine *engine, const Term *term) {
    Value value = leaf_value(engine, term);
    return (Operand){value, term, engine->evaluation.guessed};
}

Operand evaluate(Engine *engine, const Term **cursor) {
    const Term *first = *cursor;
    // Most operands are one number or one name, and need no stack.
    bool is_alone = first->flags & TERM_LAST;
    if (is_alone && first->op == OP_NUMBER) {
        *cursor = first + 1;
        return (Operand){value_of_number(first->number), first, false};
    }
    engine->evaluation.guessed = false;
    if (!is_alone || first->op != OP_NAME) {
        return evaluate_expression(engine, cursor);
    }
    *cursor = first + 1;
    engine->steps++;
    const Value *value = glance_at_name(engine, first->name, name_access(engine));
    return value ? (Operand){*value, first, false} : evaluate_unsettled_name(engine, first);
}

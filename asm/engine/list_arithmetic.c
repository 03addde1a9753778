#include "asm/engine/list_arithmetic.h"

#include "asm/engine/arithmetic.h"
#include "asm/engine/borrow.h"
#include "asm/engine/report.h"
#include "asm/engine/strings.h"

enum { STEPS_PER_LIST = 32, ITEMS_WORTH_KEEPING = 32 };

static const char *show_size(Engine *engine, const Data *data) {
    Value value = value_of_data(data);
    return data->shape == DATA_LIST ? show_value(engine, value)
           : data->shape == DATA_GRID
               ? arena_format(&engine->pass.arena, "a grid of %zu by %zu", data->width,
                              data->height)
               : arena_format(&engine->pass.arena, "a sheet of %zu tile%s of %zu by %zu",
                              data_tile_count(data), plural_s(data_tile_count(data)), data->width,
                              data->height);
}

// The operand whose shape the result takes, or NULL after an error. One number goes with any size,
// and a list goes with any shape of its size.
static const Data *common_shape(Engine *engine, const Term *term, const Data *a, const Data *b) {
    if (!a || !b || (a->count == 1) != (b->count == 1)) {
        return !a || (b && a->count == 1) ? b : a;
    }
    bool both_shaped = a->shape != DATA_LIST && b->shape != DATA_LIST;
    if (a->count != b->count || (both_shaped && (a->width != b->width || a->height != b->height))) {
        if (diagnostics_wanted(&engine->assembly->diagnostics, SEVERITY_ERROR, term->span)) {
            (void)report_error(engine, CODE_TYPE, term->span,
                               "these must be the same size, but they are %s and %s",
                               show_size(engine, a), show_size(engine, b));
        }
        return NULL;
    }
    bool b_says_more = a->shape == DATA_LIST &&
                       (b->shape != DATA_LIST || (a->tile_count == 0 && b->tile_count > 0));
    return b_says_more ? b : a;
}

// The same numbers from the same operands give the same value in every pass.
static Value keep(Engine *engine, const Term *term, const Data *shape, const Data *labelled) {
    static const char maker = 0;
    Value models[] = {value_of_data(shape), value_of_data(labelled)};
    MemoKey key = {&maker, buffer_as_text(&engine->scratch), NULL, models, COUNT_OF(models)};
    // The lender knows what generators make of its own list, and not of an equal one.
    Memo *memo = memo_find_or_borrow(engine, key);
    if (!memo && values_have_room(engine, term->span)) {
        memo = memo_add(engine, key);
        Data *data = arena_copy(&engine->values, shape, sizeof *shape);
        data->items = (double *)(void *)memo->key.text.chars;
        data->labels = labelled->labels;
        data->label_count = labelled->label_count;
        data_derive(&engine->values, data, shape);
        memo->result = value_of_data(data);
    }
    return memo ? memo->result : UNKNOWN_VALUE;
}

static Value work_out(Engine *engine, const Term *term, const Value *operands, NumberRule *rule) {
    size_t arity = operator_arity(term->op);
    const Data *lists[2] = {NULL, NULL};
    Value numbers[2] = {operands[0], operands[arity - 1]};
    for (size_t k = 0; k < arity; k++) {
        lists[k] = operands[k].kind == VALUE_DATA ? operands[k].data : NULL;
    }
    const Data *shape = common_shape(engine, term, lists[0], lists[1]);
    if (!shape || !take_steps(engine, STEPS_PER_LIST + shape->count)) {
        return UNKNOWN_VALUE;
    }
    Diagnostics *diagnostics = &engine->assembly->diagnostics;
    size_t errors = diagnostics->errors;
    engine->scratch.length = 0;
    uint8_t *results = buffer_extend(&engine->scratch, shape->count * sizeof(double));
    for (size_t i = 0; i < shape->count; i++) {
        for (size_t k = 0; k < arity; k++) {
            if (lists[k]) {
                numbers[k] = value_of_number(lists[k]->items[lists[k]->count == 1 ? 0 : i]);
            }
        }
        Value result = numbers[0];
        if (arity == 1 || !arithmetic_at_once(engine, term->op, &result, &numbers[1])) {
            result = rule(engine, term, numbers);
        }
        if (result.kind == VALUE_UNKNOWN) {
            if (diagnostics->errors > errors) {
                report_note(engine, ARRAY_LAST(diagnostics->list), NO_SPAN, "this is for %s",
                            data_describe_item(&engine->pass.arena, shape, i));
            }
            return UNKNOWN_VALUE;
        }
        memcpy(results + i * sizeof(double), &result.number, sizeof(double));
    }
    const Data *other = lists[0] == shape ? lists[1] : lists[0];
    bool borrows_labels = shape->label_count == 0 && other && other->count == shape->count;
    return keep(engine, term, shape, borrows_labels ? other : shape);
}

// A long result is also kept under its operands, so that a later pass need not work it out.
Value list_arithmetic(Engine *engine, const Term *term, const Value *operands, NumberRule *rule) {
    if (term->op == OP_PEEK || term->op == OP_RANDOM) {
        return work_out(engine, term, operands, rule);
    }
    MemoKey key = {term, text_of(""), NULL, operands, operator_arity(term->op)};
    const Memo *memo = memo_find(engine, key);
    if (memo) {
        return take_steps(engine, STEPS_PER_LIST) ? memo->result : UNKNOWN_VALUE;
    }
    Value result = work_out(engine, term, operands, rule);
    if (result.kind == VALUE_DATA && result.data->count >= ITEMS_WORTH_KEEPING) {
        memo_add(engine, key)->result = result;
    }
    return result;
}

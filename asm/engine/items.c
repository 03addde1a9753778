#include "asm/engine/items.h"

#include "asm/engine/functions.h"
#include "asm/engine/memo.h"
#include "asm/engine/report.h"
#include "asm/engine/strings.h"
#include "base/data_join.h"

enum { STEPS_PER_TRIP = 4, STEPS_PER_JOIN = 32, NUMBERS_PER_STEP = 16 };

size_t items_count(Value value) {
    if (value.kind != VALUE_DATA) {
        return 1;
    }
    return value.data->shape == DATA_SHEET ? data_tile_count(value.data) : value.data->count;
}

static Value tile_of(Engine *engine, Value sheet, size_t tile) {
    static const char maker = 0;
    Value arguments[] = {sheet, value_of_number((double)tile)};
    MemoKey key = {&maker, text_of(""), NULL, arguments, COUNT_OF(arguments)};
    Memo *memo = memo_find(engine, key);
    if (!memo) {
        const Data *data = sheet.data;
        Data *grid = data_view(&engine->values, data, data_tile_start(data, tile),
                               data->width * data->height);
        grid->shape = DATA_GRID;
        grid->width = data->width;
        grid->height = data->height;
        memo = memo_add(engine, key);
        memo->result = value_of_data(grid);
        engine->steps += 2 * STEPS_PER_JOIN;
    }
    return memo->result;
}

bool items_next(Engine *engine, const Value *arguments, size_t count, ItemCursor *cursor,
                Value *item) {
    while (cursor->argument < count && cursor->index == items_count(arguments[cursor->argument])) {
        *cursor = (ItemCursor){cursor->argument + 1, 0};
    }
    if (cursor->argument == count) {
        return false;
    }
    Value value = arguments[cursor->argument];
    size_t index = cursor->index++;
    *item = value.kind != VALUE_DATA          ? value
            : value.data->shape == DATA_SHEET ? tile_of(engine, value, index)
                                              : value_of_number(value.data->items[index]);
    return true;
}

// ---- @each

// Gives each item's label to its result, in order among any labels that the results have.
static void carry_labels(Engine *engine, Data *list, const Value *arguments, size_t count) {
    const DataLabel *own = list->labels;
    const DataLabel *own_end = own + list->label_count;
    size_t total = list->label_count;
    for (size_t i = 0; i < count; i++) {
        total += arguments[i].kind == VALUE_DATA ? arguments[i].data->label_count : 0;
    }
    DataLabel *next = list->labels = ARENA_ARRAY(&engine->values, DataLabel, total);
    list->label_count = total;
    for (size_t i = 0, first_item = 0; i < count; first_item += items_count(arguments[i++])) {
        const Data *data = arguments[i].kind == VALUE_DATA ? arguments[i].data : NULL;
        for (size_t k = 0; data && k < data->label_count; k++) {
            size_t item_size = data->shape == DATA_SHEET ? data->width * data->height : 1;
            size_t item = first_item + data->labels[k].index / item_size;
            size_t index = item < list->tile_count ? data_tile_start(list, item) : list->count;
            while (own < own_end && own->index < index) {
                *next++ = *own++;
            }
            *next++ = (DataLabel){data->labels[k].name, index};
        }
    }
    while (own < own_end) {
        *next++ = *own++;
    }
}

// `values` are the arguments and then the results.
static Value join_results(Engine *engine, const Term *term, const Value *values,
                          size_t argument_count, size_t count) {
    if (!values_are_known(values, count)) {
        return UNKNOWN_VALUE;
    }
    MemoKey key = {term, text_of(""), NULL, values, count};
    Memo *memo = memo_find(engine, key);
    if (memo) {
        return memo->result;
    }
    const Value *results = values + argument_count;
    size_t size = data_join_size(results, count - argument_count);
    if (size > LIMIT_DATA_ITEMS) {
        (void)report_error(engine, CODE_LIMIT, term->span,
                           "the result of @each would have %zu numbers, and the limit is %d", size,
                           LIMIT_DATA_ITEMS);
        return UNKNOWN_VALUE;
    }
    if (!values_have_room(engine, term->span)) {
        return UNKNOWN_VALUE;
    }
    engine->steps += STEPS_PER_JOIN + size / NUMBERS_PER_STEP;
    Data *list = data_join_as_tiles(&engine->values, results, count - argument_count);
    carry_labels(engine, list, values, argument_count);
    // With a number for each number, an error can still name the file and the cell.
    if (argument_count == 1 && values->kind == VALUE_DATA && values->data->count == list->count &&
        list->origin.part_count == 1 && !list->origin.parts->data) {
        data_derive(&engine->values, list, values->data);
    }
    memo = memo_add(engine, key);
    memo->result = value_of_data(list);
    return memo->result;
}

static const Term *finish(Engine *engine, Value result) {
    Evaluation *evaluation = &engine->evaluation;
    EachLoop loop = evaluation->loops.items[--evaluation->loops.count];
    evaluation->locals.count--;
    evaluation->open_bodies--;
    evaluation->stack.count = loop.first_argument;
    ARRAY_PUSH(evaluation->stack, result);
    return loop.term + loop.term->count;
}

const Term *items_next_trip(Engine *engine) {
    Evaluation *evaluation = &engine->evaluation;
    EachLoop *loop = &ARRAY_LAST(evaluation->loops);
    const Term *join = loop->term + loop->term->count;
    const Value *values = evaluation->stack.items + loop->first_argument;
    if (!functions_take_steps(engine, STEPS_PER_TRIP, join->span)) {
        return join;
    }
    if (items_next(engine, values, loop->argument_count, &loop->cursor,
                   &ARRAY_LAST(evaluation->locals).value)) {
        return loop->term;
    }
    return finish(engine, join_results(engine, join, values, loop->argument_count,
                                       evaluation->stack.count - loop->first_argument));
}

const Term *items_begin_each(Engine *engine, const Term *term) {
    Evaluation *evaluation = &engine->evaluation;
    size_t count = term[term->count].count;
    size_t first = evaluation->stack.count - count;
    ARRAY_PUSH(evaluation->loops, (EachLoop){term, first, count, {0}});
    ARRAY_PUSH(evaluation->locals, (Local){term->name, UNKNOWN_VALUE});
    evaluation->open_bodies++;
    return values_are_known(evaluation->stack.items + first, count) ? items_next_trip(engine)
                                                                    : finish(engine, UNKNOWN_VALUE);
}

// Questions about a value: sizes, single numbers, searches and checksums.
#include <zlib.h>

#include "base/bytes.h"
#include "base/data_join.h"
#include "base/number.h"
#include "macros/generators/families.h"

static Value value_of_size(size_t size) {
    return value_of_number((double)size);
}

Value generate_len(BoundCall *call) {
    return value_of_size(call_list(call, "values")->count);
}

Value generate_width(BoundCall *call) {
    return value_of_size(call_sheet(call, "grid")->width);
}

Value generate_height(BoundCall *call) {
    return value_of_size(call_sheet(call, "grid")->height);
}

Value generate_tilecount(BoundCall *call) {
    return value_of_size(data_tile_count(call_list(call, "tiles")));
}

// The arguments joined, and divided where the offsets are to point.
static const Data *divided_values(BoundCall *call) {
    const Data *joined = call_list(call, "tiles");
    size_t count = call->positional_count;
    Value *values = memory_zeroed(count + 1, sizeof *values);
    size_t undivided = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] = call->site->arguments[i].value;
        undivided += values[i].kind != VALUE_DATA ||
                     (values[i].data->count > 0 && data_tile_count(values[i].data) == 0);
    }
    bool has_tiles = data_tile_count(joined) > 0;
    bool by_argument =
        call_given(call, "each") ? call_switch(call, "each") : count > 1 && !has_tiles;
    if (by_argument && !call->failed) {
        joined = data_join_as_tiles(call->arena, values, count);
    } else if (has_tiles && undivided > 0 && !call_given(call, "each")) {
        call_warn(call, "only the values that are made of tiles get offsets here; each=1 gives one "
                        "for each value, and each=0 keeps this without a warning");
    }
    free(values);
    return joined;
}

Value generate_offsets(BoundCall *call) {
    const Data *tiles = divided_values(call);
    double base = call_number(call, "base");
    Data *list = data_new_list(call->arena, data_tile_count(tiles));
    if (list->count == 0 && tiles->count > 0) {
        return call_fail(call, "tiles", "this list is not divided into tiles");
    }
    for (size_t tile = 0; tile < list->count; tile++) {
        list->items[tile] = base + (double)data_tile_start(tiles, tile);
    }
    return value_of_data(list);
}

static size_t position_in(BoundCall *call, const char *name, double number, size_t count) {
    int64_t position = 0;
    if (count == 0) {
        call_fail(call, "values", "there are no numbers to choose from");
    } else if (!number_in_range(number, 0, (int64_t)count - 1, &position)) {
        call_fail(call, NULL, "%s must be from 0 to %zu here, and is %.10g", name, count - 1,
                  number);
    }
    return (size_t)position;
}

Value generate_at(BoundCall *call) {
    const Data *position = call_list(call, "position");
    if (position->count != 1 && position->count != 2) {
        return call_fail(call, NULL, "the call is @at(list, i) or @at(grid, x, y)");
    }
    const Data *values = NULL;
    size_t index = 0;
    if (position->count == 1) {
        values = call_list(call, "values");
        index = position_in(call, "the index", position->items[0], values->count);
    } else {
        values = call_grid(call, "values");
        index = position_in(call, "x", position->items[0], values->width);
        index += position_in(call, "y", position->items[1], values->height) * values->width;
    }
    return call->failed ? UNKNOWN_VALUE : value_of_number(values->items[index]);
}

static size_t count_equal(const Data *values, double number) {
    size_t count = 0;
    for (size_t i = 0; i < values->count; i++) {
        count += values->items[i] == number;
    }
    return count;
}

Value generate_count(BoundCall *call) {
    // The number comes last, after as many values as the caller likes.
    const Data *values = call_list(call, "values");
    size_t given = call->positional_count;
    Value sought =
        given < 2 ? UNKNOWN_VALUE : value_unwrapped(call->site->arguments[given - 1].value);
    if (sought.kind != VALUE_NUMBER) {
        return call_fail(call, NULL, "@count needs the values, and then a number to look for");
    }
    size_t count = count_equal(values, sought.number);
    return value_of_size(count > 0 ? count - 1 : 0); // less the number itself
}

Value generate_find(BoundCall *call) {
    const Data *grid = call_grid(call, "grid");
    double number = call_number(call, "n");
    size_t count = 2 * count_equal(grid, number);
    if (!call_has_room(call, (double)count)) {
        return UNKNOWN_VALUE;
    }
    Data *pairs = data_new_list(call->arena, count);
    data_rearrange(call->arena, pairs, grid);
    for (size_t i = 0, at = 0; i < grid->count; i++) {
        if (grid->items[i] == number) {
            size_t position[] = {i % grid->width, i / grid->width};
            for (size_t axis = 0; axis < COUNT_OF(position); axis++, at++) {
                pairs->items[at] = (double)position[axis];
                pairs->origin.from[at] = (uint32_t)i;
            }
        }
    }
    return value_of_data(pairs);
}

static Value extreme(BoundCall *call, double (*better)(double, double)) {
    const Data *values = call_list(call, "values");
    if (values->count == 0) {
        return call_fail(call, NULL, "there are no numbers to choose from");
    }
    double best = values->items[0];
    for (size_t i = 1; i < values->count; i++) {
        best = better(best, values->items[i]);
    }
    return value_of_number(best);
}

Value generate_min(BoundCall *call) {
    return extreme(call, fmin);
}

Value generate_max(BoundCall *call) {
    return extreme(call, fmax);
}

Value generate_sum(BoundCall *call) {
    const Data *values = call_list(call, "values");
    double sum = 0;
    for (size_t i = 0; i < values->count; i++) {
        sum += values->items[i];
    }
    return value_of_number(sum);
}

Value generate_xor(BoundCall *call) {
    const Data *values = call_list(call, "values");
    uint32_t bits = 0;
    for (size_t i = 0; i < values->count; i++) {
        bits ^= call_item(call, values, i, UINT32_MAX, "32 bits");
    }
    return value_of_number(bits);
}

Value generate_crc16(BoundCall *call) {
    Bytes bytes = call_bytes(call, call_list(call, "bytes"));
    return value_of_number(crc16(bytes.data, bytes.length));
}

Value generate_crc32(BoundCall *call) {
    Bytes bytes = call_bytes(call, call_list(call, "bytes"));
    return value_of_number((double)crc32(0, bytes.data, (uInt)bytes.length));
}

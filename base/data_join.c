#include "base/data_join.h"

#include "base/unicode.h"

// A block of memory, of which the lists that share it use the part from `low` to `high`.
typedef struct DataRoom {
    char *start;
    char *low;
    char *high;
    char *end;
} DataRoom;

// The values to join, with each string turned into a list.
typedef struct Join {
    Value *values;
    size_t count;
    size_t longest; // the index of the list that may stay where it is; `count` if there is none
} Join;

Data *data_of_string(Arena *arena, Value string) {
    Data *codes = data_new_list(arena, string.length);
    codes->count = 0;
    codes->origin.kind = string.is_unicode ? ORIGIN_CHARACTERS : ORIGIN_NONE;
    for (Text rest = value_text(string); rest.length > 0;) {
        uint32_t code = (uint8_t)rest.chars[0];
        if (string.is_unicode) {
            code = unicode_next_for_bbc(&rest);
        } else {
            rest = text_from(rest, 1);
        }
        codes->items[codes->count++] = code;
    }
    return codes;
}

static size_t size_of(Value value) {
    return value.kind == VALUE_DATA     ? value.data->count
           : value.kind == VALUE_STRING ? value.length
                                        : 1;
}

static size_t tiles_of(Value value) {
    return value.kind == VALUE_DATA ? data_tile_count(value.data) : 0;
}

static size_t total(const Value *values, size_t count, size_t (*measure)(Value)) {
    size_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += measure(values[i]);
    }
    return sum;
}

size_t data_join_size(const Value *values, size_t count) {
    return total(values, count, size_of);
}

// Gives a block of `whole` bytes that has the `size` bytes of `middle` at `offset`. *room is the
// middle's, or NULL, and becomes the result's.
static void *surround(Arena *arena, DataRoom **room, const void *middle, size_t size, size_t offset,
                      size_t whole) {
    DataRoom *old = *room;
    size_t after = whole - offset - size;
    if (old && old->low == middle && (size_t)(old->high - old->low) == size &&
        offset <= (size_t)(old->low - old->start) && after <= (size_t)(old->end - old->high)) {
        old->low -= offset;
        old->high += after;
        return old->low;
    }
    size_t spare = old ? whole / 2 / ARENA_ALIGNMENT * ARENA_ALIGNMENT : 0;
    char *start = arena_alloc(arena, whole + 2 * spare);
    DataRoom fresh = {start, start + spare, start + spare + whole, start + whole + 2 * spare};
    *room = arena_copy(arena, &fresh, sizeof fresh);
    if (size > 0) {
        memcpy(fresh.low + offset, middle, size);
    }
    return fresh.low;
}

static const Data *longest_list(const Join *join) {
    static const Data none = {0};
    return join->longest < join->count ? join->values[join->longest].data : &none;
}

static void join_items(Arena *arena, const Join *join, Data *list) {
    const Data *kept = longest_list(join);
    list->count = total(join->values, join->count, size_of);
    list->item_room = kept->item_room;
    list->items = surround(arena, &list->item_room, kept->items, kept->count * sizeof(double),
                           total(join->values, join->longest, size_of) * sizeof(double),
                           list->count * sizeof(double));
    double *next = list->items;
    for (size_t i = 0; i < join->count; next += size_of(join->values[i++])) {
        Value value = join->values[i];
        if (value.kind == VALUE_NUMBER) {
            *next = value.number;
        } else if (i != join->longest) {
            memcpy(next, value.data->items, value.data->count * sizeof(double));
        }
    }
}

static void join_tiles(Arena *arena, const Join *join, Data *list) {
    const Data *kept = longest_list(join);
    list->tile_count = total(join->values, join->count, tiles_of);
    if (list->tile_count == 0) {
        return;
    }
    list->tile_shift = kept->tile_shift + total(join->values, join->longest, size_of);
    list->tile_room = kept->tile_room;
    list->tile_starts =
        surround(arena, &list->tile_room, kept->tile_starts, kept->tile_count * sizeof(size_t),
                 total(join->values, join->longest, tiles_of) * sizeof(size_t),
                 list->tile_count * sizeof(size_t));
    size_t *next = list->tile_starts;
    for (size_t i = 0, at = 0; i < join->count; at += size_of(join->values[i++])) {
        size_t tiles = tiles_of(join->values[i]);
        for (size_t tile = 0; tile < tiles && i != join->longest; tile++) {
            next[tile] = at + data_tile_start(join->values[i].data, tile) - list->tile_shift;
        }
        next += tiles;
    }
}

static size_t labels_of(Value value) {
    return value.kind == VALUE_DATA ? value.data->label_count : 0;
}

static void join_labels(Arena *arena, const Join *join, Data *list) {
    list->labels = ARENA_ARRAY(arena, DataLabel, total(join->values, join->count, labels_of));
    for (size_t i = 0, at = 0; i < join->count; at += size_of(join->values[i++])) {
        for (size_t k = 0; k < labels_of(join->values[i]); k++) {
            DataLabel label = join->values[i].data->labels[k];
            list->labels[list->label_count++] = (DataLabel){label.name, at + label.index};
        }
    }
}

// Numbers side by side make one part, since none has an origin.
static bool starts_part(const Join *join, size_t i) {
    return i == 0 || join->values[i].kind == VALUE_DATA || join->values[i - 1].kind == VALUE_DATA;
}

static void join_origins(Arena *arena, const Join *join, Data *list) {
    size_t count = 0;
    for (size_t i = 0; i < join->count; i++) {
        count += starts_part(join, i);
    }
    DataPart *parts = ARENA_ARRAY(arena, DataPart, count);
    list->origin = (DataOrigin){.kind = ORIGIN_PARTS, .parts = parts, .part_count = count};
    for (size_t i = 0, started = 0; i < join->count; i++) {
        started += starts_part(join, i);
        parts[started - 1].count += size_of(join->values[i]);
        parts[started - 1].data = join->values[i].kind == VALUE_DATA ? join->values[i].data : NULL;
        list->is_teletext |= parts[started - 1].data && parts[started - 1].data->is_teletext;
    }
}

static Data *join_values(Arena *arena, const Value *values, size_t count, bool as_tiles) {
    Join join = {memory_zeroed(count + 1, sizeof(Value)), count, count};
    for (size_t i = 0; i < count; i++) {
        Value value = values[i];
        join.values[i] =
            value.kind == VALUE_STRING ? value_of_data(data_of_string(arena, value)) : value;
        if (value.kind == VALUE_DATA && value.data->shape == DATA_LIST &&
            value.data->count > longest_list(&join)->count) {
            join.longest = i;
        }
    }
    Data *list = ARENA_NEW(arena, Data);
    join_items(arena, &join, list);
    join_labels(arena, &join, list);
    join_origins(arena, &join, list);
    if (as_tiles) {
        list->tile_starts = ARENA_ARRAY(arena, size_t, count);
        for (size_t at = 0; list->tile_count < count;
             at += size_of(join.values[list->tile_count++])) {
            list->tile_starts[list->tile_count] = at;
        }
    } else {
        join_tiles(arena, &join, list);
    }
    free(join.values);
    return list;
}

Data *data_join(Arena *arena, const Value *values, size_t count) {
    return join_values(arena, values, count, false);
}

Data *data_join_as_tiles(Arena *arena, const Value *values, size_t count) {
    return join_values(arena, values, count, true);
}

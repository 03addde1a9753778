// Joining, cutting and changing runs of numbers.
#include "base/hash.h"
#include "base/number.h"
#include "macros/generators/families.h"
#include "macros/generators/marks.h"

Value generate_file(BoundCall *call) {
    GeneratorFile file = call_file(call, "path");
    size_t size = file.contents.length;
    size_t offset = call_size(call, "offset", 0, LIMIT_FILE_BYTES);
    size_t length = offset < size ? size - offset : 0;
    if (call_given(call, "length")) {
        length = call_size(call, "length", 0, LIMIT_FILE_BYTES);
    }
    if (offset + length > size) {
        return call_fail(call, offset > size ? "offset" : "length",
                         "'%s' has %zu bytes, and this reads as far as %zu", file.path, size,
                         offset + length);
    }
    if (!call_has_room(call, (double)length)) {
        return UNKNOWN_VALUE;
    }
    Data *list = data_of_bytes(call->arena, (Bytes){file.contents.data + offset, length});
    list->origin = (DataOrigin){.kind = ORIGIN_BYTES, .path = file.path, .offset = offset};
    return value_of_data(list);
}

Value generate_list(BoundCall *call) {
    const Data *values = call_list(call, "values");
    if (values->shape == DATA_LIST) {
        return value_of_data(values);
    }
    Data *list = data_view(call->arena, values, 0, values->count);
    marks_rescale(call, list, values, 1, 1);
    return value_of_data(list);
}

Value generate_slice(BoundCall *call) {
    const Data *values = call_list(call, "values");
    size_t start = call_size(call, "start", 0, values->count);
    size_t length = call_size(call, "length", 0, values->count - start);
    Data *list = data_view(call->arena, values, start, length);
    list->labels = ARENA_ARRAY(call->arena, DataLabel, values->label_count);
    for (size_t i = 0; i < values->label_count; i++) {
        DataLabel label = values->labels[i];
        if (label.index >= start && label.index - start < list->count) {
            list->labels[list->label_count++] = (DataLabel){label.name, label.index - start};
        }
    }
    return value_of_data(list);
}

Value generate_range(BoundCall *call) {
    double start = call_number(call, "start");
    double step = call_number(call, "step");
    Data *list = data_new_list(call->arena, call_size(call, "count", 0, LIMIT_DATA_ITEMS));
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = start + step * (double)i;
    }
    return value_of_data(list);
}

Value generate_fill(BoundCall *call) {
    size_t count = call_size(call, "count", 0, LIMIT_DATA_ITEMS);
    const Data *pattern = call_list(call, "value");
    if (!call_has_room(call, (double)count * (double)pattern->count)) {
        return UNKNOWN_VALUE;
    }
    Data *list = data_new_list(call->arena, count * pattern->count);
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = pattern->items[i % pattern->count];
    }
    return value_of_data(list);
}

Value generate_interleave(BoundCall *call) {
    const Data *first = call_list(call, "first");
    const Data *second = call_list(call, "second");
    size_t size = call_size(call, "size", 1, LIMIT_DATA_ITEMS);
    if (first->count != second->count) {
        return call_fail(call, NULL, "the two must be of one length, and have %zu and %zu numbers",
                         first->count, second->count);
    }
    if (first->count % size != 0) {
        return call_fail(call, "size", "%zu numbers do not make groups of %zu", first->count, size);
    }
    if (second->label_count > 0) {
        return call_fail(call, "second", "only the first of the two may have labels");
    }
    if (!call_has_room(call, 2 * (double)first->count)) {
        return UNKNOWN_VALUE;
    }
    Data *list = data_new_list(call->arena, 2 * first->count);
    DataPart parts[] = {{first, first->count}, {second, second->count}};
    data_rearrange(call->arena, list, first);
    list->origin.parts = arena_copy(call->arena, parts, sizeof parts);
    list->origin.part_count = COUNT_OF(parts);
    for (size_t i = 0; i < first->count; i++) {
        size_t at = i + i / size * size;
        data_take(list, at, i);
        list->items[at + size] = second->items[i];
        list->origin.from[at + size] = (uint32_t)(first->count + i);
    }
    marks_rescale(call, list, first, 2, 1);
    for (size_t i = 0; i < list->label_count; i++) {
        list->labels[i].index -= first->labels[i].index % size;
    }
    return value_of_data(list);
}

// A value with the same shape, labels and origins, and its own copy of the numbers.
static Data *copy_of(BoundCall *call, const Data *values) {
    Data *copy = arena_copy(call->arena, values, sizeof *values);
    copy->items = arena_copy(call->arena, values->items, values->count * sizeof *values->items);
    data_derive(call->arena, copy, values);
    copy->sound = NULL;
    return copy;
}

static uint64_t hash_of(double number) {
    return value_hash(0, value_of_number(number + 0.0)); // the sum turns -0 into 0
}

static const double *find_number(const HashTable *table, double number) {
    size_t cursor = 0;
    const double *found = NULL;
    do {
        found = hash_table_next(table, hash_of(number), &cursor);
    } while (found && *found != number);
    return found;
}

Value generate_replace(BoundCall *call) {
    Data *result = copy_of(call, call_list(call, "values"));
    const Data *old = call_list(call, "old");
    const Data *new = call_list(call, "new");
    if (new->count != old->count &&new->count != 1) {
        return call_fail(call, "new", "%zu numbers are to be replaced, and this has %zu",
                         old->count, new->count);
    }
    HashTable table = {0};
    for (size_t i = 0; i < old->count; i++) {
        if (!isnan(old->items[i]) && !find_number(&table, old->items[i])) {
            hash_table_add(&table, hash_of(old->items[i]), &old->items[i]);
        }
    }
    for (size_t i = 0; i < result->count; i++) {
        const double *found = find_number(&table, result->items[i]);
        if (found) {
            result->items[i] = new->items[new->count == 1 ? 0 : found - old->items];
        }
    }
    hash_table_free(&table);
    return value_of_data(result);
}

Value generate_lookup(BoundCall *call) {
    Data *result = copy_of(call, call_list(call, "values"));
    const Data *table = call_list(call, "table");
    if (table->count == 0) {
        return call_fail(call, "table", "the table is empty");
    }
    for (size_t i = 0; i < result->count; i++) {
        result->items[i] =
            table->items[call_item(call, result, i, (uint32_t)table->count - 1, "the table")];
    }
    return value_of_data(result);
}

Value generate_add(BoundCall *call) {
    Data *result = copy_of(call, call_list(call, "values"));
    double amount = call_number(call, "n");
    for (size_t i = 0; i < result->count; i++) {
        result->items[i] += amount;
    }
    return value_of_data(result);
}

static Value byte_of_each(BoundCall *call, unsigned shift) {
    Data *result = copy_of(call, call_list(call, "values"));
    for (size_t i = 0; i < result->count; i++) {
        result->items[i] = (uint32_t)number_wrap(result->items[i]) >> shift & 0xFF;
    }
    return value_of_data(result);
}

Value generate_low(BoundCall *call) {
    return byte_of_each(call, 0);
}

Value generate_high(BoundCall *call) {
    return byte_of_each(call, 8);
}

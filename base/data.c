#include "base/data.h"

Data *data_new_list(Arena *arena, size_t count) {
    Data *data = ARENA_NEW(arena, Data);
    data->shape = DATA_LIST;
    data->count = count;
    data->items = ARENA_ARRAY(arena, double, count);
    return data;
}

Data *data_of_bytes(Arena *arena, Bytes bytes) {
    Data *data = data_new_list(arena, bytes.length);
    for (size_t i = 0; i < bytes.length; i++) {
        data->items[i] = bytes.data[i];
    }
    return data;
}

const char *data_describe_item(Arena *arena, const Data *data, size_t index) {
    (void)data;
    return arena_format(arena, "item %zu", index);
}

#include "base/data.h"

#include "base/unicode.h"

Data *data_new_list(Arena *arena, size_t count) {
    Data *data = ARENA_NEW(arena, Data);
    data->shape = DATA_LIST;
    data->count = count;
    data->items = ARENA_ARRAY(arena, double, count);
    return data;
}

Data *data_new_sheet(Arena *arena, size_t width, size_t height, size_t tiles) {
    Data *data = data_new_list(arena, width * height * tiles);
    data->shape = DATA_SHEET;
    data->width = width;
    data->height = height;
    return data;
}

Data *data_new_grid(Arena *arena, size_t width, size_t height) {
    Data *data = data_new_sheet(arena, width, height, 1);
    data->shape = DATA_GRID;
    return data;
}

Data *data_of_bytes(Arena *arena, Bytes bytes) {
    Data *data = data_new_list(arena, bytes.length);
    for (size_t i = 0; i < bytes.length; i++) {
        data->items[i] = bytes.data[i];
    }
    return data;
}

void data_derive(Arena *arena, Data *data, const Data *parent) {
    DataPart *part = ARENA_NEW(arena, DataPart);
    *part = (DataPart){parent, parent->count};
    data->origin = (DataOrigin){.kind = ORIGIN_PARTS, .parts = part, .part_count = 1};
    data->palette = parent->palette;
    data->is_teletext = parent->is_teletext;
}

Data *data_view(Arena *arena, const Data *parent, size_t start, size_t count) {
    Data *view = ARENA_NEW(arena, Data);
    view->count = count;
    view->items = parent->items + start;
    data_derive(arena, view, parent);
    view->origin.offset = start;
    return view;
}

void data_rearrange(Arena *arena, Data *data, const Data *parent) {
    data_derive(arena, data, parent);
    size_t size = data->count * sizeof(uint32_t);
    data->origin.from = memset(arena_alloc(arena, size), 0xFF, size);
}

size_t data_tile_count(const Data *data) {
    if (data->shape == DATA_LIST) {
        return data->tile_count;
    }
    return data->count == 0 ? 0 : data->count / (data->width * data->height);
}

size_t data_tile_start(const Data *data, size_t tile) {
    return data->shape == DATA_LIST ? data->tile_starts[tile] + data->tile_shift
                                    : tile * data->width * data->height;
}

// The value that was read from a file or a string, with *index moved into it; or NULL.
static const Data *trace(const Data *data, size_t *index) {
    while (data && data->origin.kind == ORIGIN_PARTS) {
        const DataOrigin *origin = &data->origin;
        *index = origin->from ? origin->from[*index] : *index + origin->offset;
        size_t part = 0;
        while (part < origin->part_count && *index >= origin->parts[part].count) {
            *index -= origin->parts[part++].count;
        }
        data = part < origin->part_count ? origin->parts[part].data : NULL;
    }
    return data && data->origin.kind != ORIGIN_NONE ? data : NULL;
}

const char *data_item_path(const Data *data, size_t index) {
    const Data *source = index < data->count ? trace(data, &index) : NULL;
    return source ? source->origin.path : NULL;
}

const char *data_describe_item(Arena *arena, const Data *data, size_t index) {
    size_t at = index;
    const Data *source = index < data->count ? trace(data, &at) : NULL;
    if (!source) {
        return arena_format(arena, "item %zu", index);
    }
    const DataOrigin *origin = &source->origin;
    if (origin->kind == ORIGIN_CHARACTERS) {
        return arena_format(arena, "%s, character %zu of the text",
                            unicode_describe(arena, (uint32_t)source->items[at]), at + 1);
    }
    if (origin->kind == ORIGIN_JSON) {
        return arena_format(arena, "%s, item %zu of \"%s\"", origin->path, at, origin->query);
    }
    if (origin->kind == ORIGIN_BYTES) {
        return arena_format(arena, "%s, byte %zu", origin->path, origin->offset + at);
    }
    if (origin->places) {
        bool lines = origin->kind == ORIGIN_TEXT;
        return arena_format(arena, "%s, %s %u, %s %u", origin->path, lines ? "line" : "object",
                            (unsigned)origin->places[at].line, lines ? "column" : "field",
                            (unsigned)origin->places[at].column);
    }
    return arena_format(arena, "%s, %s x=%zu, y=%zu", origin->path,
                        origin->kind == ORIGIN_PIXELS ? "pixel" : "cell", at % source->width,
                        at / source->width);
}

#include "macros/generators/stored_data.h"

#include "base/limits.h"
#include "base/number.h"
#include "macros/generators/palette.h"

// The black and white palette is recognised by its address.
enum { NO_PALETTE, MONO_PALETTE, OWN_PALETTE };

void stored_put_number(Buffer *out, uint64_t number) {
    buffer_append(out, &number, sizeof number);
}

void stored_put_bytes(Buffer *out, Bytes bytes) {
    stored_put_number(out, bytes.length);
    buffer_append(out, bytes.data, bytes.length);
}

static Bytes take(Bytes *rest, uint64_t length) {
    if (!rest->data || length > rest->length) {
        *rest = (Bytes){0};
        return (Bytes){(const uint8_t *)"", 0};
    }
    Bytes taken = {rest->data, (size_t)length};
    *rest = (Bytes){rest->data + length, rest->length - (size_t)length};
    return taken;
}

uint64_t stored_take_number(Bytes *rest) {
    uint64_t number = 0;
    Bytes bytes = take(rest, sizeof number);
    memcpy(&number, bytes.data, bytes.length);
    return number;
}

Bytes stored_take_bytes(Bytes *rest) {
    return take(rest, stored_take_number(rest));
}

bool stored_data_is_whole(const Data *data) {
    DataOriginKind origin = data->origin.kind;
    return data->shape != DATA_SHEET && !data->bitmap &&
           (origin == ORIGIN_NONE || origin == ORIGIN_PIXELS);
}

// Most values are bytes, which take an eighth of the room.
static void put_items(const Data *data, Buffer *out) {
    size_t start = out->length;
    stored_put_number(out, data->count);
    uint8_t *bytes = buffer_extend(out, data->count);
    for (size_t i = 0; i < data->count; i++) {
        int64_t byte = 0;
        if (!number_in_range(data->items[i], 0, UINT8_MAX, &byte) ||
            (double)byte != data->items[i]) {
            out->length = start;
            stored_put_bytes(out,
                             (Bytes){(const uint8_t *)data->items, data->count * sizeof(double)});
            return;
        }
        bytes[i] = (uint8_t)byte;
    }
}

void stored_data_encode(const Data *data, Buffer *out) {
    const uint64_t numbers[] = {data->shape, data->count, data->width, data->height,
                                data->is_teletext};
    buffer_append(out, numbers, sizeof numbers);
    put_items(data, out);
    stored_put_number(out, data->label_count);
    for (size_t i = 0; i < data->label_count; i++) {
        stored_put_number(out, data->labels[i].index);
        stored_put_bytes(out, bytes_of_text(text_of(data->labels[i].name)));
    }
    size_t tiles = data->shape == DATA_LIST ? data->tile_count : 0;
    stored_put_number(out, tiles);
    for (size_t i = 0; i < tiles; i++) {
        stored_put_number(out, data_tile_start(data, i));
    }
    const Palette *palette = data->palette;
    stored_put_number(out, !palette                   ? NO_PALETTE
                           : palette == &PALETTE_MONO ? MONO_PALETTE
                                                      : OWN_PALETTE);
    if (palette && palette != &PALETTE_MONO) {
        stored_put_bytes(out, (Bytes){(const uint8_t *)palette, sizeof *palette});
    }
    bool has_path = data->origin.kind == ORIGIN_PIXELS && data->origin.path;
    stored_put_bytes(out, bytes_of_text(text_of(has_path ? data->origin.path : "")));
}

static bool take_items(Arena *arena, Bytes *rest, Data *data) {
    Bytes items = stored_take_bytes(rest);
    size_t area = data->width * data->height;
    bool has_sides =
        data->width <= LIMIT_DATA_ITEMS && data->height <= LIMIT_DATA_ITEMS && area > 0;
    bool fits_shape = data->shape == DATA_LIST || (has_sides && data->count == area);
    if (data->count > LIMIT_DATA_ITEMS || !fits_shape) {
        return false;
    }
    data->items = items.length == data->count ? data_of_bytes(arena, items)->items
                                              : arena_copy(arena, items.data, items.length);
    return items.length == data->count || items.length == data->count * sizeof(double);
}

static bool take_marks(Arena *arena, Bytes *rest, Data *data) {
    uint64_t count = stored_take_number(rest);
    data->label_count = count <= rest->length / sizeof count ? (size_t)count : 0;
    data->labels = ARENA_ARRAY(arena, DataLabel, data->label_count);
    bool valid = data->label_count == count;
    for (size_t i = 0, last = 0; i < data->label_count; last = data->labels[i++].index) {
        data->labels[i].index = (size_t)stored_take_number(rest);
        data->labels[i].name = arena_string(arena, text_of_bytes(stored_take_bytes(rest)));
        valid &= data->labels[i].index >= last && data->labels[i].index <= data->count;
    }
    count = stored_take_number(rest);
    data->tile_count = count <= rest->length / sizeof count ? (size_t)count : 0;
    data->tile_starts = ARENA_ARRAY(arena, size_t, data->tile_count);
    for (size_t i = 0, last = 0; i < data->tile_count; last = data->tile_starts[i++]) {
        data->tile_starts[i] = (size_t)stored_take_number(rest);
        valid &= data->tile_starts[i] >= last && data->tile_starts[i] <= data->count;
    }
    return valid && data->tile_count == count;
}

static bool take_palette(Arena *arena, Bytes *rest, Data *data) {
    uint64_t kind = stored_take_number(rest);
    if (kind != OWN_PALETTE) {
        data->palette = kind == MONO_PALETTE ? &PALETTE_MONO : NULL;
        return true;
    }
    Bytes bytes = stored_take_bytes(rest);
    data->palette =
        bytes.length == sizeof(Palette) ? arena_copy(arena, bytes.data, bytes.length) : NULL;
    return data->palette && data->palette->count <= PALETTE_MOST_COLOURS;
}

const Data *stored_data_decode(Arena *arena, Bytes *rest) {
    Data *data = ARENA_NEW(arena, Data);
    uint64_t shape = stored_take_number(rest);
    data->shape = shape == DATA_GRID ? DATA_GRID : DATA_LIST;
    data->count = (size_t)stored_take_number(rest);
    data->width = (size_t)stored_take_number(rest);
    data->height = (size_t)stored_take_number(rest);
    data->is_teletext = stored_take_number(rest) != 0;
    if (shape != data->shape || !take_items(arena, rest, data) || !take_marks(arena, rest, data) ||
        !take_palette(arena, rest, data)) {
        return NULL;
    }
    Bytes path = stored_take_bytes(rest);
    if (path.length > 0 && data->shape == DATA_GRID) {
        data->origin =
            (DataOrigin){ORIGIN_PIXELS, .path = arena_string(arena, text_of_bytes(path))};
    }
    return rest->data ? data : NULL;
}

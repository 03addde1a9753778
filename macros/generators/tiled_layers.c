// The tile layers of a Tiled map.
#include "base/base64.h"
#include "base/buffer.h"
#include "base/bytes.h"
#include "base/number.h"
#include "base/numerals.h"
#include "disk/gzip.h"
#include "macros/generators/families.h"
#include "macros/generators/tiled.h"

enum { CELL_BYTES = 4 };

static void add_cell(BoundCall *call, const Element *data, Text text, size_t width, Buffer *cells) {
    double number = 0;
    int64_t cell = 0;
    if (!numeral_parse(text, &number) || !number_in_range(number, 0, UINT32_MAX, &cell)) {
        size_t index = cells->length / CELL_BYTES;
        element_fail(call, data, "%s, at x=%zu, y=%zu, is not a tile's number",
                     call_quote(call, text_trim(text)), index % width, index / width);
    }
    buffer_little_endian(cells, (uint32_t)cell, CELL_BYTES);
}

static void read_csv(BoundCall *call, const Element *data, size_t width, Buffer *cells) {
    for (Text rest = data->text; rest.length > 0 && !call->failed;) {
        const char *comma = memchr(rest.chars, ',', rest.length);
        size_t length = comma ? (size_t)(comma - rest.chars) : rest.length;
        add_cell(call, data, (Text){rest.chars, length}, width, cells);
        rest = text_from(rest, comma ? length + 1 : length);
    }
}

static void read_base64(BoundCall *call, const Element *data, Buffer *out) {
    size_t taken = base64_decode(data->text, out);
    if (taken < data->text.length) {
        element_fail(call, data, "the layer's base64 is damaged at character %zu", taken + 1);
    }
}

// Stops just past the size that the layer should have.
static void inflate_cells(BoundCall *call, const Element *data, size_t size, Buffer *cells) {
    Buffer packed = *cells;
    *cells = (Buffer){0};
    if (!gzip_unpack_within(buffer_bytes(&packed), size + 1, cells)) {
        element_fail(call, data, "the layer's compressed data is damaged, or too long");
    }
    buffer_free(&packed);
}

static void read_cells(BoundCall *call, const Element *data, size_t width, size_t count,
                       Buffer *cells) {
    Text encoding = element_attribute(data, "encoding");
    Text compression = element_attribute(data, "compression");
    if (encoding.length == 0) {
        for (const Element *tile = element_child(data, "tile"); tile;
             tile = element_next_same_name(tile)) {
            Text number = element_attribute(tile, "gid");
            add_cell(call, tile, number.chars ? number : text_of("0"), width, cells);
        }
    } else if (text_is(encoding, "csv")) {
        read_csv(call, data, width, cells);
    } else if (text_is(encoding, "base64") && compression.length == 0) {
        read_base64(call, data, cells);
    } else if (text_is(encoding, "base64") &&
               (text_is(compression, "zlib") || text_is(compression, "gzip"))) {
        read_base64(call, data, cells);
        inflate_cells(call, data, count * CELL_BYTES, cells);
    } else {
        element_fail(call, data,
                     "layers stored as %s cannot be read; in Map Properties, set the Tile Layer "
                     "Format to CSV or zlib",
                     call_quote(call, compression.length > 0 ? compression : encoding));
    }
    if (cells->length != count * CELL_BYTES) {
        element_fail(call, data, "the layer should have %zu tiles, and has %zu", count,
                     cells->length / CELL_BYTES);
    }
}

static size_t side_of(BoundCall *call, const Element *layer, const char *name) {
    int64_t side = 1;
    if (!number_in_range(element_number(call, layer, name, 0), 1, LIMIT_DATA_ITEMS, &side)) {
        element_fail(call, layer, "the layer needs a %s from 1 to %d", name, LIMIT_DATA_ITEMS);
    }
    return (size_t)side;
}

static const Element *only_layer(BoundCall *call, const Element *map) {
    Text infinite = element_attribute(map, "infinite");
    if (text_is(infinite, "1") || text_is(infinite, "true")) {
        element_fail(call, map, "the map has no fixed size; in Map Properties, turn Infinite off");
    }
    const Element *layer = tiled_next_layer(call, map, "layer");
    const Element *other = layer ? tiled_next_layer(call, layer, "layer") : NULL;
    if (other && call_given(call, "layer")) {
        element_fail(call, other, "a second layer has the same name");
    } else if (other) {
        Text name = element_attribute(layer, "name");
        call_fail(call, NULL, "'%s' has several tile layers; choose one, as with layer=\"%.*s\"",
                  map->file->path, (int)name.length, name.chars ? name.chars : "");
    }
    if (layer && !element_child(layer, "data")) {
        element_fail(call, layer, "the layer has no data");
    }
    return call->failed ? NULL : layer;
}

static void fill_grid(BoundCall *call, Bytes cells, Data *grid) {
    bool asked = call_given(call, "flips");
    bool wants_flips = asked && call_switch(call, "flips");
    for (size_t i = 0; i < grid->count; i++) {
        uint32_t cell = little_endian(cells.data + i * CELL_BYTES, CELL_BYTES);
        // From the top, Tiled's bits are horizontal, vertical and diagonal.
        uint32_t flips = (cell >> 31 & 1) | (cell >> 29 & 2) | (cell >> 27 & 4);
        grid->items[i] = wants_flips ? flips : cell & TILED_NUMBER_MASK;
        if (flips != 0 && !asked && !call->site->warning) {
            call_warn(call,
                      "%s: the tile is flipped; flips=1 reads the flips, and flips=0 ignores them",
                      data_describe_item(call->arena, grid, i));
        }
    }
}

Value generate_tiled(BoundCall *call) {
    const Element *map = tiled_read_map(call);
    const Element *layer = map ? only_layer(call, map) : NULL;
    if (!layer) {
        return UNKNOWN_VALUE;
    }
    size_t width = side_of(call, layer, "width");
    size_t height = side_of(call, layer, "height");
    if (!call_has_room(call, (double)width * (double)height)) {
        return UNKNOWN_VALUE;
    }
    Buffer cells = {0};
    Data *grid = NULL;
    read_cells(call, element_child(layer, "data"), width, width * height, &cells);
    if (!call->failed) {
        grid = data_new_grid(call->arena, width, height);
        grid->origin = (DataOrigin){.kind = ORIGIN_CELLS, .path = map->file->path};
        fill_grid(call, buffer_bytes(&cells), grid);
    }
    buffer_free(&cells);
    return value_of_data(grid);
}

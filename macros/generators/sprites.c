// Masks, mirror images, shifted copies and shared tiles.
#include "base/hash.h"
#include "base/numerals.h"
#include "macros/generators/families.h"
#include "macros/generators/grids.h"
#include "macros/generators/pictures.h"

static Value mask_of_picture(BoundCall *call, double clear, double solid) {
    uint32_t key = 0;
    bool keyed = call_given(call, "key");
    if (keyed && !numeral_parse_colour(text_trim(call_string(call, "key")), &key)) {
        call_fail(call, "key", "the key for a picture is a colour; write RRGGBB in hexadecimal");
    }
    GeneratorFile file = call_file(call, "pixels");
    Picture picture;
    if (!pictures_decode(call, file, &picture)) {
        return UNKNOWN_VALUE;
    }
    Data *grid = pictures_blank_grid(call, file.path, &picture);
    bool any_clear = false;
    for (size_t i = 0; i < grid->count; i++) {
        uint32_t pixel = picture.pixels[i];
        bool is_clear = pixel_is_clear(pixel) || (keyed && (pixel & PICTURE_RGB) == key);
        grid->items[i] = is_clear ? clear : solid;
        any_clear |= is_clear;
    }
    if (!any_clear) {
        call_warn(call, "the mask is all solid: '%s' has no transparent pixel%s", file.path,
                  keyed ? ", and none of the key colour" : ", and there is no key=");
    }
    picture_free(&picture);
    return value_of_data(pictures_sample(call, grid));
}

// A rearrangement of `sheet` with tiles of another size, and `copies` of them for each of its own.
static Data *reshaped(BoundCall *call, const Data *sheet, size_t width, size_t height,
                      size_t copies) {
    size_t tiles = data_tile_count(sheet) * copies;
    if (!call_has_room(call, (double)width * (double)height * (double)tiles)) {
        return NULL;
    }
    Data *result = data_new_sheet(call->arena, width, height, tiles);
    data_rearrange(call->arena, result, sheet);
    return result;
}

// The result is a second picture beside the first, so it does not take the first one's labels.
static void label_copies(BoundCall *call, Data *result, const Data *sheet, size_t copies) {
    for (size_t tile = 0; tile < data_tile_count(result); tile++) {
        TileFacts facts = {.number = tile,
                           .column = tile % copies,
                           .row = tile / copies,
                           .path = data_item_path(sheet, data_tile_start(sheet, tile / copies))};
        marks_label_tile(call, result, tile, facts);
    }
}

Value generate_mask(BoundCall *call) {
    double clear = call_number(call, "clear");
    double solid = call_number(call, "solid");
    if (call_value(call, "pixels").kind == VALUE_STRING) {
        return mask_of_picture(call, clear, solid);
    }
    const Data *sheet = call_sheet(call, "pixels");
    if (call_given(call, "width") || call_given(call, "height")) {
        return call_fail(call, NULL, "width= and height= are for a picture named by its path");
    }
    double key = call_given(call, "key") ? call_number(call, "key") : 0;
    Data *mask = data_new_sheet(call->arena, sheet->width, sheet->height, data_tile_count(sheet));
    mask->shape = sheet->shape;
    data_derive(call->arena, mask, sheet);
    mask->palette = NULL;
    for (size_t i = 0; i < mask->count; i++) {
        mask->items[i] = sheet->items[i] == key ? clear : solid;
    }
    return value_of_data(mask);
}

typedef struct Turn {
    bool transposes; // done first
    bool mirrors_x;
    bool mirrors_y;
} Turn;

static Value turn_tiles(BoundCall *call, Turn turn) {
    const Data *sheet = call_sheet(call, "pixels");
    size_t width = turn.transposes ? sheet->height : sheet->width;
    size_t height = turn.transposes ? sheet->width : sheet->height;
    if (sheet->count == 0) {
        return value_of_data(sheet);
    }
    Data *result = reshaped(call, sheet, width, height, 1);
    if (!result) {
        return UNKNOWN_VALUE;
    }
    result->shape = sheet->shape;
    for (size_t i = 0; i < result->count; i++) {
        size_t within = i % (width * height);
        size_t x = turn.mirrors_x ? width - 1 - within % width : within % width;
        size_t y = turn.mirrors_y ? height - 1 - within / width : within / width;
        data_take(result, i, i - within + (turn.transposes ? x * height + y : y * width + x));
    }
    label_copies(call, result, sheet, 1);
    return value_of_data(result);
}

Value generate_flip(BoundCall *call) {
    size_t axes = call_choice(call, "axis", "x y xy");
    return turn_tiles(call, (Turn){.mirrors_x = axes != 1, .mirrors_y = axes != 0});
}

Value generate_rotate(BoundCall *call) {
    uint32_t turns = (uint32_t)call_integer(call, "turns", INT32_MIN, INT32_MAX) % 4;
    return turn_tiles(call, (Turn){turns % 2 == 1, turns == 1 || turns == 2, turns >= 2});
}

Value generate_shifts(BoundCall *call) {
    const Data *sheet = call_sheet(call, "pixels");
    size_t copies = call_size(call, "count", 1, LIMIT_PICTURE_SIDE);
    size_t step = call_size(call, "step", 1, LIMIT_PICTURE_SIDE);
    double fill = call_number(call, "fill");
    Data *result = reshaped(call, sheet, sheet->width + copies * step, sheet->height, copies);
    if (!result) {
        return UNKNOWN_VALUE;
    }
    for (size_t i = 0; i < result->count; i++) {
        result->items[i] = fill;
    }
    for (size_t tile = 0; tile < data_tile_count(result); tile++) {
        size_t from = data_tile_start(sheet, tile / copies);
        size_t to = data_tile_start(result, tile) + tile % copies * step;
        for (size_t y = 0; y < sheet->height; y++) {
            for (size_t x = 0; x < sheet->width; x++) {
                data_take(result, to + y * result->width + x, from++);
            }
        }
    }
    label_copies(call, result, sheet, copies);
    return value_of_data(result);
}

// The tiles of a sheet, by their contents.
typedef struct TileIndex {
    const Data *sheet;
    size_t tile_bytes;
    size_t *numbers; // the table points into these
    HashTable table;
} TileIndex;

static TileIndex index_for(BoundCall *call, const Data *sheet) {
    return (TileIndex){.sheet = sheet,
                       .tile_bytes = sheet->width * sheet->height * sizeof *sheet->items,
                       .numbers = ARENA_ARRAY(call->arena, size_t, data_tile_count(sheet))};
}

static const void *cells_of(const TileIndex *index, size_t tile) {
    return index->sheet->items + data_tile_start(index->sheet, tile);
}

static bool index_find(const TileIndex *index, const void *cells, size_t *tile) {
    uint64_t hash = hash_bytes(0, cells, index->tile_bytes);
    size_t cursor = 0;
    for (const size_t *known; (known = hash_table_next(&index->table, hash, &cursor));) {
        if (memcmp(cells_of(index, *known), cells, index->tile_bytes) == 0) {
            *tile = *known;
            return true;
        }
    }
    return false;
}

// The first tile that looks like this one, which it adds if that is itself.
static size_t index_add(TileIndex *index, size_t tile) {
    const void *cells = cells_of(index, tile);
    if (!index_find(index, cells, &tile)) {
        index->numbers[tile] = tile;
        hash_table_add(&index->table, hash_bytes(0, cells, index->tile_bytes),
                       &index->numbers[tile]);
    }
    return tile;
}

static int by_index_and_name(const void *first, const void *second) {
    const DataLabel *a = first;
    const DataLabel *b = second;
    return a->index != b->index ? (a->index > b->index ? 1 : -1) : strcmp(a->name, b->name);
}

Value generate_unique(BoundCall *call) {
    const Data *sheet = call_sheet(call, "sheet");
    Data *result = reshaped(call, sheet, sheet->width, sheet->height, 1);
    size_t size = sheet->width * sheet->height;
    if (!result || size == 0) {
        return value_of_data(result);
    }
    size_t *starts = memory_zeroed(data_tile_count(sheet), sizeof *starts);
    TileIndex index = index_for(call, sheet);
    result->count = 0;
    for (size_t tile = 0; tile < data_tile_count(sheet); tile++) {
        size_t first = index_add(&index, tile);
        starts[tile] = first == tile ? result->count : starts[first];
        for (size_t i = 0; first == tile && i < size; i++) {
            data_take(result, result->count++, tile * size + i);
        }
    }
    // A removed tile's label moves to the tile that was kept.
    marks_rescale(call, result, sheet, 1, 1);
    for (size_t i = 0; i < result->label_count; i++) {
        result->labels[i].index = starts[result->labels[i].index / size];
    }
    qsort(result->labels, result->label_count, sizeof *result->labels, by_index_and_name);
    hash_table_free(&index.table);
    free(starts);
    return value_of_data(result);
}

Value generate_tilemap(BoundCall *call) {
    const Data *grid = call_grid(call, "grid");
    const Data *sheet = call_sheet(call, "sheet");
    if (sheet->count == 0) {
        return call_fail(call, "sheet", "the sheet has no tiles");
    }
    Tiling tiling = {.grid = grid, .width = sheet->width, .height = sheet->height};
    if (!grids_measure(call, &tiling)) {
        return UNKNOWN_VALUE;
    }
    TileIndex index = index_for(call, sheet);
    for (size_t tile = 0; tile < data_tile_count(sheet); tile++) {
        (void)index_add(&index, tile);
    }
    Data *map = data_new_grid(call->arena, tiling.across, tiling.down);
    Data *piece = data_new_grid(call->arena, sheet->width, sheet->height);
    data_rearrange(call->arena, map, grid);
    data_rearrange(call->arena, piece, grid);
    map->palette = NULL;
    for (size_t i = 0; i < map->count && !call->failed; i++) {
        TileFacts facts = grids_locate(&tiling, i);
        grids_copy(piece, 0, grid, facts.x, facts.y);
        size_t tile = 0;
        if (!index_find(&index, piece->items, &tile)) {
            call_fail_item(call, piece, 0, "the tile that starts here is not in the sheet");
        }
        map->items[i] = (double)tile;
        map->origin.from[i] = piece->origin.from[0];
    }
    hash_table_free(&index.table);
    return value_of_data(map);
}

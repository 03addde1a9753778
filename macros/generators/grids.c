// Cutting and shaping grids.
#include "macros/generators/grids.h"

#include "base/number.h"
#include "macros/generators/families.h"

void grids_copy(Data *sheet, size_t tile, const Data *grid, size_t x, size_t y) {
    for (size_t row = y; row < y + sheet->height && row < grid->height; row++) {
        size_t index = data_tile_start(sheet, tile) + (row - y) * sheet->width;
        for (size_t column = x; column < x + sheet->width && column < grid->width; column++) {
            data_take(sheet, index++, row * grid->width + column);
        }
    }
}

static const char *name_of(BoundCall *call, const Data *grid) {
    const char *path = data_item_path(grid, 0);
    return path ? arena_format(call->arena, "the grid from '%s'", path) : "the grid";
}

Value generate_crop(BoundCall *call) {
    const Data *grid = call_grid(call, "grid");
    size_t x = call_size(call, "x", 0, LIMIT_DATA_ITEMS);
    size_t y = call_size(call, "y", 0, LIMIT_DATA_ITEMS);
    size_t width = call_size(call, "width", 1, LIMIT_DATA_ITEMS);
    size_t height = call_size(call, "height", 1, LIMIT_DATA_ITEMS);
    if (call->failed || x + width > grid->width || y + height > grid->height) {
        return call_fail(call, NULL,
                         "%zu by %zu at x=%zu, y=%zu goes outside %s, which is %zu by %zu", width,
                         height, x, y, name_of(call, grid), grid->width, grid->height);
    }
    Data *part = data_new_grid(call->arena, width, height);
    data_rearrange(call->arena, part, grid);
    grids_copy(part, 0, grid, x, y);
    return value_of_data(part);
}

// A gap after the last tile is allowed, but not needed.
static bool count_tiles(size_t whole, size_t tile, const Tiling *tiling, size_t *count) {
    size_t step = tile + tiling->gap;
    *count = (whole + (tiling->pads ? step - 1 : tiling->gap)) / step;
    return *count > 0 && whole <= *count * step;
}

bool grids_measure(BoundCall *call, Tiling *tiling) {
    const Data *grid = tiling->grid;
    if (!count_tiles(grid->width, tiling->width, tiling, &tiling->across) ||
        !count_tiles(grid->height, tiling->height, tiling, &tiling->down)) {
        call_fail(call, NULL,
                  "%s is %zu by %zu, which is not a whole number of %zu by %zu tiles; @crop can "
                  "trim it, or @tiles can fill it out with pad=0",
                  name_of(call, grid), grid->width, grid->height, tiling->width, tiling->height);
    }
    return !call->failed;
}

TileFacts grids_locate(const Tiling *tiling, size_t number) {
    size_t column = tiling->by_columns ? number / tiling->down : number % tiling->across;
    size_t row = tiling->by_columns ? number % tiling->down : number / tiling->across;
    return (TileFacts){.number = number,
                       .column = column,
                       .row = row,
                       .x = column * (tiling->width + tiling->gap),
                       .y = row * (tiling->height + tiling->gap),
                       .path = data_item_path(tiling->grid, 0)};
}

Value generate_tiles(BoundCall *call) {
    Tiling tiling = {.grid = call_grid(call, "grid")};
    tiling.width = call_size(call, "width", 1, LIMIT_DATA_ITEMS);
    tiling.height = call_size(call, "height", 1, LIMIT_DATA_ITEMS);
    tiling.gap = call_size(call, "gap", 0, LIMIT_PICTURE_SIDE);
    tiling.by_columns = call_choice(call, "order", "rows columns") == 1;
    tiling.pads = call_given(call, "pad");
    double padding = tiling.pads ? call_number(call, "pad") : 0;
    const Data *pick = call_given(call, "pick") ? call_list(call, "pick") : NULL;
    if (!grids_measure(call, &tiling)) {
        return UNKNOWN_VALUE;
    }
    size_t available = tiling.across * tiling.down;
    size_t count = pick ? pick->count : available;
    if (!call_has_room(call, (double)count * (double)(tiling.width * tiling.height))) {
        return UNKNOWN_VALUE;
    }
    Data *sheet = data_new_sheet(call->arena, tiling.width, tiling.height, count);
    data_rearrange(call->arena, sheet, tiling.grid);
    for (size_t i = 0; i < sheet->count; i++) {
        sheet->items[i] = padding;
    }
    for (size_t tile = 0; tile < count; tile++) {
        int64_t number = (int64_t)tile;
        if (pick && !number_in_range(pick->items[tile], 0, (int64_t)available - 1, &number)) {
            return call_fail(call, "pick", "there is no tile %.10g; the tiles are 0 to %zu",
                             pick->items[tile], available - 1);
        }
        TileFacts facts = grids_locate(&tiling, (size_t)number);
        grids_copy(sheet, tile, tiling.grid, facts.x, facts.y);
        marks_label_tile(call, sheet, tile, facts);
    }
    return value_of_data(sheet);
}

static Value part_of_list(BoundCall *call, const Data *list) {
    size_t n = call_size(call, "n", 0, list->tile_count - 1);
    size_t start = data_tile_start(list, n);
    size_t end = n + 1 < list->tile_count ? data_tile_start(list, n + 1) : list->count;
    return value_of_data(data_view(call->arena, list, start, end - start));
}

Value generate_tile(BoundCall *call) {
    Value whole = call_value(call, "sheet");
    if (whole.kind == VALUE_DATA && whole.data->shape == DATA_LIST && whole.data->tile_count > 0) {
        return part_of_list(call, whole.data);
    }
    const Data *sheet = call_sheet(call, "sheet");
    if (sheet->count == 0) {
        return call_fail(call, "sheet", "the sheet has no tiles");
    }
    size_t start = data_tile_start(sheet, call_size(call, "n", 0, data_tile_count(sheet) - 1));
    Data *grid = data_new_grid(call->arena, sheet->width, sheet->height);
    data_rearrange(call->arena, grid, sheet);
    for (size_t i = 0; i < grid->count; i++) {
        data_take(grid, i, start + i);
    }
    return value_of_data(grid);
}

Value generate_grid(BoundCall *call) {
    size_t width = call_size(call, "width", 1, LIMIT_DATA_ITEMS);
    const Data *values = call_list(call, "values");
    if (values->count % width != 0) {
        return call_fail(call, NULL, "%zu numbers do not fill rows of %zu", values->count, width);
    }
    Data *grid = data_new_grid(call->arena, width, 0);
    grid->height = values->count / width;
    grid->count = values->count;
    grid->items = values->items;
    data_derive(call->arena, grid, values);
    return value_of_data(grid);
}

Value generate_column(BoundCall *call) {
    const Data *grid = call_grid(call, "grid");
    size_t x = call_size(call, "x", 0, grid->width - 1);
    Data *list = data_new_list(call->arena, grid->height);
    data_rearrange(call->arena, list, grid);
    for (size_t y = 0; y < grid->height; y++) {
        data_take(list, y, y * grid->width + x);
    }
    return value_of_data(list);
}

#include "output/value_preview.h"

#include <math.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/number.h"
#include "macros/generators/bitmap.h"
#include "macros/generators/palette.h"
#include "macros/generators/teletext.h"
#include "output/teletext_preview.h"

enum { COMFORTABLE_SIDE = 640, COMFORTABLE_SCALE = 8, TILES_IN_ONE_ROW = 16 };

// Tiles stand in rows, with one transparent cell between them.
typedef struct Layout {
    const Data *data;
    const uint8_t *bytes; // if the data is encoded
    size_t tile_width;
    size_t tile_height;
    size_t tiles;
    size_t across;
    size_t width; // in cells
    size_t height;
} Layout;

static Layout lay_out(const Data *data) {
    const Bitmap *bitmap = data->bitmap;
    Layout layout = {.data = data,
                     .tile_width = bitmap ? bitmap->width : data->width,
                     .tile_height = bitmap ? bitmap->height : data->height,
                     .tiles = data_tile_count(data)};
    layout.across = layout.tiles < TILES_IN_ONE_ROW ? layout.tiles : TILES_IN_ONE_ROW;
    while (layout.across * layout.across < layout.tiles) {
        layout.across *= 2;
    }
    layout.width = layout.across * (layout.tile_width + 1) - 1;
    layout.height = ((layout.tiles - 1) / layout.across + 1) * (layout.tile_height + 1) - 1;
    return layout;
}

// A number that the picture's own palette lacks gets a BBC colour, or past those an arbitrary one.
static uint32_t colour_of(const Data *data, uint32_t number) {
    uint32_t colour = 0;
    if (data->palette && palette_colour(data->palette, number, &colour)) {
        return colour;
    }
    static const uint8_t white_first[] = {0, 7, 1, 2, 3, 4, 5, 6};
    if (number < COUNT_OF(white_first)) {
        return PALETTE_BBC.colours[white_first[number]];
    }
    return (uint32_t)(hash_mix(0, number) >> 16) & PICTURE_RGB;
}

static uint32_t pixel_at(const Layout *layout, size_t x, size_t y) {
    const Data *data = layout->data;
    size_t tile = y / (layout->tile_height + 1) * layout->across + x / (layout->tile_width + 1);
    x %= layout->tile_width + 1;
    y %= layout->tile_height + 1;
    if (tile >= layout->tiles || x == layout->tile_width || y == layout->tile_height) {
        return 0;
    }
    size_t start = data_tile_start(data, tile);
    uint32_t number = data->bitmap
                          ? bitmap_get(data->bitmap, layout->bytes + start, x, y)
                          : (uint32_t)number_wrap(data->items[start + y * data->width + x]);
    return PICTURE_OPAQUE | colour_of(data, number);
}

static void draw_tiles(Layout layout, Picture *picture) {
    const Data *data = layout.data;
    Buffer bytes = {0};
    for (size_t i = 0; data->bitmap && i < data->count; i++) {
        buffer_byte(&bytes, (unsigned)number_wrap(data->items[i]));
    }
    layout.bytes = bytes.data;
    for (size_t i = 0; i < picture->width * picture->height; i++) {
        picture->pixels[i] = pixel_at(&layout, i % picture->width, i / picture->width);
    }
    buffer_free(&bytes);
}

static Layout lay_out_teletext(const Data *data) {
    size_t columns = data->shape == DATA_LIST ? TELETEXT_COLUMNS : data->width;
    return (Layout){.width = columns * TELETEXT_CELL_WIDTH,
                    .height = (data->count + columns - 1) / columns * TELETEXT_CELL_HEIGHT};
}

static bool draw(const Data *data, size_t scale, double wanted_side, Buffer *out,
                 Problem *problem) {
    if (data->shape == DATA_LIST && !data->bitmap && !data->is_teletext) {
        return FAIL(problem,
                    "a preview needs a grid, a sheet, teletext or the result of @bbc or @chip8");
    }
    if (data->count == 0) {
        return FAIL(problem, "the result is empty, so there is nothing to show");
    }
    Layout layout = data->is_teletext ? lay_out_teletext(data) : lay_out(data);
    size_t width = layout.width * (data->bitmap && data->bitmap->wide_pixels ? 2 : 1);
    size_t height = layout.height * (data->bitmap && data->bitmap->tall_pixels ? 2 : 1);
    double side = fmax((double)width, (double)height);
    if (scale == 0) {
        scale = (size_t)fmax(1, fmin(COMFORTABLE_SCALE, wanted_side / side));
    }
    if (side * (double)scale > LIMIT_PICTURE_SIDE) {
        return FAIL(problem, "the preview would be %.0f pixels on a side, and the limit is %d",
                    side * (double)scale, LIMIT_PICTURE_SIDE);
    }
    Picture picture = picture_new(layout.width, layout.height);
    if (data->is_teletext) {
        teletext_draw(data, &picture);
    } else {
        draw_tiles(layout, &picture);
    }
    Picture enlarged = picture_resize(&picture, width * scale, height * scale);
    picture_encode_png(&enlarged, out);
    picture_free(&enlarged);
    picture_free(&picture);
    return true;
}

bool preview_draw(const Data *data, size_t scale, Buffer *out, Problem *problem) {
    return draw(data, scale, COMFORTABLE_SIDE, out, problem);
}

bool preview_draw_within(const Data *data, size_t side, Buffer *out, Problem *problem) {
    return draw(data, 0, (double)side, out, problem);
}

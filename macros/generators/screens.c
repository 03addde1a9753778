// Grids and sheets as the bytes that a machine shows.
#include "macros/generators/bitmap.h"
#include "macros/generators/families.h"
#include "macros/generators/marks.h"

static Value encode(BoundCall *call, const Data *sheet, Bitmap bitmap, const char *what) {
    bitmap.width = sheet->width;
    bitmap.height = sheet->height;
    size_t size = bitmap_size(&bitmap);
    size_t tiles = data_tile_count(sheet);
    if (!call_has_room(call, (double)size * (double)tiles)) {
        return UNKNOWN_VALUE;
    }
    uint8_t *bytes = arena_zeroed(call->arena, size * tiles);
    uint32_t highest = (1U << bitmap.depth) - 1;
    size_t index = 0;
    for (size_t tile = 0; tile < tiles; tile++) {
        for (size_t y = 0; y < sheet->height; y++) {
            for (size_t x = 0; x < sheet->width; x++) {
                uint32_t colour = call_item(call, sheet, index++, highest, what);
                bitmap_put(&bitmap, bytes + tile * size, x, y, colour);
            }
        }
    }
    Data *list = data_of_bytes(call->arena, (Bytes){bytes, size * tiles});
    marks_rescale(call, list, sheet, size, sheet->width * sheet->height);
    list->palette = sheet->palette;
    list->bitmap = arena_copy(call->arena, &bitmap, sizeof bitmap);
    return value_of_data(list);
}

Value generate_bbc(BoundCall *call) {
    static const Bitmap modes[] = {
        [0] = {.depth = 1, .tall_pixels = true}, [1] = {.depth = 2},
        [2] = {.depth = 4, .wide_pixels = true}, [4] = {.depth = 1},
        [5] = {.depth = 2, .wide_pixels = true},
    };
    const Data *sheet = call_sheet(call, "pixels");
    int64_t mode = call_integer(call, "mode", INT32_MIN, INT32_MAX);
    if (call->failed || mode < 0 || mode >= (int64_t)COUNT_OF(modes) || modes[mode].depth == 0) {
        return call_fail(call, "mode", "'mode' must be 0, 1, 2, 4 or 5, and is %d", (int)mode);
    }
    Bitmap bitmap = modes[mode];
    bitmap.layout = (BitmapLayout)call_choice(call, "order", "cells rows columns");
    return encode(call, sheet, bitmap,
                  arena_format(call->arena, "the colours of mode %d", (int)mode));
}

Value generate_chip8(BoundCall *call) {
    const Data *sheet = call_sheet(call, "pixels");
    unsigned planes = (unsigned)call_size(call, "planes", 1, 4);
    return encode(call, sheet, (Bitmap){.layout = BITMAP_PLANES, .depth = planes},
                  arena_format(call->arena, "the colours of planes=%u", planes));
}

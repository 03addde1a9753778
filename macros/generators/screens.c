// Grids and sheets as the bytes that a machine shows.
#include "macros/generators/bitmap.h"
#include "macros/generators/families.h"
#include "macros/generators/marks.h"
#include "macros/generators/pictures.h"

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

enum { SCREEN_LINES = 256 };

// The bitmap of a mode's whole screen.
static Bitmap screen_of_mode(BoundCall *call, int *mode) {
    static const Bitmap modes[] = {
        [0] = {.depth = 1, .width = 640, .tall_pixels = true}, [1] = {.depth = 2, .width = 320},
        [2] = {.depth = 4, .width = 160, .wide_pixels = true}, [4] = {.depth = 1, .width = 320},
        [5] = {.depth = 2, .width = 160, .wide_pixels = true},
    };
    *mode = (int)call_integer(call, "mode", INT32_MIN, INT32_MAX);
    if (call->failed || *mode < 0 || *mode >= (int)COUNT_OF(modes) || modes[*mode].depth == 0) {
        call_fail(call, "mode", "'mode' must be 0, 1, 2, 4 or 5, and is %d%s", *mode,
                  *mode == 7 ? "; @sixels makes pictures for mode 7" : "");
        return modes[0];
    }
    return modes[*mode];
}

Value generate_bbc(BoundCall *call) {
    const Data *sheet = call_sheet(call, "pixels");
    int mode = 0;
    Bitmap bitmap = screen_of_mode(call, &mode);
    bitmap.layout = (BitmapLayout)call_choice(call, "order", "cells rows columns");
    if (!call_switch(call, "oversize") &&
        (sheet->width > bitmap.width || sheet->height > SCREEN_LINES)) {
        call_warn(call,
                  "the picture is %zu by %zu, and the screen of mode %d is %zu by %d; @image can "
                  "resize it with width= and height=, and oversize=1 says that it is meant",
                  sheet->width, sheet->height, mode, bitmap.width, SCREEN_LINES);
    }
    return encode(call, sheet, bitmap, arena_format(call->arena, "the colours of mode %d", mode));
}

// Bits in a pixel, from mode= or from the result of @bbc; 0 if neither says.
static unsigned depth_for_palette(BoundCall *call) {
    Value colours = call_value(call, "colours");
    int mode = 0;
    if (call_given(call, "mode")) {
        return screen_of_mode(call, &mode).depth;
    }
    const Bitmap *bitmap = colours.kind == VALUE_DATA ? colours.data->bitmap : NULL;
    return bitmap && bitmap->layout != BITMAP_PLANES ? bitmap->depth : 0;
}

// A picture's palette may run on past the colours that it uses, as those of indexed files do.
static size_t count_colours(BoundCall *call, const Palette *palette, size_t most) {
    Value colours = call_value(call, "colours");
    size_t count = palette->numbers[palette->count - 1] + 1U;
    if (count > most && (colours.kind != VALUE_DATA || !colours.data->palette)) {
        call_fail(call, "colours", "there are %zu colours, and the mode has %zu", count, most);
    } else if (count > most && !colours.data->bitmap) {
        for (size_t i = 0; i < colours.data->count; i++) {
            (void)call_item(call, colours.data, i, (uint32_t)most - 1, "the mode's colours");
        }
    }
    return count < most ? count : most;
}

// The ULA looks up bits 7, 5, 3 and 1 of a screen byte. With fewer than four bits in a pixel, some
// of those belong to its neighbours, so each colour fills several entries.
static void write_ula_bytes(const Palette *palette, size_t count, unsigned depth, Buffer *out) {
    static const uint8_t usual_four[] = {0, 1, 3, 7};
    for (unsigned entry = 0; entry < BBC_COLOURS; entry++) {
        unsigned number = depth == 1   ? entry >> 3
                          : depth == 2 ? (entry >> 2 & 2) | (entry >> 1 & 1)
                                       : entry;
        unsigned usual = depth == 1 ? 7 * number : depth == 2 ? usual_four[number] : number;
        buffer_byte(out, entry << 4 |
                             ((number < count ? palette_bbc_colour(palette, number) : usual) ^ 7));
    }
}

Value generate_palette(BoundCall *call) {
    enum { FORMAT_VDU, FORMAT_ULA, FORMAT_NUMBERS, VDU_SET_COLOUR = 19 };
    const Palette *palette = pictures_palette(call, "colours");
    size_t format = call_choice(call, "format", "vdu ula numbers");
    unsigned depth = depth_for_palette(call);
    if (call->failed || (format == FORMAT_ULA && depth == 0)) {
        return call_fail(call, NULL, "@palette needs mode= for format=\"ula\"");
    }
    size_t count = count_colours(call, palette, depth > 0 ? 1U << depth : BBC_COLOURS);
    Buffer out = {0};
    if (format == FORMAT_ULA) {
        write_ula_bytes(palette, count, depth, &out);
    }
    for (uint8_t number = 0; number < count && format != FORMAT_ULA; number++) {
        uint8_t colour = (uint8_t)palette_bbc_colour(palette, number);
        if (format == FORMAT_VDU) {
            buffer_append(&out, (uint8_t[]){VDU_SET_COLOUR, number, colour, 0, 0, 0}, 6);
        } else {
            buffer_byte(&out, colour);
        }
    }
    Data *list = data_of_bytes(call->arena, buffer_bytes(&out));
    buffer_free(&out);
    return value_of_data(list);
}

Value generate_chip8(BoundCall *call) {
    const Data *sheet = call_sheet(call, "pixels");
    unsigned planes = (unsigned)call_size(call, "planes", 1, 4);
    return encode(call, sheet, (Bitmap){.layout = BITMAP_PLANES, .depth = planes},
                  arena_format(call->arena, "the colours of planes=%u", planes));
}

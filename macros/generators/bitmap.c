#include "macros/generators/bitmap.h"

enum { CELL_HEIGHT = 8 };

typedef struct BitAddress {
    size_t byte;
    unsigned shift;
} BitAddress;

static size_t bytes_across(const Bitmap *bitmap) {
    return (bitmap->width * (bitmap->layout == BITMAP_PLANES ? 1 : bitmap->depth) + 7) / 8;
}

size_t bitmap_size(const Bitmap *bitmap) {
    size_t lines = bitmap->height;
    if (bitmap->layout == BITMAP_CELLS) {
        lines = (lines + CELL_HEIGHT - 1) / CELL_HEIGHT * CELL_HEIGHT;
    } else if (bitmap->layout == BITMAP_PLANES) {
        lines *= bitmap->depth;
    }
    return bytes_across(bitmap) * lines;
}

static BitAddress locate(const Bitmap *bitmap, size_t x, size_t y, unsigned bit) {
    size_t across = bytes_across(bitmap);
    if (bitmap->layout == BITMAP_PLANES) {
        return (BitAddress){(bit * bitmap->height + y) * across + x / 8, 7 - (unsigned)(x % 8)};
    }
    // A BBC byte holds its pixels' top bits first, left to right, then their next bits.
    unsigned pixels = 8 / bitmap->depth;
    size_t column = x / pixels;
    unsigned shift = bit * pixels + (pixels - 1 - (unsigned)(x % pixels));
    switch (bitmap->layout) {
    case BITMAP_CELLS:
        return (BitAddress){(y / CELL_HEIGHT * across + column) * CELL_HEIGHT + y % CELL_HEIGHT,
                            shift};
    case BITMAP_COLUMNS:
        return (BitAddress){column * bitmap->height + y, shift};
    default:
        return (BitAddress){y * across + column, shift};
    }
}

void bitmap_put(const Bitmap *bitmap, uint8_t *tile, size_t x, size_t y, uint32_t colour) {
    for (unsigned bit = 0; bit < bitmap->depth; bit++) {
        BitAddress address = locate(bitmap, x, y, bit);
        tile[address.byte] |= (uint8_t)((colour >> bit & 1) << address.shift);
    }
}

uint32_t bitmap_get(const Bitmap *bitmap, const uint8_t *tile, size_t x, size_t y) {
    uint32_t colour = 0;
    for (unsigned bit = 0; bit < bitmap->depth; bit++) {
        BitAddress address = locate(bitmap, x, y, bit);
        colour |= (tile[address.byte] >> address.shift & 1U) << bit;
    }
    return colour;
}

// How the two machines keep a tile's pixels in bytes.
#ifndef ADDER_MACROS_GENERATORS_BITMAP_H
#define ADDER_MACROS_GENERATORS_BITMAP_H

#include "base/text.h"

typedef enum BitmapLayout {
    BITMAP_CELLS,   // BBC: eight lines of one byte, then the byte to the right
    BITMAP_ROWS,    // BBC: line by line
    BITMAP_COLUMNS, // BBC: byte column by byte column
    BITMAP_PLANES,  // CHIP-8: line by line for colour bit 0, then again for bit 1
} BitmapLayout;

typedef struct Bitmap {
    BitmapLayout layout;
    unsigned depth; // bits in a pixel
    size_t width;   // of one tile, in pixels
    size_t height;
    bool wide_pixels; // twice as wide as they are tall, on the screen
    bool tall_pixels;
} Bitmap;

// The bytes in one tile. Part of a byte or of a cell counts as a whole one.
size_t bitmap_size(const Bitmap *bitmap);

// `tile` must be zero at that pixel.
void bitmap_put(const Bitmap *bitmap, uint8_t *tile, size_t x, size_t y, uint32_t colour);
uint32_t bitmap_get(const Bitmap *bitmap, const uint8_t *tile, size_t x, size_t y);

#endif

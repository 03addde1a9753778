// Colours by number, and ways to give each pixel of a picture one of those numbers.
#ifndef ADDER_MACROS_GENERATORS_PALETTE_H
#define ADDER_MACROS_GENERATORS_PALETTE_H

#include "base/picture.h"

enum { PALETTE_MOST_COLOURS = 256, PALETTE_NO_MATCH = -1 };

// Several colours may share a number. Numbers rise from 0 with no gaps.
typedef struct Palette {
    size_t count;
    uint32_t colours[PALETTE_MOST_COLOURS]; // 0xRRGGBB
    uint8_t numbers[PALETTE_MOST_COLOURS];
} Palette;

extern const Palette PALETTE_MONO;
extern const Palette PALETTE_BBC;

// Colours with spaces or commas between; `A|B` gives two of them one number.
bool palette_parse(Text text, Palette *palette, Problem *problem);

// The number of the pixel's colour, or PALETTE_NO_MATCH.
int palette_find(const Palette *palette, uint32_t pixel);

// The first colour with that number. False if there is none.
bool palette_colour(const Palette *palette, uint32_t number, uint32_t *colour);

// The index in `colours` of the one that looks most like the pixel.
size_t palette_nearest(const Palette *palette, uint32_t pixel);

// A number for each pixel, by Floyd and Steinberg's error diffusion. A transparent pixel passes on
// no error, and the error is bounded. `as_octopus` drops both rules, to give Octopus 2's bytes.
void palette_dither(const Palette *palette, const Picture *picture, bool as_octopus,
                    uint8_t *numbers);

// The rule for pictures with no palette.
static inline bool pixel_is_bright(uint32_t pixel) {
    return (pixel >> 16 & 0xFF) + (pixel >> 8 & 0xFF) + (pixel & 0xFF) > 3 * 128;
}

static inline bool pixel_is_clear(uint32_t pixel) {
    return (pixel & PICTURE_OPAQUE) == 0;
}

#endif

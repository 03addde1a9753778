// Colours by number.
#ifndef ADDER_MACROS_GENERATORS_PALETTE_H
#define ADDER_MACROS_GENERATORS_PALETTE_H

#include "base/picture.h"

enum { PALETTE_MOST_COLOURS = 256, PALETTE_NO_MATCH = -1, CHANNELS = 3 };

// The BBC Micro's physical colours. From 8 on they flash, starting with the colour 8 below.
enum { BBC_COLOURS = 16 };
extern const char *const BBC_COLOUR_NAMES[8];

// Several colours may share a number. Numbers rise from 0 with no gaps.
typedef struct Palette {
    size_t count;
    uint32_t colours[PALETTE_MOST_COLOURS]; // 0xRRGGBB
    uint8_t numbers[PALETTE_MOST_COLOURS];
    uint8_t named[PALETTE_MOST_COLOURS]; // 1 more than the BBC colour that it was written as, or 0
} Palette;

extern const Palette PALETTE_MONO;
extern const Palette PALETTE_BBC;

// Colours with spaces or commas between; `A|B` gives two of them one number. `allows_bbc` admits
// the names and numbers of BBC colours.
bool palette_parse(Text text, bool allows_bbc, Palette *palette, Problem *problem);

// Gives the next number to a BBC colour. There must be room.
void palette_add_bbc(Palette *palette, unsigned colour);

// The BBC colour that shows a number: the one that it was written as, or else the nearest.
unsigned palette_bbc_colour(const Palette *palette, uint32_t number);

// The number of the pixel's colour, or PALETTE_NO_MATCH.
int palette_find(const Palette *palette, uint32_t pixel);

// The first colour with that number. False if there is none.
bool palette_colour(const Palette *palette, uint32_t number, uint32_t *colour);

// The index in `colours` of the one that looks most like the pixel.
size_t palette_nearest(const Palette *palette, uint32_t pixel);
size_t palette_nearest_to(const Palette *palette, const double *wanted); // red, green and blue

// Red is channel 0.
static inline double channel_of(uint32_t colour, size_t channel) {
    return colour >> (16 - 8 * channel) & 0xFF;
}

// The square of the distance between two colours, with each channel weighed as the eye weighs it.
static inline double colour_distance(uint32_t colour, const double *wanted) {
    double red = channel_of(colour, 0) - wanted[0];
    double green = channel_of(colour, 1) - wanted[1];
    double blue = channel_of(colour, 2) - wanted[2];
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

// The rule for pictures with no palette.
static inline bool pixel_is_bright(uint32_t pixel) {
    return (pixel >> 16 & 0xFF) + (pixel >> 8 & 0xFF) + (pixel & 0xFF) > 3 * 128;
}

static inline bool pixel_is_clear(uint32_t pixel) {
    return (pixel & PICTURE_OPAQUE) == 0;
}

#endif

// The display: two planes of 64 by 32 or 128 by 64 pixels.
#ifndef ADDER_BACKENDS_CHIP8_SCREEN_H
#define ADDER_BACKENDS_CHIP8_SCREEN_H

#include "base/text.h"

enum { CHIP8_MOST_COLUMNS = 128, CHIP8_MOST_ROWS = 64 };

typedef struct Chip8Screen {
    unsigned width;
    unsigned height;
    uint8_t pixels[CHIP8_MOST_ROWS][CHIP8_MOST_COLUMNS]; // 0 to 3: bit 0 is plane 1
} Chip8Screen;

// Clears both planes.
void chip8_screen_set_mode(Chip8Screen *screen, bool hires);
void chip8_screen_clear(Chip8Screen *screen, unsigned planes);
void chip8_screen_scroll(Chip8Screen *screen, unsigned planes, int right, int down);

// Flips the pixels of one plane where the 16 `bits` are set, the highest bit at x. What passes an
// edge wraps, or is lost if `clip` is set. True if a pixel went dark.
bool chip8_screen_flip_row(Chip8Screen *screen, unsigned plane, unsigned x, unsigned y,
                           uint16_t bits, bool clip);

// The picture as it is seen on a display turned clockwise.
typedef struct Chip8View {
    const Chip8Screen *screen;
    unsigned quarter_turns;
    unsigned width;
    unsigned height;
} Chip8View;

Chip8View chip8_view(const Chip8Screen *screen, unsigned quarter_turns);
uint8_t chip8_view_pixel(const Chip8View *view, unsigned x, unsigned y);

#endif

// The machine's screen as a file, turned as its options ask.
#ifndef ADDER_MACHINE_SCREENSHOT_H
#define ADDER_MACHINE_SCREENSHOT_H

#include "backends/chip8/simulator.h"

// The same size in both resolutions: `scale` is the side of a high-resolution pixel.
void screenshot_png(const Chip8 *machine, unsigned scale, Buffer *out);

// A line for each row, and one of . # + @ for each pixel.
void screenshot_text(const Chip8 *machine, Buffer *out);

#endif

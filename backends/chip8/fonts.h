// The hexadecimal digits that a CHIP-8 interpreter keeps below the program.
#ifndef ADDER_BACKENDS_CHIP8_FONTS_H
#define ADDER_BACKENDS_CHIP8_FONTS_H

#include "backends/chip8/options.h"

enum {
    CHIP8_SMALL_DIGIT_ROWS = 5,
    CHIP8_LARGE_DIGIT_ROWS = 10,
    CHIP8_LARGE_FONT_START = 16 * CHIP8_SMALL_DIGIT_ROWS,
    CHIP8_FONT_END = CHIP8_LARGE_FONT_START + 16 * CHIP8_LARGE_DIGIT_ROWS,
};

void chip8_load_font(Chip8Font font, uint8_t memory[CHIP8_FONT_END]);

#endif

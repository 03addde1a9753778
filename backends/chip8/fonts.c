#include "backends/chip8/fonts.h"

// One hexadecimal digit for each row, from the top. These shapes are the CHIP-8 standard.
static const uint32_t STANDARD_DIGITS[16] = {
    0xF999F, 0x26227, 0xF1F8F, 0xF1F1F, 0x99F11, 0xF8F1F, 0xF8F9F, 0xF1244,
    0xF9F9F, 0xF9F1F, 0xF9F99, 0xE9E9E, 0xF888F, 0xE999E, 0xF8F8F, 0xF8F88,
};

// For programs that space their digits for a font three pixels wide.
static const uint32_t NARROW_DIGITS[16] = {
    0xEAAAE, 0x4C44E, 0xE2E8E, 0xE262E, 0xAAE22, 0xE8E2E, 0xE8EAE, 0xE2244,
    0xEAEAE, 0xEAE2E, 0x4AEAA, 0xCACAC, 0x68886, 0xCAAAC, 0xE8C8E, 0xE8C88,
};

// Stretches four pixels to eight, so that a large digit has the shape of the small one.
static uint8_t widen(unsigned row) {
    unsigned wide = 0;
    for (unsigned bit = 0; bit < 4; bit++) {
        wide |= (row >> bit & 1) * 3 << 2 * bit;
    }
    return (uint8_t)wide;
}

void chip8_load_font(Chip8Font font, uint8_t memory[CHIP8_FONT_END]) {
    bool narrow = font == FONT_DREAM || font == FONT_ETI || font == FONT_FISH;
    const uint32_t *digits = narrow ? NARROW_DIGITS : STANDARD_DIGITS;
    for (size_t i = 0; i < CHIP8_LARGE_FONT_START; i++) {
        size_t rows_below = CHIP8_SMALL_DIGIT_ROWS - 1 - i % CHIP8_SMALL_DIGIT_ROWS;
        unsigned row = digits[i / CHIP8_SMALL_DIGIT_ROWS] >> 4 * rows_below & 0xF;
        memory[i] = (uint8_t)(row << 4);
        memset(&memory[CHIP8_LARGE_FONT_START + 2 * i], widen(row), 2);
    }
}

#include "cli/run/terminal_picture.h"

#include "base/unicode.h"

enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, FULL_BLOCK = 0x2588, BRAILLE = 0x2800 };
enum { SET_INK = 38, SET_PAPER = 48, PIXEL_VALUES = 16, NOT_SET = PIXEL_VALUES };

typedef struct Cell {
    uint32_t character;
    uint8_t ink; // pixel values
    uint8_t paper;
} Cell;

static uint8_t pixel_at(const Screen *screen, unsigned x, unsigned y) {
    return screen->pixels[y * screen->width + x];
}

// The nearest of the six levels in the 256-colour palette's cube: 0, 95, 135, 175, 215 and 255.
static unsigned cube_level(uint32_t channel) {
    return channel < 48 ? 0 : channel < 115 ? 1 : (channel - 35) / 40;
}

static void set_colour(Buffer *out, TerminalColours colours, int layer, uint32_t colour) {
    uint32_t red = colour >> 16;
    uint32_t green = colour >> 8 & 0xFF;
    uint32_t blue = colour & 0xFF;
    if (colours == COLOURS_24_BIT) {
        buffer_format(out, "\033[%d;2;%u;%u;%um", layer, red, green, blue);
    } else if (colours == COLOURS_256) {
        buffer_format(out, "\033[%d;5;%um", layer,
                      16 + 36 * cube_level(red) + 6 * cube_level(green) + cube_level(blue));
    }
}

static Cell block_cell(const Screen *screen, unsigned column, unsigned row, unsigned scale,
                       TerminalColours colours) {
    uint8_t upper = pixel_at(screen, column / scale, 2 * row / scale);
    uint8_t lower = pixel_at(screen, column / scale, (2 * row + 1) / scale);
    if (colours == COLOURS_NONE) {
        static const uint32_t SHAPES[] = {' ', UPPER_HALF, LOWER_HALF, FULL_BLOCK};
        return (Cell){SHAPES[(upper != 0) + 2 * (lower != 0)], 0, 0};
    }
    return (Cell){upper == lower ? ' ' : UPPER_HALF, upper, lower};
}

// A character has only two colours, so the two commonest of its eight pixels are taken.
static Cell braille_cell(const Screen *screen, unsigned column, unsigned row,
                         TerminalColours colours) {
    static const uint8_t DOTS[8] = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
    uint8_t dots[PIXEL_VALUES] = {0};
    uint8_t counts[PIXEL_VALUES] = {0};
    for (unsigned i = 0; i < 8; i++) {
        uint8_t value = pixel_at(screen, 2 * column + i % 2, 4 * row + i / 2);
        dots[value] |= DOTS[i];
        counts[value]++;
    }
    uint8_t paper = 0;
    for (uint8_t value = 1; value < PIXEL_VALUES && colours != COLOURS_NONE; value++) {
        paper = counts[value] > counts[paper] ? value : paper;
    }
    uint8_t ink = paper == 0;
    for (unsigned value = 1; value < PIXEL_VALUES; value++) {
        ink = value != paper && counts[value] > counts[ink] ? (uint8_t)value : ink;
    }
    return (Cell){BRAILLE + (dots[paper] ^ 0xFFU), ink, paper};
}

void terminal_picture(const Screen *screen, TerminalColours colours, unsigned columns,
                      unsigned rows, Buffer *out) {
    unsigned across = columns / screen->width;
    unsigned down = 2 * rows / screen->height;
    unsigned scale = across < down ? across : down;
    unsigned width = scale > 0 ? screen->width * scale : screen->width / 2;
    unsigned height = scale > 0 ? screen->height * scale / 2 : screen->height / 4;
    for (unsigned row = 0; row < height && row < rows; row++) {
        Cell pen = {0, NOT_SET, NOT_SET};
        for (unsigned column = 0; column < width && column < columns; column++) {
            Cell cell = scale > 0 ? block_cell(screen, column, row, scale, colours)
                                  : braille_cell(screen, column, row, colours);
            if (cell.ink != pen.ink) {
                set_colour(out, colours, SET_INK, screen->palette[cell.ink]);
            }
            if (cell.paper != pen.paper) {
                set_colour(out, colours, SET_PAPER, screen->palette[cell.paper]);
            }
            unicode_append(out, cell.character);
            pen = cell;
        }
        buffer_string(out, "\033[m\n");
    }
}

#include "output/teletext_preview.h"

#include "base/number.h"
#include "macros/generators/palette.h"
#include "macros/generators/teletext.h"
#include "output/teletext_font.h"

typedef enum Style { STYLE_TEXT, STYLE_CONTIGUOUS, STYLE_SEPARATED } Style;

typedef struct Glyph {
    unsigned code;
    Style style;
} Glyph;

// What the SAA5050 remembers along a row.
typedef struct Chip {
    unsigned ink;
    unsigned background;
    bool in_graphics;
    bool separated;
    bool tall;
    bool holds;
    bool conceals;
    Glyph held;
} Chip;

static const Glyph SPACE = {' ', STYLE_TEXT};

static void obey(Chip *chip, unsigned code) {
    unsigned colour = code % TELETEXT_GRAPHICS_COLOUR;
    if (colour > 0 && colour < PALETTE_BBC.count) {
        chip->ink = colour;
        chip->in_graphics = code != colour;
        chip->conceals = false;
    } else if (code == TELETEXT_NORMAL_HEIGHT || code == TELETEXT_DOUBLE_HEIGHT) {
        chip->tall = code == TELETEXT_DOUBLE_HEIGHT;
    } else if (code == TELETEXT_CONTIGUOUS || code == TELETEXT_SEPARATED) {
        chip->separated = code == TELETEXT_SEPARATED;
    } else if (code == TELETEXT_BLACK_BACKGROUND || code == TELETEXT_NEW_BACKGROUND) {
        chip->background = code == TELETEXT_NEW_BACKGROUND ? chip->ink : 0;
    } else if (code == TELETEXT_HOLD || code == TELETEXT_RELEASE) {
        chip->holds = code == TELETEXT_HOLD;
    } else if (code == TELETEXT_CONCEAL) {
        chip->conceals = true;
    }
}

// Takes one code, and gives what its cell shows.
static Glyph step(Chip *chip, unsigned code) {
    if (code >= ' ') {
        bool is_graphic = chip->in_graphics && (code & 0x20);
        Glyph glyph = {code, !is_graphic       ? STYLE_TEXT
                             : chip->separated ? STYLE_SEPARATED
                                               : STYLE_CONTIGUOUS};
        chip->held = is_graphic ? glyph : chip->in_graphics ? chip->held : SPACE;
        return chip->conceals ? SPACE : glyph;
    }
    Chip old = *chip;
    obey(chip, code);
    if (!old.in_graphics || !(old.holds || chip->holds) || old.tall != chip->tall) {
        chip->held = SPACE;
    }
    return old.conceals || chip->conceals ? SPACE : chip->held;
}

static bool is_lit(Glyph glyph, unsigned x, unsigned y) {
    if (glyph.style == STYLE_TEXT) {
        return y > 0 && TELETEXT_FONT[glyph.code - ' '][y - 1] >> (TELETEXT_CELL_WIDTH - 1 - x) & 1;
    }
    // The three bands of sixels are 3, 4 and 3 lines high.
    unsigned band = y < 3 ? 0 : y < 7 ? 1 : 2;
    bool is_gap = x % 3 == 0 || y == 2 || y == 6 || y == 9;
    return teletext_sixels_of_code(glyph.code) >> (2 * band + x / 3) & 1 &&
           !(is_gap && glyph.style == STYLE_SEPARATED);
}

// `is_lower` says that the row above had double height. Gives the same for the row below.
static bool draw_row(const Data *codes, size_t row, bool is_lower, Picture *picture) {
    size_t columns = picture->width / TELETEXT_CELL_WIDTH;
    Chip chip = {.ink = 7, .held = SPACE};
    bool any_tall = false;
    for (size_t column = 0; column < columns; column++) {
        size_t index = row * columns + column;
        unsigned ink = chip.ink;
        Glyph glyph =
            step(&chip, index < codes->count
                            ? (unsigned)number_wrap(codes->items[index]) % TELETEXT_TOP_BIT
                            : ' ');
        any_tall |= chip.tall;
        for (unsigned y = 0; y < TELETEXT_CELL_HEIGHT; y++) {
            uint32_t *pixels = picture->pixels + (row * TELETEXT_CELL_HEIGHT + y) * picture->width +
                               column * TELETEXT_CELL_WIDTH;
            unsigned line = chip.tall ? (y + (is_lower ? TELETEXT_CELL_HEIGHT : 0)) / 2 : y;
            for (unsigned x = 0; x < TELETEXT_CELL_WIDTH; x++) {
                bool lit = (chip.tall || !is_lower) && is_lit(glyph, x, line);
                pixels[x] = PICTURE_OPAQUE | PALETTE_BBC.colours[lit ? ink : chip.background];
            }
        }
    }
    return any_tall && !is_lower;
}

void teletext_draw(const Data *codes, Picture *picture) {
    bool is_lower = false;
    for (size_t row = 0; row < picture->height / TELETEXT_CELL_HEIGHT; row++) {
        is_lower = draw_row(codes, row, is_lower, picture);
    }
}

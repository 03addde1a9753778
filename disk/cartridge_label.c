#include "disk/cartridge_label.h"

#include "base/unicode.h"

// The game's own four colours come first.
typedef enum Ink { INK_BEHIND = 4, INK_CASE, INK_LIGHT, INK_SHADE, INK_PAPER, INK_GOLD } Ink;

static const uint32_t INKS[] = {0x10140F, 0x3D5A3A, 0x6C8F5E, 0x22331F, 0xF2EBD3, 0xD9A93C};

enum { WINDOW_LEFT = 16, WINDOW_TOP = 30, TITLE_MIDDLE = 20, LETTER_PITCH = 4, LETTER_ROWS = 5 };
enum { LONGEST_TITLE = CARTRIDGE_WINDOW_WIDTH / LETTER_PITCH };

// Three pixels by five: one octal digit for each row, from the top.
static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _-.,:!'&+/()?";
static const uint16_t SHAPES[sizeof LETTERS - 1] = {
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
    055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222,
    055557, 055552, 055775, 055255, 055222, 071247, 075557, 026227, 061247, 061216,
    055711, 074616, 034757, 071222, 075757, 075716, 000000, 000000, 000700, 000002,
    000024, 002020, 022202, 022000, 025253, 002720, 011244, 012221, 042224, 061202,
};

static void fill(CartridgeArt *art, size_t left, size_t top, size_t width, size_t height, Ink ink) {
    for (size_t y = top; y < top + height; y++) {
        memset(&art->pixels[y][left], (int)ink, width);
    }
}

static void draw_case(CartridgeArt *art) {
    fill(art, 0, 0, CARTRIDGE_WIDTH, CARTRIDGE_HEIGHT, INK_BEHIND);
    fill(art, 32, 116, 96, 10, INK_SHADE);
    for (size_t contact = 0; contact < 15; contact++) {
        fill(art, 36 + 6 * contact, 118, 4, 8, INK_GOLD);
    }
    fill(art, 5, 3, 150, 114, INK_SHADE);
    fill(art, 3, 5, 154, 110, INK_SHADE);
    fill(art, 5, 3, 149, 111, INK_LIGHT);
    fill(art, 3, 5, 2, 108, INK_LIGHT);
    fill(art, 5, 5, 150, 110, INK_CASE);
    fill(art, 11, 10, 138, 89, INK_SHADE);
    fill(art, 12, 11, 136, 87, INK_PAPER);
    // The zigzag on an adder's back.
    for (size_t x = 12; x < 148; x++) {
        size_t phase = x % 10;
        fill(art, x, 102 + (phase < 5 ? phase : 10 - phase), 1, 4, INK_SHADE);
        fill(art, x, 106 + (phase < 5 ? phase : 10 - phase), 1, 1, INK_LIGHT);
    }
}

static void draw_title(CartridgeArt *art, Text title) {
    uint16_t shapes[LONGEST_TITLE];
    size_t count = 0;
    while (title.length > 0 && count < LONGEST_TITLE) {
        uint32_t code = unicode_next(&title);
        const char *letter =
            code > 0 && code < 0x80 ? strchr(LETTERS, ascii_upper((int)code)) : NULL;
        shapes[count++] = SHAPES[letter ? (size_t)(letter - LETTERS) : COUNT_OF(SHAPES) - 1];
    }
    size_t size = count <= LONGEST_TITLE / 2 ? 2 : 1;
    size_t left = (CARTRIDGE_WIDTH + size - count * LETTER_PITCH * size) / 2;
    size_t top = TITLE_MIDDLE - LETTER_ROWS * size / 2;
    for (size_t i = 0; i < count; i++) {
        for (size_t dot = 0; dot < 3 * LETTER_ROWS; dot++) {
            if (shapes[i] >> (3 * LETTER_ROWS - 1 - dot) & 1) {
                fill(art, left + (i * LETTER_PITCH + dot % 3) * size, top + dot / 3 * size, size,
                     size, INK_SHADE);
            }
        }
    }
}

void cartridge_draw(const CartridgeLabel *label, CartridgeArt *art) {
    memset(art->palette, 0, sizeof art->palette);
    memcpy(art->palette, label->palette, sizeof label->palette);
    memcpy(art->palette + INK_BEHIND, INKS, sizeof INKS);
    draw_case(art);
    draw_title(art, label->title);
    fill(art, WINDOW_LEFT - 1, WINDOW_TOP - 1, CARTRIDGE_WINDOW_WIDTH + 2,
         CARTRIDGE_WINDOW_HEIGHT + 2, INK_SHADE);
    for (size_t y = 0; y < CARTRIDGE_WINDOW_HEIGHT; y++) {
        memcpy(&art->pixels[WINDOW_TOP + y][WINDOW_LEFT], label->window[y], CARTRIDGE_WINDOW_WIDTH);
    }
}

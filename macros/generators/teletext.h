// The codes of a MODE 7 screen, and how the BBC Micro's SAA5050 chip shows them.
#ifndef ADDER_MACROS_GENERATORS_TELETEXT_H
#define ADDER_MACROS_GENERATORS_TELETEXT_H

#include "macros/generators/call.h"

enum { TELETEXT_COLUMNS = 40, TELETEXT_ROWS = 25 };

// The chip ignores bit 7. Results have it set in control codes, as OSWRCH needs.
enum {
    TELETEXT_TEXT_COLOUR = 0x00, // plus a colour from 1 to 7
    TELETEXT_NORMAL_HEIGHT = 0x0C,
    TELETEXT_DOUBLE_HEIGHT = 0x0D,
    TELETEXT_GRAPHICS_COLOUR = 0x10, // likewise
    TELETEXT_CONCEAL = 0x18,
    TELETEXT_CONTIGUOUS = 0x19,
    TELETEXT_SEPARATED = 0x1A,
    TELETEXT_BLACK_BACKGROUND = 0x1C,
    TELETEXT_NEW_BACKGROUND = 0x1D,
    TELETEXT_HOLD = 0x1E,
    TELETEXT_RELEASE = 0x1F,
    TELETEXT_TOP_BIT = 0x80,
};

// A graphics character has six blocks, or sixels. Bit 0 is the top left, bit 1 the top right, and
// so on down.
static inline unsigned teletext_code_of_sixels(unsigned sixels) {
    return 0x20 | (sixels & 0x1F) | (sixels & 0x20) << 1;
}

static inline unsigned teletext_sixels_of_code(unsigned code) {
    return (code & 0x1F) | (code & 0x40) >> 1;
}

// The screen code that shows a character. False if MODE 7 has no such character.
bool teletext_code_of(uint32_t character, unsigned *code);

// A grid of spaces.
Data *teletext_new_grid(BoundCall *call, size_t width, size_t height);

// On the BBC Micro, a row of double height needs its codes again in the row below. This copies them
// there unless that row has double height itself, or is not blank and `overwrites` is false.
void teletext_repeat_tall_rows(Data *grid, bool overwrites);

// Sets bit 7 of the control codes and, with vdu=1, of the codes that OSWRCH would change.
Value teletext_finish(BoundCall *call, Data *data);

#endif

#include "machine/bbc/teletext.h"

#include "base/unicode.h"

enum { FIRST_GRAPHICS_COLOUR = 0x11, GRAPHICS_BIT = 0x20, FIRST_SEXTANT = 0x1FB00 };

// The operating system swaps these three on their way to the screen.
static uint32_t character_of(unsigned code) {
    return code == '#'    ? UNICODE_POUND
           : code == '_'  ? '#'
           : code == '`'  ? '_'
           : code == 0x7F ? 0x25A0
                          : code;
}

// Unicode's sextants leave out the four patterns that it already had.
static uint32_t sextant_of(unsigned code) {
    enum { LEFT_HALF = 21, RIGHT_HALF = 42, FULL = 63 };
    unsigned bits = (code & 0x1F) | (code & 0x40) >> 1;
    switch (bits) {
    case 0:
        return ' ';
    case LEFT_HALF:
        return 0x258C;
    case RIGHT_HALF:
        return 0x2590;
    case FULL:
        return 0x2588;
    default:
        return FIRST_SEXTANT + bits - 1 - (bits > LEFT_HALF) - (bits > RIGHT_HALF);
    }
}

void teletext_screen_text(Bytes cells, size_t columns, Buffer *out) {
    for (size_t start = 0; columns > 0 && start + columns <= cells.length; start += columns) {
        bool graphics = false;
        size_t kept = out->length;
        for (size_t i = start; i < start + columns; i++) {
            unsigned code = cells.data[i] & 0x7FU;
            if (code < ' ' && (code & 0x0F) >= 1 && (code & 0x0F) <= 7) {
                graphics = code >= FIRST_GRAPHICS_COLOUR;
            }
            uint32_t shown = code < ' '                        ? ' '
                             : graphics && code & GRAPHICS_BIT ? sextant_of(code)
                                                               : character_of(code);
            unicode_append(out, shown);
            kept = shown == ' ' ? kept : out->length;
        }
        out->length = kept;
        buffer_byte(out, '\n');
    }
}

// Letters for previews of MODE 7. They are adder's own, and not those of the SAA5050.
#ifndef ADDER_OUTPUT_TELETEXT_FONT_H
#define ADDER_OUTPUT_TELETEXT_FONT_H

#include <stdint.h>

enum { TELETEXT_GLYPHS = 96, TELETEXT_GLYPH_HEIGHT = 9 };

// From code 32 on. Each row has five pixels, and bit 0 is the rightmost.
extern const uint8_t TELETEXT_FONT[TELETEXT_GLYPHS][TELETEXT_GLYPH_HEIGHT];

#endif

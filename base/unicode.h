// Text as people save it, turned into UTF-8, and UTF-8 made safe to show.
#ifndef ADDER_BASE_UNICODE_H
#define ADDER_BASE_UNICODE_H

#include "base/arena.h"
#include "base/buffer.h"

enum { UNICODE_POUND = 0xA3, BBC_POUND = 0x60 };

// A text file as UTF-8: reads UTF-16 and UTF-32, takes stray high bytes as Windows Latin-1, and
// drops a byte order mark and a DOS end-of-file byte. Line ends stay. Borrows `bytes` if it can.
Text unicode_decode(Arena *arena, Bytes bytes);

// Whether it is UTF-16 or UTF-32.
bool unicode_is_wide(Bytes bytes);

static inline bool unicode_starts_character(char byte) {
    return ((uint8_t)byte & 0xC0) != 0x80;
}

// Takes one character off the front of `rest`, which must not be empty.
// A byte that starts no valid sequence stands for itself.
uint32_t unicode_next(Text *rest);

// The same, but the pound sign gets the BBC Micro's code.
static inline uint32_t unicode_next_for_bbc(Text *rest) {
    uint32_t code = unicode_next(rest);
    return code == UNICODE_POUND ? BBC_POUND : code;
}

size_t unicode_length(Text text);

// The first `most` characters.
Text unicode_prefix(Text text, size_t most);
void unicode_append(Buffer *buffer, uint32_t code);

// Such as "'%'", "a no-break space (U+00A0)" or "a NUL byte".
const char *unicode_describe(Arena *arena, uint32_t code);

// Whether a character is invisible, or is the kind of punctuation that web pages substitute.
bool unicode_is_pasted(uint32_t code);

// Copies text with each control code replaced by one visible character.
void unicode_append_printable(Buffer *buffer, Text text);

// Printable text that is safe in HTML or XML, between tags or in an attribute.
void unicode_append_markup(Buffer *buffer, Text text);

#endif

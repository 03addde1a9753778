// Text between the host and the BBC Micro, which ends lines with CR, has the pound sign where ASCII
// has the grave accent, and uses high bytes for teletext codes and user-defined characters.
#ifndef ADDER_DISK_ACORN_TEXT_H
#define ADDER_DISK_ACORN_TEXT_H

#include "base/buffer.h"
#include "base/problem.h"

typedef enum HostEncoding {
    ENCODING_BYTES,  // ASCII, or high bytes that are not UTF-8
    ENCODING_UTF8,   // has high bytes, all valid as UTF-8; they could still be Acorn's own codes
    ENCODING_MARKED, // starts with a byte order mark, or is UTF-16
} HostEncoding;

HostEncoding acorn_text_encoding(Bytes file);

// A character that was met in the host's text. Line 0 means that there was none.
typedef struct TextFinding {
    uint32_t code;
    size_t line;
} TextFinding;

// The first character beyond ASCII in a file that is not ENCODING_BYTES. For a marked file that
// has no other, it is the byte order mark.
TextFinding acorn_text_first_unicode(Arena *arena, Bytes file);

// Appends one character as the BBC Micro has it; typographic quotes, dashes and spaces become plain
// ones. False if it has no such character: Latin-1 is then appended as one byte, the rest as UTF-8.
bool acorn_text_append(Buffer *acorn, uint32_t code);

// Converts UTF-8 text and its line ends. Fails at a character that cannot be one byte, and sets
// `*warning` for one that is kept as Latin-1. Both messages start with a line number and a colon.
bool acorn_text_convert(Arena *arena, Text host, Buffer *acorn, const char **warning,
                        Problem *problem);

// For names, titles and sidecars: converts each character if the text is Unicode.
Text acorn_characters(Arena *arena, Bytes host);
const char *acorn_name_from_host(Arena *arena, const char *name);

// Gives UTF-8 with LF line ends. High bytes are taken for Latin-1, so that none is lost.
void acorn_text_to_host(Bytes acorn, Buffer *host);

#endif

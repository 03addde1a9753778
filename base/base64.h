// Bytes as text, for JSON and for data: URIs.
#ifndef ADDER_BASE_BASE64_H
#define ADDER_BASE_BASE64_H

#include "base/buffer.h"

// As RFC 4648 has it, with padding and no line breaks.
void base64_append(Buffer *out, Bytes bytes);

// Appends the bytes that the text stands for, passing over blanks. Gives how many characters it
// took, which is all of them unless one is no digit.
size_t base64_decode(Text text, Buffer *out);

// 0 to 63, or -1 if `c` is not a digit. The last two differ from one use to another.
static inline int base64_digit(char c, const char *last_two) {
    if (ascii_is_letter(c)) {
        return c < 'a' ? c - 'A' : c - 'a' + 26;
    }
    return ascii_is_digit(c) ? c - '0' + 52 : c == last_two[0] ? 62 : c == last_two[1] ? 63 : -1;
}

#endif

// The digits of base64, whose last two differ from one use to another.
#ifndef ADDER_MACROS_GENERATORS_BASE64_H
#define ADDER_MACROS_GENERATORS_BASE64_H

#include "base/text.h"

// 0 to 63, or -1 if `c` is not a digit.
static inline int base64_digit(char c, const char *last_two) {
    if (ascii_is_letter(c)) {
        return c < 'a' ? c - 'A' : c - 'a' + 26;
    }
    return ascii_is_digit(c) ? c - '0' + 52 : c == last_two[0] ? 62 : c == last_two[1] ? 63 : -1;
}

#endif

#include "macros/generators/numerals.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum { LONGEST_NUMERAL = 63 };

static bool parse_digits(Text digits, int base, double *number) {
    *number = 0;
    for (size_t i = 0; i < digits.length; i++) {
        int digit = ascii_hex_value(digits.chars[i]);
        if (digit < 0 || digit >= base) {
            return false;
        }
        *number = *number * base + digit;
    }
    return digits.length > 0;
}

static bool parse_unsigned(Text text, char point, double *number) {
    static const struct {
        const char *prefix;
        int base;
    } radixes[] = {{"&", 16}, {"$", 16}, {"0x", 16}, {"0X", 16}, {"%", 2}, {"0b", 2}};
    if (parse_digits(text, 10, number)) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(radixes); i++) {
        if (text_starts_with(text, radixes[i].prefix)) {
            return parse_digits(text_from(text, strlen(radixes[i].prefix)), radixes[i].base,
                                number);
        }
    }
    char copy[LONGEST_NUMERAL + 1] = {0};
    for (size_t i = 0; i < text.length; i++) {
        copy[i] = (char)(text.chars[i] == point ? '.' : text.chars[i]);
    }
    if (!ascii_is_digit(copy[0]) && copy[0] != '.') {
        return false;
    }
    char *end = NULL;
    *number = strtod(copy, &end);
    return end == copy + text.length && isfinite(*number);
}

static bool parse(Text text, char point, double *number) {
    text = text_trim(text);
    bool negative = text_starts_with(text, "-");
    text = text_from(text, negative || text_starts_with(text, "+") ? 1 : 0);
    if (text.length > LONGEST_NUMERAL || !parse_unsigned(text, point, number)) {
        return false;
    }
    *number = negative ? 0 - *number : *number;
    return true;
}

bool numeral_parse(Text text, double *number) {
    return parse(text, '.', number);
}

bool numeral_parse_continental(Text text, double *number) {
    return parse(text, ',', number);
}

#include "base/numerals.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"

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

bool numeral_parse_option(const char *text, double *number) {
    char plain[LONGEST_NUMERAL + 1];
    size_t length = 0;
    for (const char *at = text; *at && length < sizeof plain; at++) {
        if (*at != '_' || at == text || ascii_hex_value(at[-1]) < 0 || ascii_hex_value(at[1]) < 0) {
            plain[length++] = *at;
        }
    }
    return length < sizeof plain && numeral_parse((Text){plain, length}, number);
}

bool numeral_parse_whole(const char *text, int64_t low, int64_t high, int64_t *whole,
                         Problem *problem) {
    double number = 0;
    return (numeral_parse_option(text, &number) && number_in_range(number, low, high, whole) &&
            number == (double)*whole) ||
           FAIL(problem, "'%s' is not a whole number from %lld to %lld", text, (long long)low,
                (long long)high);
}

bool numeral_parse_digits(Text digits, int base, uint32_t *number) {
    double value = 0;
    if (!parse_digits(digits, base, &value) || value > UINT32_MAX) {
        return false;
    }
    *number = (uint32_t)number_wrap(value);
    return true;
}

bool numeral_parse_colour(Text text, uint32_t *colour) {
    text = text_from(text, text_starts_with(text, "#") ? 1 : 0);
    if (text.length == 3) {
        const char *c = text.chars;
        char doubled[] = {c[0], c[0], c[1], c[1], c[2], c[2]};
        return numeral_parse_digits((Text){doubled, sizeof doubled}, 16, colour);
    }
    return text.length == 6 && numeral_parse_digits(text, 16, colour);
}

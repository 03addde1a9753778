// Borrowed runs of characters and of bytes. Neither owns its memory or promises a final NUL.
#ifndef ADDER_BASE_TEXT_H
#define ADDER_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Text {
    const char *chars;
    size_t length;
} Text;

typedef struct Bytes {
    const uint8_t *data;
    size_t length;
} Bytes;

// The arguments for a "%.*s" conversion.
#define TEXT_ARGS(text) (int)(text).length, (text).chars

static inline Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

static inline Text text_of_bytes(Bytes bytes) {
    return (Text){(const char *)bytes.data, bytes.length};
}

static inline Bytes bytes_of_text(Text text) {
    return (Bytes){(const uint8_t *)text.chars, text.length};
}

static inline Text text_from(Text text, size_t start) {
    return (Text){text.chars + start, text.length - start};
}

static inline bool text_equal(Text a, Text b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.chars, b.chars, a.length) == 0);
}

static inline bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

// These ignore the locale, unlike <ctype.h>, and take any char value.
static inline bool ascii_is_digit(int c) {
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_letter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool ascii_is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char ascii_upper(int c) {
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

static inline char ascii_lower(int c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

// For each byte: one more than its value as a digit in base 36, where '_' follows 'Z'; or else 0.
// Tests of ranges would be mispredicted wherever letters and digits mix.
extern const uint8_t ASCII_DIGIT_RANKS[UINT8_MAX + 1];

// A letter, a digit or '_'.
static inline bool ascii_is_word(char c) {
    return ASCII_DIGIT_RANKS[(uint8_t)c] != 0;
}

// Above 15 if `c` is not a hexadecimal digit.
static inline unsigned ascii_digit_value(char c) {
    return ASCII_DIGIT_RANKS[(uint8_t)c] - 1U;
}

// 0 to 15, or -1 if `c` is not a hexadecimal digit.
static inline int ascii_hex_value(char c) {
    return ascii_digit_value(c) < 16 ? (int)ascii_digit_value(c) : -1;
}

bool text_equal_nocase(Text a, Text b);
bool text_starts_with(Text text, const char *prefix);
bool text_ends_with_nocase(Text text, const char *suffix);
Text text_trim(Text text);
Text text_trim_end(Text text);

// Takes one line, ended by LF, CRLF or CR, off the front of `rest`. False when none is left.
bool text_next_line(Text *rest, Text *line);

// Takes everything before the first of the characters in `stops` off the front of `rest`.
Text text_take_until(Text *rest, const char *stops);

// Takes one run of non-blank characters off the front of `rest`. False when none is left.
bool text_next_word(Text *rest, Text *word);

#endif

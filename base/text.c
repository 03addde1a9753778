#include "base/text.h"

// clang-format off
#define LETTER_RANKS 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, \
                     24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36
const uint8_t ASCII_DIGIT_RANKS[UINT8_MAX + 1] = {
    ['0'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
    ['A'] = LETTER_RANKS,
    ['_'] = 37,
    ['a'] = LETTER_RANKS,
};
// clang-format on

bool text_equal_nocase(Text a, Text b) {
    if (a.length != b.length) {
        return false;
    }
    for (size_t i = 0; i < a.length; i++) {
        if (ascii_upper(a.chars[i]) != ascii_upper(b.chars[i])) {
            return false;
        }
    }
    return true;
}

bool text_starts_with(Text text, const char *prefix) {
    size_t length = strlen(prefix);
    return text.length >= length && text_is((Text){text.chars, length}, prefix);
}

bool text_ends_with_nocase(Text text, const char *suffix) {
    size_t length = strlen(suffix);
    return text.length >= length &&
           text_equal_nocase(text_from(text, text.length - length), text_of(suffix));
}

static Text skip_spaces(Text text) {
    while (text.length > 0 && ascii_is_space(text.chars[0])) {
        text = text_from(text, 1);
    }
    return text;
}

Text text_trim_end(Text text) {
    while (text.length > 0 && ascii_is_space(text.chars[text.length - 1])) {
        text.length--;
    }
    return text;
}

Text text_trim(Text text) {
    while (text.length > 0 && ascii_is_space(text.chars[0])) {
        text = text_from(text, 1);
    }
    return text_trim_end(text);
}

bool text_next_line(Text *rest, Text *line) {
    if (rest->length == 0) {
        return false;
    }
    size_t end = 0;
    while (end < rest->length && rest->chars[end] != '\n' && rest->chars[end] != '\r') {
        end++;
    }
    *line = (Text){rest->chars, end};
    if (end < rest->length) {
        bool pair =
            rest->chars[end] == '\r' && end + 1 < rest->length && rest->chars[end + 1] == '\n';
        end += pair ? 2 : 1;
    }
    *rest = text_from(*rest, end);
    return true;
}

bool text_next_word(Text *rest, Text *word) {
    *rest = skip_spaces(*rest);
    if (rest->length == 0) {
        return false;
    }
    size_t end = 0;
    while (end < rest->length && !ascii_is_space(rest->chars[end])) {
        end++;
    }
    *word = (Text){rest->chars, end};
    *rest = text_from(*rest, end);
    return true;
}

Text text_take_until(Text *rest, const char *stops) {
    Text part = {rest->chars, 0};
    while (part.length < rest->length &&
           !(part.chars[part.length] && strchr(stops, part.chars[part.length]))) {
        part.length++;
    }
    *rest = text_from(*rest, part.length);
    return part;
}

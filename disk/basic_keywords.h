// The keywords of BBC BASIC II, shared by the tokeniser and the lister.
#ifndef ADDER_DISK_BASIC_KEYWORDS_H
#define ADDER_DISK_BASIC_KEYWORDS_H

#include "base/text.h"

enum {
    BASIC_LINE_START = 0x0D,
    BASIC_LINE_HEADER = 4, // the start byte, the number (high byte first) and the length
    BASIC_END = 0xFF,      // in place of a line number
    BASIC_LINE_REFERENCE = 0x8D,
    BASIC_ASSIGNED = 0x40, // added to the token of PAGE and its kind when they start a statement
};

typedef enum KeywordTrait {
    KEYWORD_WHOLE_WORD = 1,    // not a keyword when a name carries on after it
    KEYWORD_OPERANDS = 2,      // what follows is the middle of a statement
    KEYWORD_STATEMENT = 4,     // what follows is the start of one
    KEYWORD_NAME = 8,          // a name follows, and holds no keywords
    KEYWORD_LINE_NUMBERS = 16, // numbers that follow refer to lines
    KEYWORD_REST_OF_LINE = 32, // is plain text
    KEYWORD_PSEUDO_VARIABLE = 64,
} KeywordTrait;

typedef struct BasicKeyword {
    const char *name;
    uint8_t token;
    uint8_t traits;
} BasicKeyword;

// The keyword that `text` starts with, in full or cut short by a dot, or NULL.
const BasicKeyword *basic_match_keyword(Text text, size_t *length);

// NULL if the byte is no keyword's token.
const BasicKeyword *basic_keyword_of_token(unsigned token);

// The grave accent is the BBC's pound sign, which names may hold.
static inline bool basic_is_name_character(int c) {
    return ascii_is_letter(c) || ascii_is_digit(c) || c == '_' || c == '`';
}

#endif

// Splits text into words without parsing it. This is for text that no grammar has accepted: a
// statement that is half typed, the body of a macro that is never called, an arm that Octopus
// leaves out. Nothing that is assembled depends on it.
#ifndef ADDER_ASM_INDEX_WORDS_H
#define ADDER_ASM_INDEX_WORDS_H

#include "asm/assemble.h"

typedef enum LexemeKind {
    LEXEME_NAME, // or a keyword; in Octo, an operator too
    LEXEME_NUMBER,
    LEXEME_STRING, // with its quotes, of which the second may be missing
    LEXEME_COMMENT,
    LEXEME_AT_NAME, // with its '@'
    LEXEME_KEY,     // in a call, without its '='
    LEXEME_SIGN,    // any other one character
} LexemeKind;

typedef struct Lexeme {
    LexemeKind kind;
    Text text;
} Lexeme;

// Set the first two fields, and leave the rest zero.
typedef struct Words {
    Syntax syntax;
    Text rest;
    unsigned call_depth; // 0 outside any call; else one more than the brackets that are open
    bool starts_argument;
} Words;

// False at the end of the text.
bool words_next(Words *words, Lexeme *lexeme);

static inline bool lexeme_is_sign(Lexeme lexeme, char sign) {
    return lexeme.kind == LEXEME_SIGN && lexeme.text.chars[0] == sign;
}

#endif

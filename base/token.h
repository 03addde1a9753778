// A token as a macro stores it: scanned, but not yet given a meaning.
#ifndef ADDER_BASE_TOKEN_H
#define ADDER_BASE_TOKEN_H

#include "base/names.h"
#include "base/source.h"

typedef enum TokenKind {
    LEXED_END,
    LEXED_NUMBER,
    LEXED_WORD,
    LEXED_FAULT, // `name` holds the message

    LEXED_DEFINITION, // @def name(
    LEXED_WHOLE_CALL, // `call` holds the tokens of an @ call that is a macro's argument

    // Only within an @ call.
    LEXED_GENERATOR, // @name(
    LEXED_KEY,       // name=
    LEXED_STRING,    // which, unlike a quoted word, is never taken for a macro's parameter
    LEXED_COMMA,
    LEXED_CLOSE,
} TokenKind;

typedef struct Token {
    uint8_t kind; // a TokenKind
    bool quoted : 1;
    bool starts_line : 1;
    uint16_t parameter; // in a macro's body: the one that it names, from 1
    uint32_t expansion; // the macro call that produced it, from 1
    Span span;          // where it was written
    Span site;          // where it acts: for an argument, the parameter that it replaced
    union {
        double number;
        Name *name;
        const struct MacroBody *call;
    };
} Token;

#endif

// A line of help for each built-in word.
#ifndef ADDER_EDITOR_LSP_REFERENCE_H
#define ADDER_EDITOR_LSP_REFERENCE_H

#include "asm/assemble.h"

typedef enum WordRole { ROLE_OF_MNEMONIC, ROLE_OF_STATEMENT, ROLE_OF_OPERAND } WordRole;

typedef struct WordHelp {
    const char *word;
    WordRole role;
    const char *operands; // NULL for a BeebAsm directive, whose own table has them
    const char *summary;
    const char *flags; // those that a 6502 instruction changes
} WordHelp;

// Ends with a NULL word.
const WordHelp *reference_words(Syntax syntax);

// NULL if there is none.
const WordHelp *reference_find(Syntax syntax, Text word);

// The word with its operands, such as "SKIP count" or "LO(value)".
const char *reference_usage(Arena *arena, Syntax syntax, const WordHelp *help);

// What follows an '@'.
typedef struct CallHelp {
    const char *name;
    const char *signature; // NULL if it takes no brackets
    const char *summary;
    bool is_statement;
} CallHelp;

// Steps through them all, from *cursor = 0.
bool reference_next_call(Syntax syntax, size_t *cursor, CallHelp *help);

// @if is both a statement and a value, so this prefers one.
bool reference_find_call(Syntax syntax, Text name, bool as_statement, CallHelp *help);

#endif

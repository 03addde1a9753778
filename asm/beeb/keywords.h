// BeebAsm's directives and functions. All match in any letter case.
#ifndef ADDER_ASM_BEEB_KEYWORDS_H
#define ADDER_ASM_BEEB_KEYWORDS_H

#include "asm/ir/statement.h"

enum { ANY_NUMBER = UINT8_MAX };

typedef struct Directive {
    const char *name;
    StatementKind kind;
    uint8_t variant;
    uint8_t fewest; // operands
    uint8_t most;
    const char *usage;
} Directive;

typedef struct Function {
    const char *name;
    Operator op;
} Function;

// The directive that `word` begins with, or NULL.
const Directive *beeb_find_directive(Text word);
const Function *beeb_find_function(Text word);

// The directive, mnemonic or function that `word` may be a slip for, or NULL.
const char *beeb_nearest_keyword(Text word, bool starts_statement);

#endif

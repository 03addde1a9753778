// All that the engine knows about a syntax: how to call its parser, and the few rules of meaning
// in which BeebAsm and Octo differ.
#ifndef ADDER_ASM_IR_DIALECT_H
#define ADDER_ASM_IR_DIALECT_H

#include "asm/ir/program.h"

typedef enum ParseGoal {
    PARSE_FILE,
    PARSE_FILE_AGAIN,  // one that awaited the names of macros; see Program
    PARSE_EXPRESSION,  // gives one statement with one operand
    PARSE_INSTRUCTION, // for ASM
    PARSE_MACRO_CALL,  // one statement, whatever keyword its name begins with
} ParseGoal;

typedef struct Hint {
    const char *note;  // NULL if there is none
    const char *meant; // the word that was probably meant, or NULL
} Hint;

typedef struct Dialect {
    const char *original; // the tool that this syntax comes from
    InstructionSet instruction_set;
    const char *hex_prefix;
    const char *library_extension;
    double truth;
    uint32_t first_kept_address; // bytes below it are dropped, so they may be written twice
    bool javascript_numbers;     // no arithmetic fails, and integers wrap to 32 bits
    bool keeps_first_values;     // the two-pass rule: see passes.c
    bool parser_expands;         // macros and includes, so the engine gets one unit and no calls
    bool parser_predefines;      // the built-in names and those of the command line
    bool has_verbose_listing;    // which -v or the symbol VERBOSE turns on

    void *(*open)(Program *program);
    void (*close)(void *parser);

    // Where the parser expands: the whole program, from the options' sources.
    Unit (*parse_program)(void *parser);
    Unit (*parse)(void *parser, Span text, ParseGoal goal);

    // A hint about a word that is not defined, such as the keyword that it is near to.
    Hint (*explain)(void *parser, const Name *word, bool starts_statement);
} Dialect;

#endif

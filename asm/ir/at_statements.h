// The statements that are written @word or @word(arguments), in either syntax. A parser finds the
// row, reads the arguments as it would a generator's, and hands the rest over to this file.
#ifndef ADDER_ASM_IR_AT_STATEMENTS_H
#define ADDER_ASM_IR_AT_STATEMENTS_H

#include "asm/ir/program.h"

typedef struct AtStatement {
    const char *name;      // without the '@'
    const char *signature; // see calls.h; NULL for a word that takes no brackets
    StatementKind kind;
    uint8_t variant;
    bool beebasm_only;
} AtStatement;

// Ends with a NULL name.
extern const AtStatement AT_STATEMENTS[];

// Its header is a call of its own, so the scanners find it by themselves.
extern const AtStatement AT_DEFINITION;

// NULL if there is none.
const AtStatement *at_statement_find(Text name);

// Closes the open call and makes each argument an operand of `statement`, whose span must be set.
// Returns NULL, or else what is wrong with the arguments.
Fault *at_statement_take_arguments(Program *program, const AtStatement *row, Statement *statement);

// Appends `statement`, and pairs the words that make blocks. Blocks that were opened before the
// statement at index `floor` are out of its reach.
void at_statement_add(Program *program, const AtStatement *row, Statement statement, size_t floor);

// The same, for one that could not be read. It fails when it runs, but its block still pairs up.
void at_statement_add_failed(Program *program, const AtStatement *row, Statement statement,
                             size_t floor, const Fault *fault);

// Ends the blocks opened from the statement at index `floor` on. A @for or an @if then fails when
// it runs. A @section is left for the engine, since its @end may be in another macro or file.
// `cause` is the fault that kept the parser from reaching the @end, or NULL.
void at_statements_close_blocks(Program *program, size_t floor, const Fault *cause);

#endif

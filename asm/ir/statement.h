// What both syntaxes parse into: a flat list, because IF may interleave with FOR and braces.
#ifndef ADDER_ASM_IR_STATEMENT_H
#define ADDER_ASM_IR_STATEMENT_H

#include "asm/ir/term.h"

typedef enum StatementKind {
    STATEMENT_FAULT,    // one OP_FAULT
    STATEMENT_LABEL,    // name; variant is a LabelReach; word is added to the address
    STATEMENT_ASSIGN,   // name; variant is an AssignKind
    STATEMENT_FUNCTION, // name; the operands are each parameter's name, and then the body
    STATEMENT_MOS6502,  // word is a Mnemonic; variant is an OperandForm
    STATEMENT_FIELDS,   // word, with each operand put in its Field; variant is a FieldsForm
    STATEMENT_BYTES,    // `count` literal bytes
    STATEMENT_DATA,     // variant is the width of an item
    STATEMENT_INCBIN,

    STATEMENT_ORG,
    STATEMENT_SKIP,
    STATEMENT_SKIPTO,
    STATEMENT_ALIGN,
    STATEMENT_GUARD,
    STATEMENT_CLEAR,
    STATEMENT_COPYBLOCK,
    STATEMENT_RESERVE_ENTRY, // two bytes for a jump to `main`
    STATEMENT_FILL_ENTRY,    // that jump, unless `main` took its place

    STATEMENT_SECTION,     // call
    STATEMENT_SECTION_END, // an @end with no @for or @if to close; there may be no section either
    STATEMENT_POOL,        // call

    STATEMENT_CPU, // variant is true if it takes a name
    STATEMENT_MAPCHAR,
    STATEMENT_RANDOMIZE,
    STATEMENT_SOURCELINE,
    STATEMENT_PRINT,
    STATEMENT_ERROR,      // variant is true for @error, which blames the outermost macro call
    STATEMENT_ASSERT,     // name is the message, or NULL
    STATEMENT_BREAKPOINT, // name
    STATEMENT_MONITOR,    // name; variant is true for a register

    STATEMENT_SAVE,
    STATEMENT_PUTFILE,
    STATEMENT_PUTTEXT,
    STATEMENT_PUTBASIC,
    STATEMENT_SAVE_DATA, // call gives the operands' keys
    STATEMENT_LOCK,

    STATEMENT_IF, // the partner of each of these three is the next arm or the ENDIF
    STATEMENT_ELIF,
    STATEMENT_ELSE,
    STATEMENT_ENDIF,
    STATEMENT_FOR, // name
    STATEMENT_NEXT,
    STATEMENT_FOR_EACH, // the first operand is the variable's name; its partner is the END_FOR
    STATEMENT_END_FOR,
    STATEMENT_OPEN,
    STATEMENT_CLOSE,
    STATEMENT_MACRO, // name; each operand is a parameter's name; its partner is the ENDMACRO
    STATEMENT_ENDMACRO,
    STATEMENT_CALL, // name; variant is true if that begins with a directive
    STATEMENT_INCLUDE,
    STATEMENT_ASM,
    STATEMENT_KIND_COUNT
} StatementKind;

typedef enum LabelReach {
    LABEL_LOCAL,
    LABEL_PARENT,   // .^name
    LABEL_GLOBAL,   // .*name
    LABEL_ENTRY,    // Octo's `main`
    LABEL_HIDDEN,   // the target of a loop or a branch
    LABEL_NAMELESS, // .@
} LabelReach;

typedef enum AssignKind {
    ASSIGN_ONCE,
    ASSIGN_DEFAULT,  // =?
    ASSIGN_HIDDEN,   // a copy that the parser keeps for itself
    ASSIGN_VARIABLE, // may be assigned again, and outlives the trips of a loop
    ASSIGN_ALIAS,    // a variable that holds a register's number
} AssignKind;

// How a 6502 operand was written. Its value then picks the addressing mode.
typedef enum OperandForm {
    FORM_NONE,
    FORM_LONE_A, // the accumulator, or else a symbol called A
    FORM_IMMEDIATE,
    FORM_PLAIN,
    FORM_X,
    FORM_Y,
    FORM_INDIRECT,
    FORM_INDIRECT_X,
    FORM_INDIRECT_Y,
    FORM_BIT, // a bit's number, an address and, for a branch, a target
} OperandForm;

typedef enum FieldsForm {
    FIELDS_BYTE,
    FIELDS_POINTER,
    FIELDS_INSTRUCTION,
    FIELDS_LONG_INSTRUCTION, // the fields go in a second word
} FieldsForm;

typedef enum Field {
    FIELD_X,
    FIELD_Y,
    FIELD_NYBBLE,
    FIELD_PLANE,
    FIELD_BYTE,
    FIELD_NEGATED_BYTE,
    FIELD_ADDRESS,
    FIELD_WORD,
    FIELD_UNPACK_NYBBLE,
    FIELD_UNPACK_HIGH,
    FIELD_UNPACK_LONG_HIGH,
    FIELD_UNPACK_LOW,
    FIELD_LOOP,   // the address in a jump made by `while` or `again`
    FIELD_BRANCH, // and by `begin` or `else`
} Field;

typedef struct Statement {
    uint8_t kind; // a StatementKind
    uint8_t variant;
    uint16_t word;
    uint32_t count; // of operands
    Span span;
    const Term *terms; // the operands, one after another
    union {
        Name *name;
        const uint8_t *bytes;
        const Call *call;
    };
    uint32_t partner;            // how many statements further on it is, or 0; see the kinds
    uint32_t expansion : 31;     // the macro call that the parser expanded to make it, from 1
    uint32_t may_be_a_macro : 1; // it is read as a keyword's, unless a macro has its first word
} Statement;

typedef struct Unit {
    const Statement *statements;
    size_t count;
} Unit;

// The terms of the operand that an @ statement was given under that key, or NULL.
static inline const Term *statement_option(const Statement *statement, const char *key) {
    size_t index = call_find_option(statement->call, key);
    if (index >= statement->count) {
        return NULL;
    }
    const Term *term = statement->terms;
    while (index > 0) {
        index -= term++->flags & TERM_LAST;
    }
    return term;
}

static inline bool statement_is_loop(const Statement *statement) {
    return statement->kind == STATEMENT_FOR || statement->kind == STATEMENT_FOR_EACH;
}

// `statement` may be NULL.
static inline bool statement_is_nameless_label(const Statement *statement) {
    return statement && statement->kind == STATEMENT_LABEL && statement->variant == LABEL_NAMELESS;
}

// Whether, as an @ statement, it needs an @end.
static inline bool statement_opens_at_block(StatementKind kind) {
    return kind == STATEMENT_SECTION || kind == STATEMENT_FOR_EACH || kind == STATEMENT_IF;
}

// Whether the parser pairs it with an opener or an end, even in text that is skipped.
static inline bool statement_is_paired(StatementKind kind) {
    return (kind >= STATEMENT_IF && kind <= STATEMENT_ENDIF) || kind == STATEMENT_MACRO ||
           kind == STATEMENT_ENDMACRO;
}

#endif

// Expressions, in postfix order, so that one loop over the terms evaluates an expression of any
// length without recursion. @if, @each and function calls are jumps within that loop:
//
//     @if(c, a, b)           c THEN a OTHERWISE b MARK
//     @each(x, p, q, v)      MARK MARK p MARK q EACH v JOIN
//     the body of a @def     MARK v RETURN
#ifndef ADDER_ASM_IR_TERM_H
#define ADDER_ASM_IR_TERM_H

#include "base/diagnostics.h"
#include "base/names.h"

// Grouped by how many operands each takes; operator_arity depends on the order.
typedef enum Operator {
    OP_NUMBER,
    OP_STRING,
    OP_NAME,
    OP_HERE,
    OP_FAULT, // text that did not parse: reports why, and is unknown
    OP_DEFINED,
    OP_TIME,
    OP_FILE_LINE,
    OP_CALL_STACK,

    OP_NEGATE,
    OP_IDENTITY,
    OP_LOW,
    OP_HIGH,
    OP_INTEGER,
    OP_COMPLEMENT,
    OP_NOT,
    OP_SIN,
    OP_COS,
    OP_TAN,
    OP_ASIN,
    OP_ACOS,
    OP_ATAN,
    OP_SQRT,
    OP_RADIANS,
    OP_DEGREES,
    OP_ABS,
    OP_SIGN,
    OP_CEIL,
    OP_FLOOR,
    OP_LOG10,
    OP_LN,
    OP_EXP,
    OP_RANDOM,
    OP_PEEK,
    OP_FORMAT_TIME, // the string functions of one operand start here
    OP_DECIMAL,
    OP_HEXADECIMAL,
    OP_VAL,
    OP_LENGTH,
    OP_CHARACTER,
    OP_CODE,
    OP_UPPER,
    OP_LOWER,

    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_POWER,
    OP_REMAINDER,
    OP_MIN,
    OP_MAX,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_DIV, // the operators on 32-bit integers start here
    OP_MOD,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_LEFT, // the string functions of more operands start here
    OP_RIGHT,
    OP_REPEAT,

    OP_MID,

    OP_EVAL, // those that may run other terms start here
    OP_GENERATE,
    OP_MARK,      // does nothing
    OP_THEN,      // its OP_OTHERWISE is `count` terms on
    OP_OTHERWISE, // the end of its @if is `count` terms on
    OP_EACH,      // name; its OP_JOIN is `count` terms on
    OP_JOIN,      // `count` is how many arguments give the items
    OP_RETURN,
} Operator;

typedef enum TermFlag {
    TERM_LAST = 1,       // the root of an operand
    TERM_UNICODE = 2,    // a string with UTF-8 in it
    TERM_FORWARD = 4,    // Octo: a name with no definition above
    TERM_QUOTED = 8,     // Octo: a name that was written in quotes
    TERM_MASKED = 16,    // on a root: cut the value to its field instead of checking it
    TERM_HEX = 32,       // on a root: PRINT it in hexadecimal
    TERM_IMMEDIATE = 64, // on a root: a macro's argument written with '#'
} TermFlag;

// An error or a warning found while parsing. It counts only if its statement runs.
typedef struct Fault {
    Severity severity;
    DiagnosticCode code;
    Span span;
    const char *message;
    Fix fix;
    const char *note;       // or NULL
    const Span *note_spans; // the note is repeated at each; with none it has no place
    size_t note_span_count;
    const Name *unless_missing; // if this name is undefined, that is the real error
} Fault;

// What the engine may assume about a generator, to spare itself work.
typedef enum CallHabit {
    CALL_READS_ALL,
    CALL_SHARES, // it reads no more of its arguments than it copies
    CALL_FILLS,  // its first argument is a count, like SKIP's
    CALL_AT,
    CALL_LEN,
} CallHabit;

typedef struct Call {
    const char *name; // without the '@'
    Name *function;   // what a @def of that name is bound to
    const struct Generator *generator;
    const Fault *misuse; // why the arguments do not suit a call that the engine answers, or NULL
    size_t count;        // of arguments
    const Name **keys;   // one for each argument; NULL where it is positional
    const Span *spans;   // likewise
    Text folder;         // of the file that it is written in, where its paths start
    uint8_t habit;       // a CallHabit
    bool has_keys;
    bool from_directive; // PUTBASIC, which is no extension and looks for its file as INCLUDE does
} Call;

// The index of the first argument with that key; or the count of arguments, if there is none.
static inline size_t call_find_option(const Call *call, const char *key) {
    size_t index = 0;
    while (index < call->count && !(call->keys[index] && text_is(call->keys[index]->text, key))) {
        index++;
    }
    return index;
}

typedef struct Term {
    uint8_t op;     // an Operator
    uint8_t flags;  // TermFlags
    uint8_t field;  // on a root in a STATEMENT_FIELDS: a Field
    uint32_t count; // a string's length, or a call's arguments
    Span span;      // of the whole subexpression
    union {
        double number;
        const char *chars;
        Name *name;
        const Fault *fault;
        const Call *call;
    };
} Term;

static inline size_t operator_arity(Operator op) {
    return op < OP_NEGATE ? 0 : op < OP_ADD || op == OP_EVAL ? 1 : op < OP_MID ? 2 : 3;
}

#endif

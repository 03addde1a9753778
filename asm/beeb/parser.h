// What BeebAsm's scanner, grammar and actions share.
#ifndef ADDER_ASM_BEEB_PARSER_H
#define ADDER_ASM_BEEB_PARSER_H

#include "asm/beeb/keywords.h"
#include "asm/ir/at_statements.h"
#include "asm/ir/calls.h"
#include "asm/ir/dialect.h"
#include "asm/ir/feed.h"
#include "backends/mos6502/opcodes.h"

// What the scanner expects next. The same characters mean different things in each.
typedef enum BeebState {
    BEEB_STATEMENT,
    BEEB_OPERAND, // after a mnemonic: a value, or # ( A
    BEEB_VALUE,
    BEEB_ARGUMENT, // of an @ call: a value, or key=
    BEEB_OPERATOR,
    BEEB_INDEX, // X or Y
    BEEB_NAMES, // a macro's header, or a loop's variable
} BeebState;

typedef struct Bracket {
    Span span;
    char closer;
    bool is_call; // of a generator
} Bracket;

// An IF or a MACRO that has not been closed yet, as indices of statements.
typedef struct Opener {
    size_t first;
    size_t last_arm;
} Opener;

// Which words that begin with IF or MACRO are read as calls. See first_word.c.
typedef enum CallRule { CALL_RULE_NONE, CALL_RULE_KNOWN, CALL_RULE_ALL } CallRule;

typedef struct BeebParser {
    Program *program;
    void *scanner;
    Feed feed;
    ParseGoal goal;
    bool goal_announced;
    ARRAY(Opener) openers;
    bool in_macro;
    uint32_t macro_headers; // how many have been read
    bool grammar_only;      // do without shortcut.c and vector code, to check them
    ARRAY(const Fault *) structure_faults;
    MnemonicCache mnemonics;
    CallRule call_rule;
    ARRAY(const Name *) block_words; // those taken for IF, ELIF or MACRO that only begin with it

    // Of the statement being read.
    Statement statement; // its kind is set by its first word
    const Directive *directive;
    const AtStatement *at_statement;
    size_t statement_start;
    BeebState state; // in which the last token was read
    ARRAY(Bracket) brackets;
    Fault *fault;
} BeebParser;

// ---- scan.l

void beeb_scanner_open(BeebParser *parser);
void beeb_scanner_close(BeebParser *parser);
void beeb_scanner_seek(BeebParser *parser, size_t offset, BeebState state);

// ---- comments.c

// Passes over comments, blanks and line ends.
size_t beeb_skip_to_statement(BeebParser *parser, size_t offset);

static inline bool beeb_ends_statement(char c) {
    return c == '\n' || c == '\\' || c == ';' || c == ':' || c == '\r' || c == '{' || c == '}';
}

// ---- first_word.c

typedef enum WordKind { WORD_ASSIGNMENT, WORD_DIRECTIVE, WORD_MNEMONIC, WORD_MACRO_CALL } WordKind;

// Decides what the first word of a statement is, and sets *end to where that part of it ends.
WordKind beeb_classify_word(BeebParser *parser, size_t *end);
bool beeb_name_macro(BeebParser *parser, Name *name, Span span);

// After a file has been read: whether to read it again, with more of its words as calls.
bool beeb_choose_next_call_rule(BeebParser *parser);

// ---- words.c: the scanner's longer actions. Those that return bool are false after a fault.

void beeb_begin_statement(BeebParser *parser, StatementKind kind);
void beeb_begin_label(BeebParser *parser);
bool beeb_begin_nameless_label(BeebParser *parser);
void beeb_begin_definition(BeebParser *parser, const Name *name);
void beeb_begin_at_statement(BeebParser *parser, Text name);

// The same, for the word just matched, which has no brackets.
bool beeb_begin_at_word(BeebParser *parser);

// These add a term for the token just matched.
void beeb_add_decimal(BeebParser *parser);
bool beeb_add_based(BeebParser *parser, unsigned bits_per_digit);
bool beeb_add_character(BeebParser *parser);
void beeb_add_string(BeebParser *parser);
void beeb_add_name(BeebParser *parser);
bool beeb_add_extended_name(BeebParser *parser, const char *kind);

// FILELINE$ or CALLSTACK$: true in PRINT, where it is a whole item. Elsewhere it is a name.
bool beeb_add_place(BeebParser *parser, Operator op);

bool beeb_open_bracket(BeebParser *parser, bool is_call);
bool beeb_close_bracket(BeebParser *parser);

// ---- shortcut.c

// Reads the rest of a plain statement, from *end on, and moves *end past it. False if it is not
// one.
bool beeb_take_simple_operands(BeebParser *parser, size_t *end);

// ---- actions.c: the grammar's

void beeb_operator(BeebParser *parser, Operator op, Span span);
bool beeb_function(BeebParser *parser, const Function *function, size_t count, Span span);
bool beeb_immediate_argument(BeebParser *parser, Span hash);
bool beeb_parameter(BeebParser *parser, Name *name, Span span);
bool beeb_function_header(BeebParser *parser, Operator equals, Span span);
bool beeb_at_statement(BeebParser *parser, const Name *name, Span span);
bool beeb_finish_statement(BeebParser *parser, Span span);

static inline bool beeb_blocks_pair_up(const BeebParser *parser) {
    return parser->openers.count == 0 && parser->structure_faults.count == 0;
}

bool beeb_is_misplaced(const BeebParser *parser, StatementKind kind);

// Ends the statement being read with its fault, and returns the offset at which to go on.
size_t beeb_recover(BeebParser *parser);
void beeb_close_openers(BeebParser *parser);

// ---- faults.c

#define BEEB_DEFINITION_USAGE "this must be @def name(parameters) = value"

// Records the first fault of the statement, and returns false.
bool beeb_fail_as(BeebParser *parser, DiagnosticCode code, Span span, const char *format, ...)
    PRINTF_LIKE(4);
#define beeb_fail(parser, ...) beeb_fail_as(parser, CODE_SYNTAX, __VA_ARGS__)

// Fails under --strict. `what` completes "BeebAsm has no ...".
bool beeb_extension(BeebParser *parser, Span span, const char *what);
void beeb_unexpected(BeebParser *parser, Span span, bool at_end);

#endif

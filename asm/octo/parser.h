// What the stages of Octo's parser share: scan.l makes tokens, tokens.c says what each means where
// it stands, parse.y arranges them, and the other files build statements.
#ifndef ADDER_ASM_OCTO_PARSER_H
#define ADDER_ASM_OCTO_PARSER_H

#include "asm/ir/at_statements.h"
#include "asm/ir/calls.h"
#include "asm/ir/dialect.h"
#include "asm/ir/feed.h"
#include "base/suggest.h"
#include "macros/expander.h"
#include "macros/octopus.h"

// What the next token is read as.
typedef enum OctoMode {
    OCTO_STATEMENT,
    OCTO_OPERAND,
    OCTO_NEW_NAME,
    OCTO_TEXT,
    OCTO_CALC_VALUE,
    OCTO_CALC_OPERATOR,
    OCTO_ARGUMENT,
} OctoMode;

typedef struct Keyword {
    const char *text;
    int token; // 0 if it is a keyword only between braces
    int value;
    OctoMode next;
    bool reserved;
    Operator unary; // between braces; OP_NUMBER if it is none
    Operator binary;
} Keyword;

typedef enum Comparison {
    IS_EQUAL,
    IS_UNEQUAL,
    IS_LESS,
    IS_AT_LEAST,
    IS_GREATER,
    IS_AT_MOST,
    IS_KEY,
    IS_NO_KEY
} Comparison;

// A number or a register that is known while parsing, or else terms in the parser's pool.
typedef struct OctoOperand {
    double number;
    uint32_t first;
    uint32_t count; // 0 for a known number
    Span span;
    bool is_register;
    bool braced;
} OctoOperand;

typedef struct OctoCondition {
    OctoOperand left;
    OctoOperand right;
    Comparison comparison;
} OctoCondition;

typedef struct Macro {
    MacroBody body;
    size_t parameter_count;
    Span span;
} Macro;

typedef struct Glyph {
    MacroBody body;
    uint32_t value;
    uint32_t alphabet;   // the position of the string that listed it
    unsigned reached_in; // the last parse to have come to that, from 1
} Glyph;

// One :stringmode statement.
typedef struct ModeBody {
    Name *alphabet;
    MacroBody body;
    const struct ModeBody *earlier;
} ModeBody;

enum { LISTED_DEFINITIONS = 4 };

// What one parse tells the next about a name. See rereading.c.
typedef struct KeptMeaning {
    Macro *macro;
    const ModeBody *mode_bodies;
    Name *string;       // the text that it holds, if it is a constant taken as text
    bool string_varies; // that text depends on which arm of an @if is taken
    bool is_string_mode;
    bool is_label;
    bool is_own_name; // it starts with '@', but the program defines it
} KeptMeaning;

// What a name has been defined as so far. One spelling may be a label, a constant and an alias at
// once, so the engine is given a separate Name for each; see names.c.
typedef struct Meaning {
    Name *name;
    KeptMeaning kept;
    uint32_t macro_calls;
    uint32_t mode_calls;
    bool reached;      // its macro or string mode is defined above, and was not merely hoisted
    bool called_early; // as a bare name, above any definition
    bool is_label;
    bool starts_from_itself; // its first :calc reads the name that it defines
    bool is_fixed;           // by :const
    bool is_predefined;
    bool is_alias;
    int8_t alias_register;     // -1 if it is computed
    Term value;                // the root of its last definition as a constant
    Span taken_as_text;        // where it stood, unquoted, in the place of a string
    bool is_conditional;       // a constant of this name is defined within an @if or a @for
    bool label_is_conditional; // likewise a label; if both are, they share one Name
    bool is_repeated;          // by a :calc in a @for
    bool is_hidden;            // the parser made it up
    bool is_local;             // this is the private Name of a parameter or a loop's variable
    uint32_t trip_depth;       // of the open @for whose trips define it, from 1
    size_t last_constant;      // the index of the statement that last defined it as one
    Name *local; // the private Name that it means now; for one of those, what it hides
    Span label;
    Span alias;
    uint32_t constant_count;
    Span constants[LISTED_DEFINITIONS];
} Meaning;

// An open `loop`, `begin` or `else`.
typedef struct OpenBlock {
    Name *start;
    Name *end;
    Token opener;
} OpenBlock;

// An open @for or @if.
typedef struct AtBlock {
    size_t first;    // the index of its statement
    size_t last_arm; // and of its latest @elif or @else
    size_t loops;    // how many were open when it began
    size_t branches;
    size_t locals;
    size_t trip_names;
    size_t error_count;
    Span opener;
    bool skipped_block_word;
    bool is_loop;
    bool lacks_end; // as an earlier parse found
} AtBlock;

// What a name was before a label or a :const in a @for defined it.
typedef struct TripName {
    Meaning before;
    bool is_label;
} TripName;

// What the arguments of a call are.
typedef enum CallRole {
    ROLE_VALUES,
    ROLE_IF,
    ROLE_EACH,       // a variable, items, and a value that sees the variable
    ROLE_FOR,        // a variable and items
    ROLE_PARAMETERS, // of a @def
} CallRole;

typedef struct OpenBracket {
    OctoMode after;
    int kind; // as the grammar knows it
    Span span;
    CallRole role;
    size_t commas;     // so far
    size_t all_commas; // of an @each
    Name *variable;    // of an @each
} OpenBracket;

// A syntax error that cannot be worded until the whole program has been read: a definition further
// down may explain it.
typedef struct OpenFault {
    Fault *fault;
    Name *not_a_register;
    Name *not_a_macro; // an unknown word before it on the line, whose arguments these may be
} OpenFault;

// Where the program stood after a `then`.
typedef struct Then {
    size_t statement;
    size_t expansions;
    Span span;
} Then;

typedef struct OctoParser {
    Program *program;
    Octopus octopus;
    SpanList pieces;
    size_t next_piece;
    void *scanner;
    Feed feed;
    ARRAY(char) scanner_nesting; // '(' for each open call and '{' for braces within one
    bool at_line_start;
    Expander expander;
    ARRAY(Meaning *) meanings;
    HashTable glyphs;
    ARRAY(Token) collected;
    ARRAY(uint32_t) expansion_depths;
    Name *open_brace;
    Name *close_brace;
    Name *main;
    bool expression_goal;
    bool goal_announced;

    unsigned parses;
    struct {
        size_t macros; // and characters of string modes
        size_t own_names;
        size_t unended;
    } learned; // since this parse began

    ARRAY(Then) thens;
    ARRAY(OpenBlock) loops;
    ARRAY(OpenBlock) branches;
    ARRAY(AtBlock) blocks;
    SpanList unended; // the openers of blocks that some parse found no @end for
    ARRAY(TripName) trip_names;
    ARRAY(Name *) locals;           // the private Names in force, innermost last
    size_t block_locals;            // how many of those are of open blocks
    uint32_t loop_depth;            // open @for blocks
    size_t errors_in_blocks;        // these may turn out not to count
    ARRAY(const Fault *) misplaced; // errors in blocks that count whichever arm is taken
    enum { FUNCTIONS_UNKNOWN, FUNCTIONS_NONE, FUNCTIONS_SOME } functions;
    const Fault *last_fault;
    bool shares_names; // see Meaning.label_is_conditional
    ARRAY(OpenFault) open_faults;
    bool generates_labels;
    size_t error_count;
    size_t warning_count;
    bool halted;
    bool skipped_block_word; // recovery has skipped a word that opens or closes a block
    bool misses_glyph;       // a string mode lacked a character, which it may get further down
    Token end;
    Buffer run; // a run of literal bytes, not yet a statement
    Token run_start;
    Span run_end;
    Name *unknown_word; // the last bare name on this line that has no definition above

    // Of the statement being read.
    OctoMode mode;
    ARRAY(OpenBracket) nesting;
    Token first;
    Token last;
    int first_kind; // as the grammar knows it
    int last_kind;
    size_t token_count;
    Name *defining;
    const AtStatement *at_statement;
    Name *function;      // that it defines
    Name *loop_variable; // the private Name that its @for will bind
    Token monitored;
    ARRAY(Term) pool;             // the terms of its operands
    ARRAY(const Fault *) notices; // warnings, and errors that do not stop the parse
    Fault *fault;
    Name *not_a_register;
} OctoParser;

// ---- octo.c

// Goes back to the start of the text.
void octo_rewind(OctoParser *parser);

// ---- scan.l

void octo_scanner_open(OctoParser *parser);
void octo_scanner_close(OctoParser *parser);

// Goes back to the first piece.
void octo_scanner_rewind(OctoParser *parser);
void octo_scan(OctoParser *parser, Token *token);

// Adds any bytes of the form 0xFF that come next on the line to the run.
void octo_scan_more_bytes(OctoParser *parser);

// ---- literals.c

double octo_integer(Text text);

// Whether a word is a number between braces, as 1.5 and 2e3 are.
bool octo_real(Text text, double *number);

// The quoted text just matched, with its escapes read; or a fault.
void octo_string(OctoParser *parser, Token *token, TokenKind kind);
void octo_fault_token(OctoParser *parser, Token *token, Span span, const char *message);

// Takes one UTF-16 unit, which is what Octo counts as a character. *pending starts as 0.
bool octo_next_unit(Text *rest, uint32_t *pending, uint32_t *unit);
uint32_t octo_length(Text text);

// ---- keywords.c

void octo_mark_keywords(OctoParser *parser);
const Keyword *octo_keyword(const Name *name);
const Keyword *octo_keyword_of(const Token *token);

bool octo_built_in_constant(const Name *name, double *value);
const char *octo_nearest_keyword(Text word);

// ---- tokens.c

static inline void octo_next_token(OctoParser *parser, Token *token) {
    if (!expander_take(&parser->expander, token)) {
        octo_scan(parser, token);
    }
}

void octo_begin_statement(OctoParser *parser);
void octo_flush_run(OctoParser *parser);

// ---- names.c

Meaning *octo_meaning(OctoParser *parser, Name *name);
bool octo_is_defined(const Name *name);
bool octo_find_register(OctoParser *parser, const Token *token, OctoOperand *operand);

// Adds the term for a name: the latest definition above, or else one to be found below.
void octo_add_name(OctoParser *parser, const Token *token, bool prefer_label);
bool octo_check_new_name(OctoParser *parser, const Token *token);
bool octo_label(OctoParser *parser, Name *name, unsigned offset);
bool octo_constant(OctoParser *parser, Name *name, OctoOperand value, bool is_variable);
bool octo_alias(OctoParser *parser, Name *name, OctoOperand value);

// Once a @for has been read: points the names in it at what its trips define, and forgets those.
void octo_end_trip_names(OctoParser *parser, const AtBlock *loop);

// Binds the names that :unpack uses, which until now only the parser knows.
void octo_bind_unpack_aliases(OctoParser *parser);

// Points each name that had no definition above at its definition below.
void octo_resolve_forward_names(OctoParser *parser);

// ---- macros.c

bool octo_define_macro(OctoParser *parser, Name *name, bool hoisting);
bool octo_define_string_mode(OctoParser *parser, Name *name, bool hoisting);
bool octo_expands(const Name *name);
bool octo_expand(OctoParser *parser, Name *name);

// Puts the body in front of the tokens still to be read. False if that passes a limit.
bool octo_expand_body(OctoParser *parser, MacroBody body, const Token *arguments,
                      uint32_t expansion);

// Puts the tokens of a LEXED_WHOLE_CALL in its place. False if that passes the limit.
bool octo_unpack_call(OctoParser *parser, const Token *token);

// ---- rereading.c

// Notes a word that the program defines. If it starts with '@', it is then never taken for a call.
void octo_own_name(OctoParser *parser, const Token *token);

static inline bool octo_is_own_name(const Name *name) {
    return name && name->meaning && name->meaning->kept.is_own_name;
}

// The string that a word stands for where one is due: its own letters, or a constant's text.
Name *octo_text_of(OctoParser *parser, const Token *word);

// False if the parse that has just ended took every word rightly.
bool octo_prepare_to_parse_again(OctoParser *parser);

// ---- surprises.c

void octo_note_then(OctoParser *parser);

// For a parameter of the macro whose body has just been read.
void octo_check_tested_parameter(OctoParser *parser, const Name *parameter);
void octo_warn_of_surprises(OctoParser *parser);

// ---- computed_strings.c

// `call` is a LEXED_WHOLE_CALL, or a name whose value only the engine can know.
bool octo_expand_computed_string(OctoParser *parser, const Meaning *mode, Token call,
                                 uint32_t expansion);

// ---- actions.c

Span octo_statement_span(const OctoParser *parser);

// Moves the expression just added into the pool.
OctoOperand octo_take_operand(OctoParser *parser, Span span);
void octo_add_operand(OctoParser *parser, OctoOperand operand, Field field, bool masked);
void octo_add_statement(OctoParser *parser, Statement statement);
void octo_add_fault(OctoParser *parser, const Fault *fault);
void octo_add_notices(OctoParser *parser);
void octo_finish_statement(OctoParser *parser);

// Each operand is for the fields that the operation's syntax shows, in that order.
void octo_instruction(OctoParser *parser, Chip8Operation operation, const OctoOperand *first,
                      const OctoOperand *second, const OctoOperand *third);
void octo_subtract(OctoParser *parser, OctoOperand target, OctoOperand amount);
void octo_data(OctoParser *parser, FieldsForm form, OctoOperand value);
void octo_unpack(OctoParser *parser, const OctoOperand *nybble, OctoOperand address);
void octo_directive(OctoParser *parser, StatementKind kind, Name *name, const OctoOperand *operand);
void octo_monitor(OctoParser *parser, OctoOperand base, OctoOperand extent);

// Notes braces where Octo takes none, for --strict.
OctoOperand octo_extension(OctoParser *parser, OctoOperand operand);

// ---- flow.c

void octo_test(OctoParser *parser, OctoCondition condition, bool negated);
void octo_begin(OctoParser *parser, OctoCondition condition);
bool octo_else_or_end(OctoParser *parser, bool is_else);
void octo_loop(OctoParser *parser);
bool octo_while(OctoParser *parser, OctoCondition condition);
bool octo_again(OctoParser *parser);

// Ends each `loop` and `begin` that is still open in the innermost block, or in the program.
void octo_close_blocks(OctoParser *parser);

// ---- blocks.c

// The row for a token at the start of a statement, or NULL.
const AtStatement *octo_find_at_statement(const Token *token);

// False if the @ word that starts the statement should have had brackets.
bool octo_check_at_word(OctoParser *parser);

// These end the statement being read: with its arguments, with none, or with its fault.
bool octo_at_statement(OctoParser *parser);
void octo_add_at_statement(OctoParser *parser);
void octo_add_failed_at_statement(OctoParser *parser);

// To be called at the first token of an @ statement, before any of its terms are added.
void octo_begin_at_statement(OctoParser *parser);

// Refuses a definition that the parser acts on itself, if it is in a block.
void octo_refuse_in_block(OctoParser *parser);

// Whether the statement at that index is in an earlier arm of an @if that is still open.
bool octo_is_in_other_arm(const OctoParser *parser, size_t index);

// Before a statement: ends each block that lacks its @end, if `first` is past its indented lines.
void octo_end_unended_blocks(OctoParser *parser, const Token *first);
void octo_close_at_blocks(OctoParser *parser);

// Appends `name = value`, leaving the statement under construction alone.
void octo_add_hidden_assignment(OctoParser *parser, Name *name, Term value);

// ---- locals.c

// Whether the text has a @def, so that any @name( may be a call.
bool octo_defines_functions(OctoParser *parser);

// Sets up the bracket that `token` has just opened.
void octo_begin_call(OctoParser *parser, const Token *token);
void octo_pass_comma(OctoParser *parser);
void octo_end_call(OctoParser *parser);

// Adds the term for a name that the open call declares. False if the token is not one.
bool octo_declare(OctoParser *parser, const Token *token);
void octo_bind_local(OctoParser *parser, Name *local);
void octo_release_locals(OctoParser *parser, size_t kept);

// Replaces a word with the private Name of the local that it means.
void octo_find_local(OctoParser *parser, Token *token);

// Within a function, makes the name just added keep the value that it has at the @def.
void octo_capture(OctoParser *parser, const Token *token);

// Whether a quoted word between braces is a string here, if it names nothing.
bool octo_takes_strings(const OctoParser *parser);

// ---- notes.c: for the index

void octo_note_definition(OctoParser *parser, const Token *token);

// `kind` is what the grammar has just been given the last token as.
void octo_note_use(OctoParser *parser, int kind);

// The last token ends the body of the macro being defined.
void octo_note_macro(OctoParser *parser);

// ---- faults.c

// Records the first fault of the statement, and returns false.
bool octo_fail_as(OctoParser *parser, DiagnosticCode code, Span span, const char *format, ...)
    PRINTF_LIKE(4);
#define octo_fail(parser, ...) octo_fail_as(parser, CODE_SYNTAX, __VA_ARGS__)
Fault *octo_notice(OctoParser *parser, Severity severity, DiagnosticCode code, Span span,
                   const char *format, ...) PRINTF_LIKE(5);
void octo_unexpected(OctoParser *parser, const char *expected, bool register_would_do);

// Ends the statement being read with its fault, and skips to where the next one probably starts.
void octo_recover(OctoParser *parser);
Fault *octo_explain_late_alias(OctoParser *parser, Fault *fault, const Meaning *meaning);
void octo_finish_open_faults(OctoParser *parser);

#endif

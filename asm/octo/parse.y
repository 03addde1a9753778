/* Octo's grammar. A macro may hold half a statement, so macros are expanded from an action at the
   start of one. That works because no statement needs a look-ahead token to end. */
%require "3.6"
%define api.pure full
%define api.prefix {octo_}
%define api.token.prefix {TOKEN_}
%define api.location.type {Span}
%define parse.error custom
%locations
%param {OctoParser *parser}
%expect 0

%code requires {
#include "asm/octo/parser.h"
}

%code provides {
int octo_lex(OCTO_STYPE *value, Span *span, OctoParser *parser);
}

%code {
#include <assert.h>

// Operators group to the right, so a long expression is a deep one.
#define YYMAXDEPTH LIMIT_PARSER_STACK
#define YYLLOC_DEFAULT(result, parts, count) \
    (result) = (count) ? span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) : YYRHSLOC(parts, 0)
#define CHECK(succeeded) do { if (!(succeeded)) YYABORT; } while (0)
#define RAW(succeeded) do { assert(yychar == TOKEN_OCTO_EMPTY); CHECK(succeeded); } while (0)
#define OP0(operation) octo_instruction(parser, operation, NULL, NULL, NULL)
#define OP1(operation, a) octo_instruction(parser, operation, &(a), NULL, NULL)
#define OP2(operation, a, b) octo_instruction(parser, operation, &(a), &(b), NULL)

static void octo_error(const Span *span, OctoParser *parser, const char *message);
}

%union {
    int value;
    Name *name;
    OctoOperand operand;
    OctoCondition condition;
}

%token ALIAS AGAIN AT_WORD ASSERT ASSIGN "':='" BEGIN "'begin'" BREAKPOINT BYTE CALC CALL CONST DASH "'-'"
%token DELAY ELSE END EXPRESSION_GOAL I IF LONG LOOP MACRO MINUS "'-='" MONITOR ORG PLUS "'+='"
%token POINTER PROTO RANDOM SPRITE STRAY STRINGMODE STRLEN TERM THEN "'then'" UNPACK WHILE
%token <value> LABEL BARE WITH_REGISTER WITH_RANGE WITH_VALUE SET_FROM_REGISTER FONT
%token <value> OPERATOR COMPARISON KEY UNARY BINARY
%token <name> NEW_NAME "a name" TEXT "a string" MACRO_CALL GENERATOR ARGUMENT_KEY
%token <name> AT_STATEMENT DEFINITION
%token <operand> REGISTER VALUE FORMAT
%nterm <operand> value plain braces source extent generated
%nterm <condition> condition

%%

goal
    : statements
    | EXPRESSION_GOAL calc                  { program_end_operand(parser->program); }
    ;

statements
    : %empty
    | statements statement                  { RAW(true); octo_finish_statement(parser); }
    ;

statement
    : LABEL NEW_NAME                        { CHECK(octo_label(parser, $2, (unsigned)$1)); }
    | CONST NEW_NAME value                  { CHECK(octo_constant(parser, $2, $3, false)); }
    | CALC NEW_NAME braces                  { CHECK(octo_constant(parser, $2, $3, true)); }
    | ALIAS NEW_NAME REGISTER               { CHECK(octo_alias(parser, $2, $3)); }
    | ALIAS NEW_NAME braces                 { CHECK(octo_alias(parser, $2, $3)); }
    | MACRO NEW_NAME                        { RAW(octo_define_macro(parser, $2, false)); }
    | STRINGMODE NEW_NAME                   { RAW(octo_define_string_mode(parser, $2, false)); }
    | MACRO_CALL                            { RAW(octo_expand(parser, $1)); }
    | PROTO                                 { RAW(true); octo_next_token(parser, &parser->last); }
    | ORG plain                             { octo_directive(parser, STATEMENT_ORG, NULL, &$2); }
    | ASSERT braces                         { octo_directive(parser, STATEMENT_ASSERT, NULL, &$2); }
    | ASSERT TEXT braces                    { octo_directive(parser, STATEMENT_ASSERT, $2, &$3); }
    | BREAKPOINT TEXT                       { octo_directive(parser, STATEMENT_BREAKPOINT, $2, NULL); }
    | MONITOR source extent                 { octo_monitor(parser, $2, $3); }
    | BYTE plain                            { octo_data(parser, FIELDS_BYTE, $2); }
    | POINTER plain                         { octo_data(parser, FIELDS_POINTER, $2); }
    | generated                             { octo_data(parser, FIELDS_BYTE, $1); }
    | UNPACK value value                    { octo_unpack(parser, &$2, $3); }
    | UNPACK LONG value                     { octo_unpack(parser, NULL, $3); }

    | header body                           { calls_end_function(parser->program, @2); octo_add_at_statement(parser); }
    | AT_WORD                               { octo_add_at_statement(parser); }
    | at_statement arguments ')'            { CHECK(octo_at_statement(parser)); }

    | IF condition THEN                     { octo_test(parser, $2, false); octo_note_then(parser); }
    | IF condition BEGIN                    { octo_begin(parser, $2); }
    | ELSE                                  { CHECK(octo_else_or_end(parser, true)); }
    | END                                   { CHECK(octo_else_or_end(parser, false)); }
    | LOOP                                  { octo_loop(parser); }
    | WHILE condition                       { CHECK(octo_while(parser, $2)); }
    | AGAIN                                 { CHECK(octo_again(parser)); }

    | VALUE                                 { OP1(C8_CALL, $1); }
    | CALL plain                            { OP1(C8_CALL, $2); }
    | BARE                                  { OP0($1); }
    | WITH_VALUE value                      { OP1($1, $2); }
    | WITH_REGISTER REGISTER                { OP1($1, $2); }
    | WITH_RANGE REGISTER DASH REGISTER     { OP2($1, $2, $4); }
    | SET_FROM_REGISTER ASSIGN REGISTER     { OP1($1, $3); }
    | DELAY ASSIGN REGISTER                 { OP1(C8_SET_DELAY, $3); }
    | SPRITE REGISTER REGISTER value        { octo_instruction(parser, C8_SPRITE, &$2, &$3, &$4); }
    | I ASSIGN value                        { OP1(C8_SET_I, $3); }
    | I ASSIGN LONG value                   { OP1(C8_SET_I_LONG, $4); }
    | I ASSIGN FONT REGISTER                { OP1($3, $4); }
    | I PLUS REGISTER                       { OP1(C8_ADD_I, $3); }
    | REGISTER ASSIGN source                { OP2($3.is_register ? C8_COPY : C8_SET_BYTE, $1, $3); }
    | REGISTER ASSIGN RANDOM value          { OP2(C8_RANDOM, $1, $4); }
    | REGISTER ASSIGN DELAY                 { OP1(C8_GET_DELAY, $1); }
    | REGISTER ASSIGN KEY                   {
        CHECK($3 == IS_KEY || octo_fail(parser, @3, "'-key' is only for conditions"));
        OP1(C8_WAIT_KEY, $1);
    }
    | REGISTER PLUS source                  { OP2($3.is_register ? C8_ADD : C8_ADD_BYTE, $1, $3); }
    | REGISTER MINUS source                 { octo_subtract(parser, $1, $3); }
    | REGISTER OPERATOR REGISTER            { OP2($2, $1, $3); }
    ;

condition
    : REGISTER COMPARISON source            { $$ = (OctoCondition){$1, $3, $2}; }
    | REGISTER KEY                          { $$ = (OctoCondition){.left = $1, .comparison = $2}; }
    ;

source : REGISTER | value ;
extent : FORMAT | value ;

/* Octo itself takes braces only where `plain` stands, and cuts their value to fit. Elsewhere they
   are an extension, and their value must fit. */
plain : VALUE | generated | braces ;
value
    : VALUE
    | generated
    | braces                                { $$ = octo_extension(parser, $1); }
    ;

generated : generator                       { $$ = octo_take_operand(parser, @$); } ;
braces    : '{' calc '}'                    { $$ = octo_take_operand(parser, @2); $$.braced = true; } ;

calc
    : terminal
    | terminal BINARY calc                  { program_add_term(parser->program, $2, @$); }
    | UNARY calc                            { program_add_term(parser->program, $1, @$); }
    | STRLEN TEXT                           { program_add_term(parser->program, OP_NUMBER, @$)->number = octo_length($2->text); }
    ;
terminal : TERM | generator | '(' calc ')' ;

generator      : call arguments ')'         { CHECK(!(parser->fault = calls_close(parser->program, @$))); } ;
call           : GENERATOR                  { calls_open(parser->program, $1); } ;
header         : definition arguments ')'   { CHECK(!(parser->fault = calls_begin_function(parser->program, @$))); } ;
body           : '{' calc '}' | generator ;
definition     : DEFINITION                 { calls_open(parser->program, $1); } ;
at_statement   : AT_STATEMENT               { calls_open(parser->program, $1); } ;
arguments      : %empty | some_arguments ;
some_arguments : argument | some_arguments comma argument ;
comma          : ','                        { calls_add_comma(parser->program, @1); } ;
argument
    : argument_value                        { calls_add_argument(parser->program, NULL, @$); }
    | ARGUMENT_KEY argument_value           { calls_add_argument(parser->program, $1, @$); }
    ;
argument_value : TERM | generator | '{' calc '}' ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, OctoParser *parser) {
    yysymbol_kind_t kinds[YYNTOKENS];
    bool expects[YYNTOKENS] = {false};
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    for (int i = 0; i < count; i++) {
        expects[kinds[i]] = true;
    }
    bool takes_register = expects[YYSYMBOL_REGISTER];
    const char *expected =
        parser->token_count == 1 && !parser->expression_goal ? "a statement"
        : expects[YYSYMBOL_VALUE]      ? (takes_register ? "a register or a value" : "a value")
        : takes_register               ? (count > 1 ? "a register or '{'" : "a register")
        : expects[YYSYMBOL_TERM] || parser->last_kind == TOKEN_STRLEN ? "a value"
        : expects[YYSYMBOL_COMPARISON] ? "a comparison, 'key' or '-key'"
        : expects[YYSYMBOL_OPERATOR]   ? "an assignment such as ':=' or '+='"
        : expects[YYSYMBOL_PLUS]       ? "':=' or '+='"
        : expects[YYSYMBOL_THEN]       ? "'then' or 'begin'"
        : parser->nesting.count > 0    ? NULL
        : parser->function             ? "'{' and the function's value"
        : expects[YYSYMBOL_YYEOF]      ? "an operator"
        : count > 1                    ? "a string or '{'"
                                       : yysymbol_name(kinds[0]);
    octo_unexpected(parser, expected, takes_register);
    return 0;
}

// Bison calls this only when its stack is full.
static void octo_error(const Span *span, OctoParser *parser, const char *message) {
    (void)message;
    octo_fail_as(parser, CODE_LIMIT, *span, "this passes the expression nesting limit of %d unfinished operators, values and brackets", YYMAXDEPTH);
}

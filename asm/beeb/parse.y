/* BeebAsm's grammar. A syntax error ends the parse; beeb.c turns it into a statement that fails
   only if it runs, and starts again after it. */
%require "3.6"
%define api.pure full
%define api.prefix {beeb_}
%define api.token.prefix {TOKEN_}
%define api.location.type {Span}
%define parse.error custom
%locations
%param {BeebParser *parser}
%expect 0

%code requires {
#include "asm/beeb/parser.h"
}

%code provides {
int beeb_lex(BEEB_STYPE *value, Span *span, BeebParser *parser);
}

%code {
#define YYMAXDEPTH LIMIT_PARSER_STACK
#define YYLLOC_DEFAULT(result, parts, count) \
    (result) = (count) ? span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) \
                       : (Span){YYRHSLOC(parts, 0).start + YYRHSLOC(parts, 0).length, 0}
#define CHECK(succeeded) do { if (!(succeeded)) YYABORT; } while (0)
#define FORM(form) (parser->statement.variant = (form))

static void beeb_error(const Span *span, BeebParser *parser, const char *message);
}

%union {
    Operator op;
    Name *name;
    const Function *function;
    size_t count;
}

%token END ASSIGNMENT CALL DIRECTIVE MNEMONIC FOR MACRO PRINT
%token AT_WORD VALUE PLACE LONE_A INDIRECT STRAY EXPRESSION_GOAL
%token <name> NAME KEY GENERATOR AT_STATEMENT DEFINITION
%token <function> FUNCTION
%nterm <name> at_statement
%nterm <count> values

%left <op> OR
%left <op> AND
%left <op> COMPARISON
%left <op> SUM
%left <op> PRODUCT
%left <op> POWER
%precedence <op> PREFIX

%%

goal
    : statements
    | EXPRESSION_GOAL operand END           { CHECK(beeb_finish_statement(parser, @2)); }
    ;

statements
    : %empty
    | statements statement END              { CHECK(beeb_finish_statement(parser, @2)); }
    ;

statement
    : ASSIGNMENT operand
    | DIRECTIVE
    | DIRECTIVE operands
    | MNEMONIC addressing
    | CALL
    | CALL macro_arguments
    | FOR variable ',' operands
    | MACRO macro_name
    | MACRO macro_name parameters
    | PRINT printed
    | AT_WORD
    | header expression                     { calls_end_function(parser->program, @2); }
    | at_statement arguments ')'            { CHECK(beeb_at_statement(parser, $1, @$)); }
    ;

header       : definition arguments ')' COMPARISON { CHECK(beeb_function_header(parser, $4, @$)); } ;
definition   : DEFINITION                   { calls_open(parser->program, $1); } ;
at_statement : AT_STATEMENT                 { calls_open(parser->program, $1); $$ = $1; } ;
generator    : GENERATOR                    { calls_open(parser->program, $1); } ;

addressing
    : %empty                                { FORM(FORM_NONE); }
    | LONE_A                                { FORM(FORM_LONE_A); program_end_operand(parser->program); }
    | '#' operand                           { FORM(FORM_IMMEDIATE); }
    | operand                               { FORM(FORM_PLAIN); }
    | operand ',' 'X'                       { FORM(FORM_X); }
    | operand ',' 'Y'                       { FORM(FORM_Y); }
    | INDIRECT operand ')'                  { FORM(FORM_INDIRECT); }
    | INDIRECT operand ',' 'X' ')'          { FORM(FORM_INDIRECT_X); }
    | INDIRECT operand ')' ',' 'Y'          { FORM(FORM_INDIRECT_Y); }
    ;

variable   : NAME                           { parser->statement.name = $1; } ;
macro_name : NAME                           { CHECK(beeb_name_macro(parser, $1, @1)); } ;
parameters
    : NAME                                  { CHECK(beeb_parameter(parser, $1, @1)); }
    | parameters ',' NAME                   { CHECK(beeb_parameter(parser, $3, @3)); }
    ;

printed : printed_item | printed ',' printed_item ;
printed_item
    : %empty
    | PLACE printed_item
    | operand
    | '~' expression                        { program_end_operand(parser->program)->flags |= TERM_HEX; }
    ;

macro_arguments : macro_argument | macro_arguments ',' macro_argument ;
macro_argument
    : operand
    | '#' operand                           { CHECK(beeb_immediate_argument(parser, @1)); }
    ;

operands : operand | operands ',' operand ;
operand  : expression                       { program_end_operand(parser->program); } ;

expression
    : VALUE
    | '(' expression ')'
    | FUNCTION values ')'                   { CHECK(beeb_function(parser, $1, $2, @$)); }
    | generator arguments ')'               { CHECK(!(parser->fault = calls_close(parser->program, @$))); }
    | PREFIX expression                     { beeb_operator(parser, $1, @$); }
    | expression POWER expression           { beeb_operator(parser, $2, @$); }
    | expression PRODUCT expression         { beeb_operator(parser, $2, @$); }
    | expression SUM expression             { beeb_operator(parser, $2, @$); }
    | expression COMPARISON expression      { beeb_operator(parser, $2, @$); }
    | expression AND expression             { beeb_operator(parser, $2, @$); }
    | expression OR expression              { beeb_operator(parser, $2, @$); }
    ;

values
    : expression                            { $$ = 1; }
    | values ',' expression                 { $$ = $1 + 1; }
    ;

arguments      : %empty | some_arguments ;
some_arguments : argument | some_arguments comma argument ;
comma          : ','                        { calls_add_comma(parser->program, @1); } ;
argument
    : expression                            { calls_add_argument(parser->program, NULL, @$); }
    | KEY expression                        { calls_add_argument(parser->program, $1, @$); }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, BeebParser *parser) {
    yysymbol_kind_t found = yypcontext_token(context);
    beeb_unexpected(parser, *yypcontext_location(context), found == YYSYMBOL_END || found == YYSYMBOL_YYEOF);
    return 0;
}

// Bison calls this only when its stack is full.
static void beeb_error(const Span *span, BeebParser *parser, const char *message) {
    (void)message;
    beeb_fail_as(parser, CODE_LIMIT, *span, "this passes the expression nesting limit of %d unfinished operators, values and brackets", YYMAXDEPTH);
}

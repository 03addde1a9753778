/* BeebAsm's tokens. A value is added to the expression as soon as it is read: the grammar has
   reduced everything before it by then, because a value can only follow an operator or a comma. */
%top{
#include "asm/beeb/parser.h"
#include "asm/beeb/parse.h"
}

%option reentrant prefix="beeb_yy" extra-type="BeebParser *"
%option 8bit batch never-interactive nodefault noinput nounput noyywrap nounistd warn

%x OPERAND VALUE ARGUMENT OPERATOR INDEX NAMES

%{
#define YY_DECL int beeb_scan(BEEB_STYPE *value, BeebParser *parser, yyscan_t yyscanner)
#define YY_INPUT(buffer, result, room) result = feed_read(&yyextra->feed, buffer, (size_t)(room))
#define YY_USER_ACTION feed_match(&parser->feed, (size_t)yyleng);

#define RESUME_AT(offset) FEED_RESUME_AT(&parser->feed, offset)
#define KEEP(length) RESUME_AT(parser->feed.start + (length))
#define GIVE(token, state) do { BEGIN(state); return token; } while (0)
#define GIVE_IF(valid, token, state) GIVE((valid) ? token : TOKEN_BEEB_error, state)
#define GIVE_OPERATOR(token, operator) do { value->op = operator; GIVE(token, VALUE); } while (0)
// For a statement that one match holds, and so the grammar has nothing to arrange.
#define FINISH(end) \
    do { \
        Span whole = {parser->feed.base + (uint32_t)parser->feed.start, (uint32_t)((end) - parser->feed.start)}; \
        if (!beeb_finish_statement(parser, whole)) return TOKEN_BEEB_error; \
        RESUME_AT(beeb_skip_to_statement(parser, end)); \
    } while (0)
#define INTERN(text) names_intern(&parser->program->names, text)
%}

BLANK    [ \t]
NAME     [A-Za-z_][A-Za-z0-9_]*[%$]?
DIGITS   [0-9]+(_[0-9]+)*
DECIMAL  ({DIGITS}("."{DIGITS}?)?|"."{DIGITS})([eE][+-]?{DIGITS})?

%%

<*>{BLANK}+                 ;

":"                         ;
[;\\\n\r]                   RESUME_AT(beeb_skip_to_statement(parser, parser->feed.start));
"{"                         beeb_begin_statement(parser, STATEMENT_OPEN); FINISH(parser->feed.cursor);
"}"                         beeb_begin_statement(parser, STATEMENT_CLOSE); FINISH(parser->feed.cursor);
".@"                        if (!beeb_begin_nameless_label(parser)) return TOKEN_BEEB_error; FINISH(parser->feed.cursor);
"."[*^]?{NAME}              beeb_begin_label(parser); FINISH(parser->feed.cursor);
"@def"{BLANK}+{NAME}"("     {
    value->name = INTERN(text_trim((Text){yytext + 4, (size_t)yyleng - 5}));
    beeb_begin_definition(parser, value->name);
    (void)beeb_open_bracket(parser, true);
    GIVE(TOKEN_DEFINITION, ARGUMENT);
}
"@"{NAME}                   GIVE_IF(beeb_begin_at_word(parser), TOKEN_AT_WORD, OPERATOR);
"@"{NAME}"("                {
    value->name = INTERN(((Text){yytext + 1, (size_t)yyleng - 2}));
    beeb_begin_at_statement(parser, value->name->text);
    (void)beeb_open_bracket(parser, true);
    GIVE(TOKEN_AT_STATEMENT, ARGUMENT);
}
{NAME}                      {
    size_t end = 0;
    WordKind kind = beeb_classify_word(parser, &end);
    if (beeb_take_simple_operands(parser, &end)) {
        FINISH(end);
        break;
    }
    RESUME_AT(end);
    switch (kind == WORD_DIRECTIVE ? parser->statement.kind : STATEMENT_KIND_COUNT) {
    case STATEMENT_FOR:   GIVE(TOKEN_FOR, NAMES);
    case STATEMENT_MACRO: GIVE(TOKEN_MACRO, NAMES);
    case STATEMENT_PRINT: GIVE(TOKEN_PRINT, VALUE);
    default:              break;
    }
    if (kind == WORD_MACRO_CALL) {
        GIVE(TOKEN_CALL, VALUE);
    }
    if (kind == WORD_MNEMONIC && parser->statement.variant != FORM_BIT) {
        GIVE(TOKEN_MNEMONIC, OPERAND);
    }
    GIVE(kind == WORD_ASSIGNMENT ? TOKEN_ASSIGNMENT : TOKEN_DIRECTIVE, VALUE);
}
.                           beeb_begin_statement(parser, STATEMENT_FAULT); return TOKEN_STRAY;
<INITIAL><<EOF>>            parser->feed.start = parser->feed.cursor; return TOKEN_YYEOF;

 /* Where an argument of an @ call is due, the statement goes on at the next line. */
<ARGUMENT>[;\\\n\r]          RESUME_AT(beeb_skip_to_statement(parser, parser->feed.start));

<OPERAND,VALUE,ARGUMENT,OPERATOR,INDEX,NAMES>{
[;\\\n\r]                   RESUME_AT(beeb_skip_to_statement(parser, parser->feed.start)); GIVE(TOKEN_END, INITIAL);
[:{}]                       KEEP(0); GIVE(TOKEN_END, INITIAL);
<<EOF>>                     parser->feed.start = parser->feed.cursor; GIVE(TOKEN_END, INITIAL);
}

<OPERAND>{
"("                         GIVE(TOKEN_INDIRECT, VALUE);
[Aa]                        {
    beeb_add_name(parser);
    char next = feed_at(&parser->feed, feed_skip_blanks(&parser->feed, parser->feed.cursor));
    GIVE(beeb_ends_statement(next) ? TOKEN_LONE_A : TOKEN_VALUE, OPERATOR);
}
}

<ARGUMENT>{NAME}{BLANK}*"=" {
    if (feed_at(&parser->feed, parser->feed.cursor) != '=') {
        value->name = INTERN(text_trim((Text){yytext, (size_t)yyleng - 1}));
        GIVE(TOKEN_KEY, VALUE);
    }
    KEEP(0);
    BEGIN(VALUE);
}

<OPERAND,VALUE,ARGUMENT>{
{DECIMAL}                   beeb_add_decimal(parser); GIVE(TOKEN_VALUE, OPERATOR);
[&$][0-9A-Fa-f_]*           GIVE_IF(beeb_add_based(parser, 4), TOKEN_VALUE, OPERATOR);
"%"[01_]*                   GIVE_IF(beeb_add_based(parser, 1), TOKEN_VALUE, OPERATOR);
'([^\n\r]|[\xC2-\xF4][\x80-\xBF]+)' GIVE_IF(beeb_add_character(parser), TOKEN_VALUE, OPERATOR);
\"([^"\n\r]|\"\")*\"        beeb_add_string(parser); GIVE(TOKEN_VALUE, OPERATOR);
"*"                         {
    program_add_term(parser->program, OP_HERE, feed_span(&parser->feed));
    GIVE(TOKEN_VALUE, OPERATOR);
}
"FILELINE$"|"CALLSTACK$"    {
    if (beeb_add_place(parser, yytext[0] == 'F' ? OP_FILE_LINE : OP_CALL_STACK)) {
        GIVE(TOKEN_PLACE, VALUE);
    }
    GIVE(TOKEN_VALUE, OPERATOR);
}
{NAME}                      beeb_add_name(parser); GIVE(TOKEN_VALUE, OPERATOR);
{NAME}("."{NAME})+          GIVE_IF(beeb_add_extended_name(parser, "paths into braces"), TOKEN_VALUE, OPERATOR);
"@"[-+]                     GIVE_IF(beeb_add_extended_name(parser, "nameless labels"), TOKEN_VALUE, OPERATOR);
{NAME}"~"?"("               {
    value->function = beeb_find_function((Text){yytext, (size_t)yyleng - 1});
    if (value->function) {
        GIVE_IF(beeb_open_bracket(parser, false), TOKEN_FUNCTION, VALUE);
    }
    KEEP((size_t)yyleng - (yytext[yyleng - 2] == '~' ? 2 : 1));
    beeb_add_name(parser);
    GIVE(TOKEN_VALUE, OPERATOR);
}
"@"{NAME}"("                {
    value->name = INTERN(((Text){yytext + 1, (size_t)yyleng - 2}));
    GIVE_IF(beeb_open_bracket(parser, true), TOKEN_GENERATOR, ARGUMENT);
}
[(\[]                       GIVE_IF(beeb_open_bracket(parser, false), '(', VALUE);
"-"                         GIVE_OPERATOR(TOKEN_PREFIX, OP_NEGATE);
"+"                         GIVE_OPERATOR(TOKEN_PREFIX, OP_IDENTITY);
"<"                         GIVE_OPERATOR(TOKEN_PREFIX, OP_LOW);
">"                         GIVE_OPERATOR(TOKEN_PREFIX, OP_HIGH);
"~"                         GIVE('~', VALUE);
"#"                         GIVE('#', VALUE);
}

<OPERATOR>{
"^"                         GIVE_OPERATOR(TOKEN_POWER, OP_POWER);
"*"                         GIVE_OPERATOR(TOKEN_PRODUCT, OP_MULTIPLY);
"/"                         GIVE_OPERATOR(TOKEN_PRODUCT, OP_DIVIDE);
(?i:DIV)                    GIVE_OPERATOR(TOKEN_PRODUCT, OP_DIV);
"%"|(?i:MOD)                GIVE_OPERATOR(TOKEN_PRODUCT, OP_MOD);
"<<"                        GIVE_OPERATOR(TOKEN_PRODUCT, OP_SHIFT_LEFT);
">>"                        GIVE_OPERATOR(TOKEN_PRODUCT, OP_SHIFT_RIGHT);
"+"                         GIVE_OPERATOR(TOKEN_SUM, OP_ADD);
"-"                         GIVE_OPERATOR(TOKEN_SUM, OP_SUBTRACT);
"="|"=="                    GIVE_OPERATOR(TOKEN_COMPARISON, OP_EQUAL);
"<>"|"!="                   GIVE_OPERATOR(TOKEN_COMPARISON, OP_UNEQUAL);
"<"                         GIVE_OPERATOR(TOKEN_COMPARISON, OP_LESS);
"<="                        GIVE_OPERATOR(TOKEN_COMPARISON, OP_LESS_EQUAL);
">"                         GIVE_OPERATOR(TOKEN_COMPARISON, OP_GREATER);
">="                        GIVE_OPERATOR(TOKEN_COMPARISON, OP_GREATER_EQUAL);
(?i:AND)                    GIVE_OPERATOR(TOKEN_AND, OP_AND);
(?i:OR)                     GIVE_OPERATOR(TOKEN_OR, OP_OR);
(?i:EOR)                    GIVE_OPERATOR(TOKEN_OR, OP_XOR);
}

<OPERAND,VALUE,ARGUMENT,OPERATOR,NAMES>"," {
    if (parser->brackets.count > 0) {
        GIVE(',', ARRAY_LAST(parser->brackets).is_call ? ARGUMENT : VALUE);
    }
    StatementKind kind = parser->statement.kind;
    bool is_index = kind == STATEMENT_MOS6502 && parser->statement.variant != FORM_BIT;
    GIVE(',', is_index ? INDEX : kind == STATEMENT_MACRO ? NAMES : VALUE);
}
<ARGUMENT,OPERATOR>[)\]]    GIVE_IF(beeb_close_bracket(parser), ')', OPERATOR);

<INDEX>[Xx]                 GIVE('X', OPERATOR);
<INDEX>[Yy]                 GIVE('Y', OPERATOR);
<NAMES>{NAME}               value->name = INTERN(feed_token(&parser->feed)); return TOKEN_NAME;

<OPERAND,VALUE,ARGUMENT,OPERATOR,INDEX,NAMES>. return TOKEN_STRAY;

%%

_Static_assert(NAMES == BEEB_NAMES, "BeebState lists the start conditions in order");

int beeb_lex(BEEB_STYPE *value, Span *span, BeebParser *parser) {
    struct yyguts_t *yyg = parser->scanner;
    int token = TOKEN_EXPRESSION_GOAL;
    if (parser->goal != PARSE_EXPRESSION || parser->goal_announced) {
        parser->state = (BeebState)YY_START;
        token = beeb_scan(value, parser, parser->scanner);
    }
    parser->goal_announced = true;
    *span = feed_span(&parser->feed);
    if (program_statement_is_full(parser->program)) {
        beeb_fail_as(parser, CODE_LIMIT, *span, "this passes the limit of %d terms in a statement", LIMIT_STATEMENT_TERMS);
        return TOKEN_BEEB_error;
    }
    // Cheaper than rules, since flex spends more on each match than on each character.
    yyscan_t yyscanner = parser->scanner;
    if (token != TOKEN_EXPRESSION_GOAL && token != TOKEN_YYEOF) {
        size_t after_blanks = feed_skip_blanks(&parser->feed, parser->feed.cursor);
        if (after_blanks > parser->feed.cursor) {
            RESUME_AT(after_blanks);
        }
    }
    return token;
}

void beeb_scanner_open(BeebParser *parser) {
    if (yylex_init_extra(parser, &parser->scanner) != 0) {
        abort();
    }
}

void beeb_scanner_close(BeebParser *parser) {
    yylex_destroy(parser->scanner);
}

void beeb_scanner_seek(BeebParser *parser, size_t offset, BeebState state) {
    struct yyguts_t *yyg = parser->scanner;
    parser->feed.fed = parser->feed.cursor = parser->feed.start = offset;
    yyrestart(NULL, parser->scanner);
    BEGIN((int)state);
}

/* Octo's tokens are split on white space alone. Only within an @ call do commas, brackets and
   equals signs split them too. */
%top{
#include "asm/octo/parser.h"
#include "macros/generators/generator.h"
}

%option reentrant prefix="octo_yy" extra-type="OctoParser *"
%option 8bit batch never-interactive nodefault noinput nounput noyywrap nounistd warn

%x CALL BRACES

%{
#define YY_DECL static int scan_piece(Token *token, OctoParser *parser, yyscan_t yyscanner)
#define YY_INPUT(buffer, result, room) result = feed_read(&yyextra->feed, buffer, (size_t)(room))
#define YY_USER_ACTION feed_match(&parser->feed, (size_t)yyleng);

#define KEEP(length) FEED_RESUME_AT(&parser->feed, parser->feed.start + (length))
#define GIVE(token_kind) do { token->kind = token_kind; return 1; } while (0)
#define GIVE_NAMED(token_kind, text) \
    do { token->name = names_intern(&parser->program->names, text); GIVE(token_kind); } while (0)
#define GIVE_WORD() GIVE_NAMED(LEXED_WORD, feed_token(&parser->feed))
#define NEST(opener, state) do { ARRAY_PUSH(parser->scanner_nesting, opener); BEGIN(state); } while (0)
#define UNNEST() \
    BEGIN(--parser->scanner_nesting.count == 0 ? INITIAL : ARRAY_LAST(parser->scanner_nesting) == '(' ? CALL : BRACES)
%}

INTEGER  [+-]?([0-9]+|0[xX][0-9a-fA-F]+|0b[01]+)
WORD     [^ \t\n\r\v#"\0]
PART     [^ \t\n\r\v#"\0,(){}=]
BRACED   [^ \t\n\r\v#"\0}@]
NAME     [A-Za-z_][A-Za-z0-9_-]*
STRING   \"([^"\\]|\\(.|\n))*\"

%%

<*>[ \t\v]+                 ;
<*>[\n\r][ \t\n\r\v]*       parser->at_line_start = true;
<*>"#"                      FEED_RESUME_AT(&parser->feed, feed_line_end(&parser->feed, parser->feed.cursor));
<*>{INTEGER}                token->number = octo_integer(feed_token(&parser->feed)); GIVE(LEXED_NUMBER);
<*>\"                       octo_fault_token(parser, token, feed_span(&parser->feed), "this string has no closing quote"); return 1;
<*>\0                       octo_fault_token(parser, token, feed_span(&parser->feed), "a NUL byte cannot be outside a comment or a string; is this a binary file?"); return 1;
<INITIAL,BRACES>{STRING}    octo_string(parser, token, LEXED_WORD); return 1;
<CALL>{STRING}              octo_string(parser, token, LEXED_STRING); return 1;

"@def"[ \t]+{NAME}"("       {
    token->name = names_intern(&parser->program->names, text_trim((Text){yytext + 4, (size_t)yyleng - 5}));
    NEST('(', CALL);
    GIVE(LEXED_DEFINITION);
}
<CALL,BRACES>"@"{NAME}"("   |
"@"{NAME}"("{WORD}*         {
    Text name = {yytext + 1, strcspn(yytext + 1, "(")};
    // Plain Octo allows a name such as @spot(1), so without a @def only what is or resembles a generator is a call.
    if (YY_START == INITIAL && !at_statement_find(name) && !generator_find(name) && !octo_defines_functions(parser) &&
        (memchr(name.chars, '-', name.length) || !generator_suggest(name))) {
        GIVE_WORD();
    }
    if (YY_START == INITIAL && octo_is_own_name(names_find(&parser->program->names, feed_token(&parser->feed)))) {
        GIVE_WORD();
    }
    token->name = names_intern(&parser->program->names, name);
    KEEP(name.length + 2);
    NEST('(', CALL);
    GIVE(LEXED_GENERATOR);
}
{WORD}+                     GIVE_WORD();

<CALL>{
{PART}+[ \t]*"="            GIVE_NAMED(LEXED_KEY, text_trim((Text){yytext, (size_t)yyleng - 1}));
{PART}+|[(}=]               GIVE_WORD();
","                         GIVE(LEXED_COMMA);
")"                         UNNEST(); GIVE(LEXED_CLOSE);
"{"                         NEST('{', BRACES); GIVE_WORD();
}

<BRACES>{BRACED}+|"@"       GIVE_WORD();
<BRACES>"}"                 UNNEST(); GIVE_WORD();

<*><<EOF>>                  return 0;

%%

static void read_piece(OctoParser *parser, Span piece) {
    parser->feed = feed_of(parser->program->loader.sources, piece);
    parser->at_line_start = true;
    yyrestart(NULL, parser->scanner);
}

// Passes over spaces and comments, for less than a match of each would cost.
static size_t skip_gap(OctoParser *parser, size_t at) {
    Feed *feed = &parser->feed;
    for (; at < feed->text.length; at++) {
        char next = feed->text.chars[at];
        if (next == '#') {
            at = feed_line_end(feed, at) - 1;
        } else if (next == '\n' || next == '\r') {
            parser->at_line_start = true;
        } else if (next != ' ' && next != '\t') {
            break;
        }
    }
    return at;
}

void octo_scan(OctoParser *parser, Token *token) {
    struct yyguts_t *yyg = parser->scanner;
    yyscan_t yyscanner = parser->scanner;
    *token = (Token){.kind = LEXED_END};
    if (parser->scanner_nesting.count == 0) {
        BEGIN(INITIAL);
    }
    while (parser->next_piece == 0 || !scan_piece(token, parser, parser->scanner)) {
        if (parser->next_piece == parser->pieces.count) {
            token->span = token->site = (Span){parser->feed.base + (uint32_t)parser->feed.text.length, 0};
            return;
        }
        read_piece(parser, parser->pieces.items[parser->next_piece++]);
    }
    token->site = feed_span(&parser->feed);
    token->span = token->span.start ? token->span : token->site;
    token->starts_line = parser->at_line_start;
    parser->at_line_start = false;
    FEED_RESUME_AT(&parser->feed, skip_gap(parser, parser->feed.cursor));
}

enum { HEX_BYTE = 4, HEX_STRIDE = 5, MOST_HEX_BYTES = 64 };

// Whether `text` starts with 0xHH, and then its value.
static inline bool read_hex_byte(const char *text, uint8_t *byte) {
    unsigned high = ascii_digit_value(text[2]);
    unsigned low = ascii_digit_value(text[3]);
    *byte = (uint8_t)(high * 16 + low);
    return (high | low) < 16 && memcmp(text, "0x", 2) == 0;
}

// Reads as many as stand one space apart, up to MOST_HEX_BYTES, and gives their count.
static size_t read_hex_bytes(Text text, uint8_t *bytes) {
    size_t most = text.length / HEX_STRIDE < MOST_HEX_BYTES ? text.length / HEX_STRIDE : MOST_HEX_BYTES;
    size_t count = 0;
    for (const char *at = text.chars; count < most && read_hex_byte(at, &bytes[count]); at += HEX_STRIDE) {
        if (at[HEX_BYTE] != ' ') {
            return count + (at[HEX_BYTE] == '\n' || at[HEX_BYTE] == '\r');
        }
        count++;
    }
    return count;
}

// Tools write sprite data in this form, and reading it here makes a big game twice as fast.
void octo_scan_more_bytes(OctoParser *parser) {
    struct yyguts_t *yyg = parser->scanner;
    yyscan_t yyscanner = parser->scanner;
    Feed *feed = &parser->feed;
    size_t at = feed->cursor;
    uint8_t bytes[MOST_HEX_BYTES];
    size_t count = 0;
    while (!program_is_full(parser->program) && (count = read_hex_bytes(text_from(feed->text, at), bytes)) > 0) {
        if (parser->at_line_start) {
            octo_flush_run(parser);
            parser->run_start.site = (Span){feed->base + (uint32_t)at, HEX_BYTE};
            parser->unknown_word = NULL;
            parser->at_line_start = false;
        }
        buffer_append(&parser->run, bytes, count);
        at += (count - 1) * HEX_STRIDE;
        parser->run_end = (Span){feed->base + (uint32_t)at, HEX_BYTE};
        at = skip_gap(parser, at + HEX_BYTE);
    }
    FEED_RESUME_AT(feed, at);
}

void octo_scanner_open(OctoParser *parser) {
    if (yylex_init_extra(parser, &parser->scanner) != 0) {
        abort();
    }
}

void octo_scanner_close(OctoParser *parser) {
    yylex_destroy(parser->scanner);
}

void octo_scanner_rewind(OctoParser *parser) {
    parser->next_piece = 0;
    parser->scanner_nesting.count = 0;
    parser->expander.waiting.count = 0;
}

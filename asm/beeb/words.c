// The scanner's longer actions: labels, literals and brackets.
#include "asm/beeb/parser.h"
#include "base/unicode.h"

enum { EXACT_DECIMAL_DIGITS = 15 };

// ---- Statements

void beeb_begin_statement(BeebParser *parser, StatementKind kind) {
    parser->statement = (Statement){.kind = (uint8_t)kind};
    parser->directive = NULL;
    parser->at_statement = NULL;
    parser->statement_start = parser->feed.start;
}

void beeb_begin_label(BeebParser *parser) {
    Text name = text_from(feed_token(&parser->feed), 1);
    beeb_begin_statement(parser, STATEMENT_LABEL);
    if (name.chars[0] == '^' || name.chars[0] == '*') {
        parser->statement.variant = name.chars[0] == '^' ? LABEL_PARENT : LABEL_GLOBAL;
        name = text_from(name, 1);
    }
    parser->statement.name = names_intern(&parser->program->names, name);
}

void beeb_begin_definition(BeebParser *parser, const Name *name) {
    beeb_begin_statement(parser, STATEMENT_FAULT);
    parser->at_statement = &AT_DEFINITION;
    parser->statement.name = calls_function_name(parser->program, name);
}

bool beeb_begin_nameless_label(BeebParser *parser) {
    Span span = feed_span(&parser->feed);
    beeb_begin_label(parser);
    parser->statement.variant = LABEL_NAMELESS;
    return ascii_is_word(feed_at(&parser->feed, parser->feed.cursor))
               ? beeb_fail(parser, span, "a label is either '.name' or '.@', which has no name")
               : beeb_extension(parser, span, "nameless labels");
}

void beeb_begin_at_statement(BeebParser *parser, Text name) {
    beeb_begin_statement(parser, STATEMENT_FAULT);
    parser->at_statement = at_statement_find(name);
}

bool beeb_begin_at_word(BeebParser *parser) {
    beeb_begin_at_statement(parser, text_from(feed_token(&parser->feed), 1));
    const AtStatement *row = parser->at_statement;
    Span span = feed_span(&parser->feed);
    if (!row) {
        return beeb_fail(parser, span,
                         text_is(feed_token(&parser->feed), "@def")
                             ? BEEB_DEFINITION_USAGE
                             : "expected a call such as @name(...)");
    }
    return !row->signature ||
           beeb_fail(parser, span, "this must be @%s(%s), with no space before the '('", row->name,
                     row->signature);
}

// ---- Values

static void add_number(BeebParser *parser, double number) {
    program_add_term(parser->program, OP_NUMBER, feed_span(&parser->feed))->number = number;
}

void beeb_add_decimal(BeebParser *parser) {
    Text text = feed_token(&parser->feed);
    uint64_t whole = 0;
    size_t digits = 0;
    for (; digits < text.length && digits < EXACT_DECIMAL_DIGITS &&
           ascii_is_digit(text.chars[digits]);
         digits++) {
        whole = whole * 10 + (uint64_t)(text.chars[digits] - '0');
    }
    if (digits == text.length) {
        add_number(parser, (double)whole);
        return;
    }
    Buffer plain = {0};
    for (size_t i = 0; i < text.length; i++) {
        if (text.chars[i] != '_') {
            buffer_byte(&plain, (uint8_t)text.chars[i]);
        }
    }
    add_number(parser, strtod(buffer_terminated(&plain), NULL));
    buffer_free(&plain);
}

bool beeb_add_based(BeebParser *parser, unsigned bits_per_digit) {
    Text text = feed_token(&parser->feed);
    Span span = feed_span(&parser->feed);
    uint64_t number = 0;
    if (text.length == 1) {
        return beeb_fail(parser, span, "expected %s digits after '%c'",
                         bits_per_digit == 1 ? "binary" : "hexadecimal", text.chars[0]);
    }
    for (size_t i = 1; i < text.length; i++) {
        if (text.chars[i] != '_') {
            number = number << bits_per_digit | ascii_digit_value(text.chars[i]);
        } else if (i == 1 || i + 1 == text.length || text.chars[i + 1] == '_') {
            return beeb_fail(parser, span, "a '_' in a number must stand between two digits");
        }
        if (number > UINT32_MAX) {
            return beeb_fail_as(parser, CODE_RANGE, span, "this number does not fit in 32 bits");
        }
    }
    add_number(parser, (double)number);
    return true;
}

bool beeb_add_character(BeebParser *parser) {
    Text inside = text_from(feed_token(&parser->feed), 1);
    uint32_t code = unicode_next(&inside);
    if (code >= 0x80 && code != UNICODE_POUND) {
        return beeb_fail_as(parser, CODE_CHARACTER, feed_span(&parser->feed),
                            "the BBC Micro has no character for %s",
                            unicode_describe(&parser->program->arena, code));
    }
    // BeebAsm turns each tab into a space before it reads a line.
    add_number(parser, code == UNICODE_POUND ? BBC_POUND : code == '\t' ? ' ' : code);
    return true;
}

void beeb_add_string(BeebParser *parser) {
    Text text = feed_token(&parser->feed);
    char *chars = arena_alloc(&parser->program->arena, text.length);
    size_t length = 0;
    for (size_t i = 1; i + 1 < text.length; i++) {
        chars[length++] = (char)(text.chars[i] == '\t' ? ' ' : text.chars[i]);
        i += text.chars[i] == '"';
    }
    program_add_string(parser->program, (Text){chars, length}, feed_span(&parser->feed));
}

void beeb_add_name(BeebParser *parser) {
    Text text = feed_token(&parser->feed);
    Operator op = text.chars[text.length - 1] == '$' && text_is(text, "TIME$") ? OP_TIME : OP_NAME;
    Name *name = names_intern(&parser->program->names, text);
    program_add_term(parser->program, op, feed_span(&parser->feed))->name = name;
}

bool beeb_add_extended_name(BeebParser *parser, const char *kind) {
    beeb_add_name(parser);
    return beeb_extension(parser, feed_span(&parser->feed), kind);
}

bool beeb_add_place(BeebParser *parser, Operator op) {
    if (parser->statement.kind != STATEMENT_PRINT) {
        beeb_add_name(parser);
        return false;
    }
    (void)program_add_term(parser->program, op, feed_span(&parser->feed));
    (void)program_end_operand(parser->program);
    return true;
}

// ---- Brackets

bool beeb_open_bracket(BeebParser *parser, bool is_call) {
    Span span = {parser->feed.base + (uint32_t)parser->feed.cursor - 1, 1};
    char closer = feed_at(&parser->feed, parser->feed.cursor - 1) == '[' ? ']' : ')';
    ARRAY_PUSH(parser->brackets, (Bracket){span, closer, is_call});
    return parser->brackets.count <= LIMIT_BEEBASM_BRACKETS ||
           beeb_fail_as(parser, CODE_LIMIT, span,
                        "this passes the expression nesting limit of %d brackets",
                        LIMIT_BEEBASM_BRACKETS);
}

bool beeb_close_bracket(BeebParser *parser) {
    char closer = feed_at(&parser->feed, parser->feed.start);
    // With none open, this may still end an indirect operand; the grammar decides.
    char wanted = (char)(parser->brackets.count > 0 ? ARRAY_LAST(parser->brackets).closer : ')');
    if (closer != wanted) {
        return beeb_fail(parser, feed_span(&parser->feed), "expected '%c', but found '%c'", wanted,
                         closer);
    }
    parser->brackets.count -= parser->brackets.count > 0;
    return true;
}

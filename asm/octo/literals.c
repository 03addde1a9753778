// Numbers and strings.
#include "asm/octo/parser.h"
#include "base/unicode.h"

enum { LONGEST_REAL = 64 };

double octo_integer(Text text) {
    bool negative = text.chars[0] == '-';
    size_t at = negative || text.chars[0] == '+';
    unsigned base = 10;
    if (text.length > at + 2 && !ascii_is_digit(text.chars[at + 1])) {
        base = text.chars[at + 1] == 'b' ? 2 : 16;
        at += 2;
    }
    uint64_t whole = 0;
    for (; at < text.length && whole < UINT64_MAX / 16; at++) {
        whole = whole * base + (unsigned)ascii_hex_value(text.chars[at]);
    }
    double number = (double)whole;
    for (; at < text.length; at++) {
        number = number * base + ascii_hex_value(text.chars[at]);
    }
    return negative ? -number : number;
}

bool octo_real(Text text, double *number) {
    Text digits = text.length > 0 && strchr("+-", text.chars[0]) ? text_from(text, 1) : text;
    if (digits.length == 0 || text.length >= LONGEST_REAL) {
        return false;
    }
    char *end = NULL;
    if (text_is(digits, "Infinity") ||
        ((ascii_is_digit(digits.chars[0]) || digits.chars[0] == '.') &&
         strspn(digits.chars, "0123456789.eE+-") == digits.length)) {
        *number = strtod(text.chars, &end);
    } else if (text.length > 2 && text.chars[0] == '0' && strchr("BoO", text.chars[1]) &&
               ascii_is_digit(text.chars[2])) {
        *number = (double)strtoull(text.chars + 2, &end, text.chars[1] == 'B' ? 2 : 8);
    }
    return end == text.chars + text.length;
}

void octo_fault_token(OctoParser *parser, Token *token, Span span, const char *message) {
    token->kind = LEXED_FAULT;
    token->span = span;
    token->name = names_intern(&parser->program->names, text_of(message));
}

void octo_string(OctoParser *parser, Token *token, TokenKind kind) {
    static const char written[] = "tnrv0\\\"";
    static const char meant[] = "\t\n\r\v\0\\\"";
    Text text = feed_token(&parser->feed);
    Buffer chars = {0};
    token->kind = (uint8_t)kind;
    token->quoted = true;
    for (size_t i = 1; i + 1 < text.length && token->kind == kind; i++) {
        char c = text.chars[i];
        if (c == '\\') {
            const char *escape = memchr(written, text.chars[++i], sizeof written - 1);
            c = (char)(escape ? meant[escape - written] : c);
            if (!escape) {
                octo_fault_token(parser, token,
                                 (Span){feed_span(&parser->feed).start + (uint32_t)i - 1, 2},
                                 "the escapes in a string are \\t \\n \\r \\v \\0 \\\\ and \\\"");
            }
        }
        buffer_byte(&chars, (uint8_t)c);
    }
    if (token->kind == kind) {
        token->name = names_intern(&parser->program->names, buffer_as_text(&chars));
    }
    buffer_free(&chars);
}

bool octo_next_unit(Text *rest, uint32_t *pending, uint32_t *unit) {
    *unit = *pending;
    *pending = 0;
    if (*unit != 0 || rest->length == 0) {
        return *unit != 0;
    }
    *unit = unicode_next(rest);
    if (*unit > UINT16_MAX) {
        *pending = 0xDC00 + (*unit & 0x3FF);
        *unit = 0xD800 + ((*unit - 0x10000) >> 10);
    }
    return true;
}

uint32_t octo_length(Text text) {
    uint32_t count = 0;
    for (uint32_t pending = 0, unit = 0; octo_next_unit(&text, &pending, &unit);) {
        count++;
    }
    return count;
}

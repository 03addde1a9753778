// Most statements are a mnemonic or an EQUB with bare names and numbers. Reading those here,
// without a match and a reduction for each piece, takes a tenth off the time for a big source.
// Anything else is left untouched for the grammar. tests/unit/test_shortcuts.c checks that the two
// make the same statements.
#include "asm/beeb/parser.h"

enum { MOST_DIGITS = 8, MOST_ITEMS = 256 };

// Adds the name or the whole number at `at` as an operand, and leaves the cursor after it.
static inline bool take_atom(BeebParser *parser, size_t at) {
    Feed *feed = &parser->feed;
    Text text = feed->text;
    feed->start = at = feed_skip_blanks(feed, at);
    char first = feed_at(feed, at);
    unsigned base = first == '&' || first == '$' ? 16 : first == '%' ? 2 : 10;
    if (base == 10 && !ascii_is_digit(first)) {
        while (at < text.length && ascii_is_word(text.chars[at])) {
            at++;
        }
        feed->cursor = at;
        if (at == feed->start) {
            return false;
        }
        beeb_add_name(parser);
    } else {
        at += base != 10;
        size_t first_digit = at;
        uint32_t number = 0;
        for (; at < text.length && ascii_digit_value(text.chars[at]) < base; at++) {
            number = number * base + ascii_digit_value(text.chars[at]);
        }
        feed->cursor = at;
        if (at == first_digit || at - first_digit > MOST_DIGITS) {
            return false;
        }
        program_add_term(parser->program, OP_NUMBER, feed_span(feed))->number = number;
    }
    (void)program_end_operand(parser->program);
    return true;
}

static bool take_items(BeebParser *parser) {
    Feed *feed = &parser->feed;
    size_t at = feed->cursor;
    while (parser->program->operand_count < MOST_ITEMS && take_atom(parser, at)) {
        at = feed_skip_blanks(feed, feed->cursor);
        if (feed_at(feed, at++) != ',') {
            return true;
        }
    }
    return false;
}

static bool take_addressing(BeebParser *parser) {
    Feed *feed = &parser->feed;
    size_t at = feed_skip_blanks(feed, feed->cursor);
    bool immediate = feed_at(feed, at) == '#';
    parser->statement.variant = FORM_NONE;
    if (beeb_ends_statement(feed_at(feed, at))) {
        return true;
    }
    if (!take_atom(parser, at + immediate) ||
        (feed->cursor == feed->start + 1 && ascii_upper(feed->text.chars[feed->start]) == 'A')) {
        return false;
    }
    char index = ascii_upper(feed_at(feed, feed->cursor + 1));
    bool indexed =
        !immediate && feed_at(feed, feed->cursor) == ',' && (index == 'X' || index == 'Y');
    feed->cursor += indexed ? 2 : 0;
    parser->statement.variant = immediate      ? FORM_IMMEDIATE
                                : !indexed     ? FORM_PLAIN
                                : index == 'X' ? FORM_X
                                               : FORM_Y;
    return true;
}

bool beeb_take_simple_operands(BeebParser *parser, size_t *end) {
    Feed *feed = &parser->feed;
    StatementKind kind = parser->statement.kind;
    if ((kind != STATEMENT_MOS6502 && kind != STATEMENT_DATA) || parser->grammar_only ||
        (kind == STATEMENT_MOS6502 && parser->statement.variant == FORM_BIT)) {
        return false;
    }
    size_t start = feed->start;
    size_t cursor = feed->cursor;
    uint8_t variant = parser->statement.variant;
    feed->cursor = *end;
    bool taken = (kind == STATEMENT_DATA ? take_items(parser) : take_addressing(parser)) &&
                 beeb_ends_statement(feed_at(feed, feed_skip_blanks(feed, feed->cursor)));
    if (taken) {
        *end = feed->cursor;
    } else {
        program_drop_terms(parser->program);
        parser->statement.variant = variant;
    }
    feed->start = start;
    feed->cursor = cursor;
    return taken;
}

// The wording of syntax errors. The scanner's state says what was due.
#include "asm/beeb/parser.h"
#include "base/unicode.h"

enum { LONGEST_SHOWN_WORD = 30 };

bool beeb_fail_as(BeebParser *parser, DiagnosticCode code, Span span, const char *format, ...) {
    if (!parser->fault) {
        va_list arguments;
        va_start(arguments, format);
        const char *message = arena_vformat(&parser->program->arena, format, arguments);
        va_end(arguments);
        parser->fault = program_fault(parser->program, code, span, "%s", message);
    }
    return false;
}

bool beeb_extension(BeebParser *parser, Span span, const char *what) {
    return !parser->program->options->strict ||
           beeb_fail_as(parser, CODE_STRICT, span, "BeebAsm has no %s [--strict]", what);
}

// Describes what stands at *span, and widens the span to cover it.
static const char *describe_found(BeebParser *parser, Span *span) {
    Text rest = text_from(parser->feed.text, span->start - parser->feed.base);
    size_t length = 0;
    while (length < rest.length && length < LONGEST_SHOWN_WORD &&
           ascii_is_word(rest.chars[length])) {
        length++;
    }
    if (length > 0) {
        span->length = (uint32_t)length;
        return arena_format(&parser->program->arena, "'%.*s'", (int)length, rest.chars);
    }
    length = rest.length;
    uint32_t code = unicode_next(&rest);
    span->length = (uint32_t)(length - rest.length);
    return unicode_describe(&parser->program->arena, code);
}

static bool opened_with_indirection(const BeebParser *parser) {
    size_t at = feed_skip_blanks(&parser->feed, parser->statement_start + 3);
    return parser->statement.kind == STATEMENT_MOS6502 && feed_at(&parser->feed, at) == '(';
}

static const char *what_was_due(const BeebParser *parser, bool at_end) {
    switch (parser->state) {
    case BEEB_STATEMENT:
        return "a statement";
    case BEEB_INDEX:
        return !opened_with_indirection(parser) ? "X or Y" : "(address,X) or (address),Y";
    case BEEB_NAMES:
        return parser->statement.kind == STATEMENT_FOR && parser->statement.name ? "','" : "a name";
    case BEEB_OPERATOR:
        if (parser->at_statement == &AT_DEFINITION && parser->program->open_calls.count == 1 &&
            parser->brackets.count == 0) {
            return "'=' and the function's value";
        }
        return at_end && opened_with_indirection(parser) ? "')'"
               : parser->brackets.count > 0              ? "an operator or a closing bracket"
                                            : "an operator or the end of the statement";
    default:
        return "a value";
    }
}

static bool is_value_due(const BeebParser *parser) {
    return parser->state >= BEEB_OPERAND && parser->state <= BEEB_ARGUMENT;
}

static bool explain_start_of_token(BeebParser *parser, Span span) {
    char first = feed_at(&parser->feed, span.start - parser->feed.base);
    bool value_due = is_value_due(parser);
    const char *message = NULL;
    if (value_due && first == '"') {
        message = "this string has no closing quote";
    } else if (value_due && first == '\'') {
        message = "single quotes must hold exactly one character";
    } else if (first == '@' && (value_due || parser->state == BEEB_STATEMENT)) {
        message = "expected a call such as @name(...)";
    } else if (first == '.' && parser->state == BEEB_STATEMENT) {
        message = "expected a label's name after '.'";
    }
    return message && !beeb_fail(parser, span, "%s", message);
}

void beeb_unexpected(BeebParser *parser, Span span, bool at_end) {
    Program *program = parser->program;
    if (at_end && parser->state == BEEB_OPERATOR && parser->brackets.count > 0) {
        (void)beeb_fail(parser, ARRAY_LAST(parser->brackets).span, "this bracket is never closed");
        return;
    }
    if (at_end) {
        (void)beeb_fail(parser, (Span){span.start, 0}, "expected %s, but the statement ends",
                        what_was_due(parser, true));
        return;
    }
    if (explain_start_of_token(parser, span)) {
        return;
    }
    const char *found = describe_found(parser, &span);
    (void)beeb_fail(parser, span, "expected %s, but found %s", what_was_due(parser, false), found);
    const Term *last = program->terms.count > 0 ? &ARRAY_LAST(program->terms) : NULL;
    char next = feed_at(&parser->feed, span.start - parser->feed.base + 1);
    if (is_value_due(parser) && strcmp(found, "'.'") == 0 && ascii_is_word(next)) {
        program_note_fault(program, parser->fault, NO_SPAN,
                           "a label has a dot only where it is defined; drop the dot");
        parser->fault->fix = (Fix){span, ""};
    } else if (last && last->op == OP_NAME && strcmp(found, "'('") == 0) {
        const char *nearest = beeb_nearest_keyword(last->name->text, false);
        program_note_fault(program, parser->fault, NO_SPAN,
                           beeb_find_function(last->name->text)
                               ? "a function's '(' must touch its name"
                           : nearest ? arena_format(&program->arena, "did you mean %s?", nearest)
                                     : arena_format(&program->arena, "there is no function '%s'",
                                                    last->name->text.chars));
        if (!beeb_find_function(last->name->text)) {
            parser->fault->fix = (Fix){last->span, nearest};
        }
    } else if (parser->state == BEEB_OPERATOR && opened_with_indirection(parser)) {
        program_note_fault(program, parser->fault, NO_SPAN,
                           "a leading '(' means indirection; group with [ ] instead");
    }
}

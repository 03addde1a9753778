// Gives the grammar its tokens. Few of Octo's words are reserved, so what one means depends on
// where it stands: `min` is an operator between two values and a name anywhere else.
#include "asm/octo/parse.h"
#include "base/number.h"

static const double NUMBER_E = 2.71828182845904523536;

// ---- Runs of data

void octo_flush_run(OctoParser *parser) {
    if (parser->run.length > 0) {
        Program *program = parser->program;
        ARRAY_PUSH(
            program->statements,
            (Statement){.kind = STATEMENT_BYTES,
                        .count = (uint32_t)parser->run.length,
                        .span = span_join(parser->run_start.site, parser->run_end),
                        .bytes = arena_copy(&program->arena, parser->run.data, parser->run.length),
                        .expansion = parser->run_start.expansion});
        parser->run.length = 0;
    }
}

// Most tokens in a big program are literal bytes. They skip the grammar, and each line of them
// becomes one statement.
static void take_bytes(OctoParser *parser, Token *token) {
    int64_t byte = 0;
    while (token->kind == LEXED_NUMBER &&
           number_in_range(token->number, INT8_MIN, UINT8_MAX, &byte) &&
           !program_is_full(parser->program)) {
        if (token->starts_line || token->expansion != parser->run_start.expansion) {
            octo_flush_run(parser);
            parser->unknown_word = token->starts_line ? NULL : parser->unknown_word;
        }
        if (parser->run.length == 0) {
            parser->run_start = *token;
        }
        parser->run_end = token->site;
        buffer_byte(&parser->run, (uint8_t)byte);
        if (parser->expander.waiting.count == 0 && token->expansion == 0) {
            octo_scan_more_bytes(parser);
        }
        octo_next_token(parser, token);
    }
    octo_flush_run(parser);
}

// ---- Brackets

static int open_bracket(OctoParser *parser, int kind, OctoMode inside, OctoMode after) {
    if (parser->nesting.count >= LIMIT_OCTO_BRACKETS) {
        (void)octo_fail_as(parser, CODE_LIMIT, parser->last.span,
                           "this passes the expression nesting limit of %d brackets",
                           LIMIT_OCTO_BRACKETS);
        parser->halted = true;
        return TOKEN_OCTO_error;
    }
    ARRAY_PUSH(parser->nesting,
               (OpenBracket){.after = after, .kind = kind, .span = parser->last.span});
    parser->mode = inside;
    return kind;
}

static int close_bracket(OctoParser *parser, int kind, int opener) {
    if (parser->nesting.count == 0 || ARRAY_LAST(parser->nesting).kind != opener) {
        return TOKEN_STRAY;
    }
    parser->mode = parser->nesting.items[--parser->nesting.count].after;
    return kind;
}

static int open_call(OctoParser *parser, const Token *token, OCTO_STYPE *value) {
    OctoMode mode = parser->mode;
    value->name = token->name;
    int kind = open_bracket(parser, TOKEN_GENERATOR, OCTO_ARGUMENT,
                            mode == OCTO_CALC_VALUE ? OCTO_CALC_OPERATOR
                            : mode == OCTO_ARGUMENT ? mode
                                                    : OCTO_OPERAND);
    if (kind == TOKEN_GENERATOR) {
        octo_begin_call(parser, token);
    }
    return kind;
}

// ---- Expressions

static int add_number(OctoParser *parser, double number) {
    program_add_term(parser->program, OP_NUMBER, parser->last.span)->number = number;
    return TOKEN_TERM;
}

static int add_terminal(OctoParser *parser, const Token *token) {
    Text text = token->name->text;
    OctoOperand operand;
    double number = 0;
    if (token->name->meaning && token->name->meaning->is_local) {
        octo_add_name(parser, token, false);
        return TOKEN_TERM;
    }
    if (token->quoted && !octo_is_defined(token->name) && octo_takes_strings(parser)) {
        program_add_string(parser->program, text, token->span);
        return TOKEN_TERM;
    }
    if (text_is(text, "PI") || text_is(text, "E")) {
        return add_number(parser, text.length == 1 ? NUMBER_E : NUMBER_PI);
    }
    if (text_is(text, "HERE")) {
        (void)program_add_term(parser->program, OP_HERE, token->span);
        return TOKEN_TERM;
    }
    if (octo_find_register(parser, token, &operand)) {
        Term term = operand.count ? ARRAY_LAST(parser->pool)
                                  : (Term){.span = token->span, .number = operand.number};
        *program_add_term(parser->program, OP_NUMBER, token->span) = term;
        octo_capture(parser, token);
        return TOKEN_TERM;
    }
    if (octo_real(text, &number)) {
        return add_number(parser, number);
    }
    const Keyword *keyword = octo_keyword(token->name);
    bool is_punctuation = keyword->reserved || keyword->binary != OP_NUMBER ||
                          (text.length == 1 && strchr("{})", text.chars[0]));
    // An operator that is a word, such as `min`, may also be a label further down.
    if (is_punctuation && !octo_is_defined(token->name) &&
        (keyword->reserved || !ascii_is_letter(text.chars[0]))) {
        return TOKEN_STRAY;
    }
    octo_add_name(parser, token, false);
    octo_capture(parser, token);
    return TOKEN_TERM;
}

static int calc_value(OctoParser *parser, const Token *token, OCTO_STYPE *value) {
    Operator unary = token->kind == LEXED_WORD ? octo_keyword(token->name)->unary : OP_NUMBER;
    if (unary == OP_LENGTH) {
        parser->mode = OCTO_TEXT;
        return TOKEN_STRLEN;
    }
    if (unary != OP_NUMBER) {
        parser->program->peeks |= unary == OP_PEEK;
        value->value = (int)unary;
        return TOKEN_UNARY;
    }
    if (token->kind == LEXED_WORD && text_is(token->name->text, "(") &&
        !octo_is_defined(token->name)) {
        return open_bracket(parser, '(', OCTO_CALC_VALUE, OCTO_CALC_OPERATOR);
    }
    parser->mode = OCTO_CALC_OPERATOR;
    return token->kind == LEXED_WORD ? add_terminal(parser, token)
                                     : add_number(parser, token->number);
}

static int calc_operator(OctoParser *parser, const Token *token, OCTO_STYPE *value) {
    if (token->kind != LEXED_WORD) {
        return TOKEN_STRAY;
    }
    if (token->name == parser->close_brace) {
        return close_bracket(parser, '}', '{');
    }
    if (text_is(token->name->text, ")")) {
        return close_bracket(parser, ')', '(');
    }
    value->value = (int)octo_keyword(token->name)->binary;
    if (value->value == OP_NUMBER) {
        return TOKEN_STRAY;
    }
    parser->mode = OCTO_CALC_VALUE;
    return TOKEN_BINARY;
}

static int argument(OctoParser *parser, const Token *token, OCTO_STYPE *value) {
    if (octo_declare(parser, token)) {
        return TOKEN_TERM;
    }
    switch (token->kind) {
    case LEXED_DEFINITION:
        return TOKEN_STRAY;
    case LEXED_COMMA:
        octo_pass_comma(parser);
        return ',';
    case LEXED_CLOSE:
        octo_end_call(parser);
        return close_bracket(parser, ')', TOKEN_GENERATOR);
    case LEXED_KEY:
        parser->generates_labels |= text_is(token->name->text, "labels");
        value->name = token->name;
        return TOKEN_ARGUMENT_KEY;
    case LEXED_NUMBER:
        return add_number(parser, token->number);
    default:
        break;
    }
    if (token->quoted) {
        program_add_string(parser->program, token->name->text, token->span);
        return TOKEN_TERM;
    }
    return token->name == parser->open_brace
               ? open_bracket(parser, '{', OCTO_CALC_VALUE, OCTO_ARGUMENT)
               : add_terminal(parser, token);
}

// ---- Statements and operands

static int give_keyword(OctoParser *parser, const Keyword *keyword, OCTO_STYPE *value) {
    parser->mode = keyword->next;
    value->value = keyword->value;
    return keyword->token;
}

static int give_name(OctoParser *parser, const Token *token, OCTO_STYPE *value) {
    octo_add_name(parser, token,
                  parser->first_kind == TOKEN_CONST || parser->first_kind == TOKEN_ORG);
    value->operand = octo_take_operand(parser, token->span);
    return TOKEN_VALUE;
}

// The keyword that stands `distance` tokens ahead, which is 1 or 2.
static int keyword_ahead(OctoParser *parser, size_t distance) {
    Token ahead[2];
    for (size_t i = 0; i < distance; i++) {
        octo_next_token(parser, &ahead[i]);
    }
    for (size_t i = distance; i-- > 0;) {
        expander_put_back(&parser->expander, ahead[i]);
    }
    return octo_keyword_of(&ahead[distance - 1])->token;
}

static int bare_name(OctoParser *parser, const Token *token, OCTO_STYPE *value) {
    int next = keyword_ahead(parser, 1);
    octo_meaning(parser, token->name)->called_early |= !octo_is_defined(token->name);
    if (next == TOKEN_ASSIGN || next == TOKEN_PLUS || next == TOKEN_MINUS ||
        next == TOKEN_OPERATOR) {
        parser->not_a_register = token->name;
        (void)octo_fail_as(parser, CODE_UNDEFINED, token->span,
                           "'%s' is not a register or an alias", token->name->text.chars);
        return TOKEN_OCTO_error;
    }
    if (!octo_is_defined(token->name)) {
        parser->unknown_word = token->name;
    }
    return give_name(parser, token, value);
}

static int statement_start(OctoParser *parser, const Token *token, OCTO_STYPE *value) {
    parser->mode = OCTO_OPERAND;
    if (token->kind == LEXED_NUMBER) {
        (void)octo_fail_as(parser, CODE_RANGE, token->span,
                           "a byte must be from -128 to 255, but this is %.10g", token->number);
        return TOKEN_OCTO_error;
    }
    if (octo_expands(token->name)) {
        value->name = token->name;
        return TOKEN_MACRO_CALL;
    }
    const Keyword *keyword = octo_keyword(token->name);
    // Looking ahead here spares the grammar a look-ahead at the end of `save vX`.
    if (keyword->token == TOKEN_WITH_REGISTER &&
        (keyword->value == C8_SAVE || keyword->value == C8_LOAD) &&
        keyword_ahead(parser, 2) == TOKEN_DASH) {
        value->value = keyword->value == C8_SAVE ? C8_SAVE_RANGE : C8_LOAD_RANGE;
        return TOKEN_WITH_RANGE;
    }
    if (keyword->reserved || keyword->token == TOKEN_BARE) {
        return give_keyword(parser, keyword, value);
    }
    return octo_find_register(parser, token, &value->operand) ? TOKEN_REGISTER
                                                              : bare_name(parser, token, value);
}

static int operand(OctoParser *parser, const Token *token, OCTO_STYPE *value) {
    bool monitors = parser->first_kind == TOKEN_MONITOR;
    if (monitors && parser->token_count == 2) {
        parser->monitored = *token;
    }
    if (token->kind == LEXED_NUMBER) {
        value->operand = (OctoOperand){.number = token->number, .span = token->span};
        return TOKEN_VALUE;
    }
    if (monitors && parser->token_count > 2 && strchr(token->name->text.chars, '%')) {
        program_add_string(parser->program, token->name->text, token->span);
        value->operand = octo_take_operand(parser, token->span);
        return TOKEN_FORMAT;
    }
    const Keyword *keyword = octo_keyword(token->name);
    bool is_long = keyword->token == TOKEN_LONG &&
                   (parser->last_kind == TOKEN_UNPACK ||
                    (parser->first_kind == TOKEN_I && parser->last_kind == TOKEN_ASSIGN));
    bool is_dash = keyword->token == TOKEN_DASH && parser->first_kind == TOKEN_WITH_RANGE &&
                   parser->token_count == 3;
    if (keyword->reserved || is_long || is_dash) {
        return give_keyword(parser, keyword, value);
    }
    if (token->name == parser->open_brace) {
        return open_bracket(parser, '{', OCTO_CALC_VALUE, OCTO_OPERAND);
    }
    // :const and :org take no register, so there a label called v0 is still a label.
    bool names_value = parser->first_kind == TOKEN_CONST || parser->first_kind == TOKEN_ORG;
    if (!(names_value && octo_is_defined(token->name)) &&
        octo_find_register(parser, token, &value->operand)) {
        return TOKEN_REGISTER;
    }
    return give_name(parser, token, value);
}

static int name_or_text(OctoParser *parser, const Token *token, OCTO_STYPE *value) {
    bool is_text = parser->mode == OCTO_TEXT;
    if (token->kind != LEXED_WORD) {
        return TOKEN_STRAY;
    }
    if (parser->last_kind == TOKEN_ASSERT && token->name == parser->open_brace) {
        return open_bracket(parser, '{', OCTO_CALC_VALUE, OCTO_OPERAND);
    }
    parser->mode = parser->last_kind == TOKEN_STRLEN ? OCTO_CALC_OPERATOR : OCTO_OPERAND;
    bool is_string = is_text && parser->last_kind != TOKEN_BREAKPOINT;
    value->name = is_string ? octo_text_of(parser, token) : token->name;
    return is_text                              ? TOKEN_TEXT
           : octo_check_new_name(parser, token) ? TOKEN_NEW_NAME
                                                : TOKEN_OCTO_error;
}

static int classify(OctoParser *parser, const Token *token, OCTO_STYPE *value) {
    OctoMode mode = parser->mode;
    if (token->kind == LEXED_END) {
        return TOKEN_YYEOF;
    }
    if (token->kind == LEXED_FAULT) {
        (void)octo_fail(parser, token->span, "%s", token->name->text.chars);
        parser->halted |= token->span.length == 1; // a NUL or an unclosed quote ruins the rest
        return TOKEN_OCTO_error;
    }
    if (token->kind == LEXED_GENERATOR &&
        (mode == OCTO_NEW_NAME || parser->last_kind == TOKEN_BREAKPOINT)) {
        octo_own_name(parser, token);
        return TOKEN_STRAY; // the next parse reads it as one word
    }
    if (mode == OCTO_STATEMENT && (parser->at_statement = octo_find_at_statement(token))) {
        octo_begin_at_statement(parser);
        if (token->kind == LEXED_WORD) {
            return octo_check_at_word(parser) ? TOKEN_AT_WORD : TOKEN_OCTO_error;
        }
        (void)open_call(parser, token, value); // no other bracket is open, so it cannot fail
        return token->kind == LEXED_DEFINITION ? TOKEN_DEFINITION : TOKEN_AT_STATEMENT;
    }
    if (token->kind == LEXED_GENERATOR && mode != OCTO_CALC_OPERATOR) {
        return open_call(parser, token, value);
    }
    if (mode == OCTO_ARGUMENT) {
        return argument(parser, token, value);
    }
    if (token->kind > LEXED_WORD) {
        return TOKEN_STRAY;
    }
    switch (mode) {
    case OCTO_STATEMENT:
        return statement_start(parser, token, value);
    case OCTO_OPERAND:
        return operand(parser, token, value);
    case OCTO_CALC_VALUE:
        return calc_value(parser, token, value);
    case OCTO_CALC_OPERATOR:
        return calc_operator(parser, token, value);
    default:
        return name_or_text(parser, token, value);
    }
}

void octo_begin_statement(OctoParser *parser) {
    parser->mode = OCTO_STATEMENT;
    parser->nesting.count = parser->pool.count = parser->token_count = 0;
    parser->first_kind = parser->last_kind = 0;
    parser->defining = parser->not_a_register = NULL;
    parser->at_statement = NULL;
    parser->function = parser->loop_variable = NULL;
    if (parser->locals.count > parser->block_locals) {
        octo_release_locals(parser, parser->block_locals);
    }
    parser->fault = NULL;
}

int octo_lex(OCTO_STYPE *value, Span *span, OctoParser *parser) {
    Token *token = &parser->last;
    if (parser->expression_goal && !parser->goal_announced) {
        parser->goal_announced = true;
        parser->mode = OCTO_CALC_VALUE;
        *span = NO_SPAN;
        return TOKEN_EXPRESSION_GOAL;
    }
    octo_next_token(parser, token);
    if (parser->mode == OCTO_STATEMENT) {
        take_bytes(parser, token);
    }
    if (token->kind == LEXED_WHOLE_CALL) {
        if (!octo_unpack_call(parser, token)) {
            return TOKEN_OCTO_error;
        }
        octo_next_token(parser, token);
    }
    if (parser->unended.count > 0 && parser->mode == OCTO_STATEMENT) {
        octo_end_unended_blocks(parser, token);
    }
    if (parser->locals.count > 0) {
        octo_find_local(parser, token);
    }
    if (parser->mode == OCTO_STATEMENT) {
        parser->first = *token;
        parser->unknown_word = token->starts_line ? NULL : parser->unknown_word;
        if (program_is_full(parser->program)) {
            (void)octo_fail_as(parser, CODE_LIMIT, token->span,
                               "the program passes the statement limit of %d",
                               LIMIT_STATEMENTS_PARSED);
            parser->halted = true;
            return TOKEN_OCTO_error;
        }
    }
    if (program_statement_is_full(parser->program)) {
        (void)octo_fail_as(parser, CODE_LIMIT, token->span,
                           "this passes the limit of %d terms in a statement",
                           LIMIT_STATEMENT_TERMS);
        parser->halted = true;
        return TOKEN_OCTO_error;
    }
    parser->token_count++;
    *span = token->span;
    int kind = classify(parser, token, value);
    if (parser->program->options->keep_details) {
        octo_note_use(parser, kind);
    }
    parser->first_kind = parser->token_count == 1 ? kind : parser->first_kind;
    parser->last_kind = kind;
    return kind;
}

// The statements that start with '@', and the blocks that they make.
#include "asm/octo/parser.h"

const AtStatement *octo_find_at_statement(const Token *token) {
    if (token->kind == LEXED_GENERATOR) {
        return at_statement_find(token->name->text);
    }
    if (token->kind != LEXED_WORD || token->quoted || token->name->text.chars[0] != '@') {
        return NULL;
    }
    const AtStatement *row = at_statement_find(text_from(token->name->text, 1));
    return row && !row->signature && !octo_is_own_name(token->name) ? row : NULL;
}

static Statement new_statement(const OctoParser *parser) {
    return (Statement){.span = octo_statement_span(parser), .expansion = parser->first.expansion};
}

bool octo_at_statement(OctoParser *parser) {
    Statement statement = new_statement(parser);
    parser->fault = at_statement_take_arguments(parser->program, parser->at_statement, &statement);
    if (!parser->fault) {
        at_statement_add(parser->program, parser->at_statement, statement, 0);
    }
    return !parser->fault;
}

void octo_add_at_statement(OctoParser *parser) {
    at_statement_add(parser->program, parser->at_statement, new_statement(parser), 0);
}

void octo_add_failed_at_statement(OctoParser *parser) {
    at_statement_add_failed(parser->program, parser->at_statement, new_statement(parser), 0,
                            parser->fault);
}

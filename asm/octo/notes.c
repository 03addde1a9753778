// Macros and aliases leave no trace in the statements, so the index learns of names from here.
#include "asm/octo/parse.h"

static NameKind kind_defined(const OctoParser *parser) {
    switch (parser->first_kind) {
    case TOKEN_LABEL:
        return NAME_LABEL;
    case TOKEN_CONST:
    case TOKEN_CALC:
        return NAME_CONSTANT;
    case TOKEN_ALIAS:
        return NAME_ALIAS;
    case TOKEN_MACRO:
    case TOKEN_STRINGMODE:
        return parser->last_kind == TOKEN_NEW_NAME ? NAME_PARAMETER : NAME_MACRO;
    default:
        return NAME_UNDEFINED;
    }
}

void octo_note_definition(OctoParser *parser, const Token *token) {
    NameKind kind = parser->program->options->keep_details ? kind_defined(parser) : NAME_UNDEFINED;
    if (kind != NAME_UNDEFINED) {
        // A name that came as a macro's argument has no statement around it.
        bool is_argument = token->span.start != token->site.start;
        Span statement = is_argument ? token->span : octo_statement_span(parser);
        ARRAY_PUSH(parser->program->notes.names,
                   (NameNote){token->name, token->span, statement, kind});
    }
}

void octo_note_use(OctoParser *parser, int kind) {
    const Token *token = &parser->last;
    bool may_be_a_name = kind == TOKEN_MACRO_CALL || kind == TOKEN_REGISTER || kind == TOKEN_TERM;
    const Meaning *meaning =
        may_be_a_name && token->kind == LEXED_WORD ? token->name->meaning : NULL;
    if (meaning && (kind == TOKEN_MACRO_CALL || meaning->is_alias)) {
        ARRAY_PUSH(parser->program->notes.names,
                   (NameNote){.name = token->name, .span = token->span});
    }
}

void octo_note_macro(OctoParser *parser) {
    if (parser->program->options->keep_details) {
        ARRAY_PUSH(parser->program->notes.macros, octo_statement_span(parser));
    }
}

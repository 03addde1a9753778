// The parameters of a function, and the variables of @for and @each. Each is given a private Name,
// which hides whatever else its spelling means until its body ends.
#include "asm/octo/parse.h"

bool octo_defines_functions(OctoParser *parser) {
    static const char word[] = "@def";
    for (size_t i = 0; parser->functions == FUNCTIONS_UNKNOWN && i < parser->pieces.count; i++) {
        Text text = source_text(parser->program->loader.sources, parser->pieces.items[i]);
        for (size_t at = 0; at + sizeof word <= text.length; at++) {
            if (memcmp(text.chars + at, word, strlen(word)) == 0 &&
                ascii_is_space(text.chars[at + strlen(word)])) {
                parser->functions = FUNCTIONS_SOME;
            }
        }
    }
    parser->functions = parser->functions == FUNCTIONS_SOME ? FUNCTIONS_SOME : FUNCTIONS_NONE;
    return parser->functions == FUNCTIONS_SOME;
}

// ---- Binding

void octo_bind_local(OctoParser *parser, Name *local) {
    Meaning *outer = octo_meaning(parser, local->meaning->name);
    local->meaning->local = outer->local;
    outer->local = local;
    ARRAY_PUSH(parser->locals, local);
}

void octo_release_locals(OctoParser *parser, size_t kept) {
    while (parser->locals.count > kept) {
        const Meaning *local = parser->locals.items[--parser->locals.count]->meaning;
        local->name->meaning->local = local->local;
    }
}

void octo_find_local(OctoParser *parser, Token *token) {
    const Meaning *meaning =
        token->kind == LEXED_WORD && !token->quoted ? token->name->meaning : NULL;
    // A statement that starts with `i` is about the register, whatever else `i` means.
    if (meaning && meaning->local && !meaning->is_local && parser->mode != OCTO_TEXT &&
        parser->mode != OCTO_CALC_OPERATOR &&
        !(parser->mode == OCTO_STATEMENT && octo_keyword(token->name)->reserved)) {
        token->name = meaning->local;
    }
}

// ---- Calls

// Only the last argument of an @each sees its variable, so the parser must know which that is.
static size_t count_commas_ahead(OctoParser *parser) {
    size_t commas = 0;
    parser->collected.count = 0;
    for (size_t depth = 1; depth > 0 && parser->expander.expanded++ < LIMIT_EXPANDED_TOKENS;) {
        Token token;
        octo_next_token(parser, &token);
        ARRAY_PUSH(parser->collected, token);
        commas += depth == 1 && token.kind == LEXED_COMMA;
        depth += (size_t)(token.kind == LEXED_GENERATOR) - (token.kind == LEXED_CLOSE);
        if (token.kind == LEXED_END ||
            (token.kind == LEXED_WORD && !token.quoted && token.name->text.chars[0] == ':')) {
            break;
        }
    }
    while (parser->collected.count > 0) {
        expander_put_back(&parser->expander, parser->collected.items[--parser->collected.count]);
    }
    return commas;
}

void octo_begin_call(OctoParser *parser, const Token *token) {
    OpenBracket *call = &ARRAY_LAST(parser->nesting);
    Text name = token->name->text;
    bool is_statement = parser->at_statement && parser->nesting.count == 1;
    call->role = token->kind == LEXED_DEFINITION        ? ROLE_PARAMETERS
                 : text_is(name, "each")                ? ROLE_EACH
                 : text_is(name, "if")                  ? ROLE_IF
                 : is_statement && text_is(name, "for") ? ROLE_FOR
                                                        : ROLE_VALUES;
    if (call->role == ROLE_EACH) {
        call->all_commas = count_commas_ahead(parser);
    }
}

void octo_pass_comma(OctoParser *parser) {
    OpenBracket *call = &ARRAY_LAST(parser->nesting);
    if (++call->commas == call->all_commas && call->variable) {
        octo_bind_local(parser, call->variable);
    }
}

void octo_end_call(OctoParser *parser) {
    const OpenBracket *call = &ARRAY_LAST(parser->nesting);
    if (parser->locals.count > 0 && ARRAY_LAST(parser->locals) == call->variable) {
        octo_release_locals(parser, parser->locals.count - 1);
    }
}

bool octo_declare(OctoParser *parser, const Token *token) {
    OpenBracket *call = &ARRAY_LAST(parser->nesting);
    bool declares = call->role == ROLE_PARAMETERS || (call->role >= ROLE_EACH && call->commas == 0);
    if (!declares || token->kind != LEXED_WORD || token->quoted) {
        return false;
    }
    const Meaning *known = token->name->meaning;
    Name *name = known && known->is_local ? known->name : token->name;
    const Keyword *keyword = octo_keyword(name);
    // The body of a @for has statements in it, which need their keywords.
    bool is_needed = call->role == ROLE_FOR && keyword->reserved && keyword->token != TOKEN_I;
    if (is_needed || !(ascii_is_letter(name->text.chars[0]) || name->text.chars[0] == '_')) {
        return false;
    }
    Name *local = names_private(&parser->program->names, name->text);
    local->meaning = arena_copy(&parser->program->arena, &(Meaning){.name = name, .is_local = true},
                                sizeof(Meaning));
    program_add_term(parser->program, OP_NAME, token->span)->name = local;
    if (call->role == ROLE_PARAMETERS) {
        octo_bind_local(parser, local);
    } else {
        *(call->role == ROLE_EACH ? &call->variable : &parser->loop_variable) = local;
    }
    return true;
}

void octo_capture(OctoParser *parser, const Token *token) {
    Term *term = &ARRAY_LAST(parser->program->terms);
    // Only an alias or a :calc can change, and neither goes by the token's own Name.
    if (parser->function && term->op == OP_NAME && term->name != token->name &&
        (token->name->meaning->is_alias || !token->name->meaning->is_fixed)) {
        Name *copy = names_private(&parser->program->names, token->name->text);
        octo_add_hidden_assignment(parser, copy, *term);
        term->name = copy;
    }
}

bool octo_takes_strings(const OctoParser *parser) {
    // The braces are the innermost bracket, or near it.
    for (size_t i = parser->nesting.count; i-- > 0;) {
        if (parser->nesting.items[i].kind == TOKEN_GENERATOR) {
            return parser->nesting.items[i].role != ROLE_VALUES || parser->at_statement ||
                   parser->locals.count > 0;
        }
    }
    return parser->at_statement || parser->locals.count > 0;
}

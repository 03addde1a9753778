// Macros and string modes. Their bodies and arguments are raw tokens, which the grammar never sees.
#include "asm/octo/parse.h"
#include "base/unicode.h"

// CALLS is a parameter that comes before the written ones, so one of those may hide it.
static const char *const MODE_PARAMETERS[] = {"CALLS", "CHAR", "INDEX", "VALUE"};

static Token word_token(OctoParser *parser, const char *text) {
    return (Token){.kind = LEXED_WORD,
                   .name = names_intern(&parser->program->names, text_of(text))};
}

static Token number_token(double number) {
    return (Token){.kind = LEXED_NUMBER, .number = number};
}

static bool is_word(const Token *token, const Name *name) {
    return token->kind == LEXED_WORD && token->name == name;
}

// Takes a token into parser->last. False at the end of the text, or at a fault in it.
static bool take(OctoParser *parser, const Name *name, const char *lack) {
    octo_next_token(parser, &parser->last);
    if (parser->last.kind == LEXED_FAULT) {
        return octo_fail(parser, parser->last.span, "%s", parser->last.name->text.chars);
    }
    return parser->last.kind != LEXED_END ||
           octo_fail(parser, parser->first.span, "'%s' %s", name->text.chars, lack);
}

// The tokens collected so far are the parameters, and the '{' has been taken.
static bool take_body(OctoParser *parser, const Name *name, MacroBody *body) {
    size_t parameter_count = parser->collected.count;
    for (size_t depth = 1;;) {
        if (!take(parser, name, "has no '}' to end its body")) {
            parser->halted = true;
            return false;
        }
        depth += (size_t)is_word(&parser->last, parser->open_brace) -
                 is_word(&parser->last, parser->close_brace);
        if (depth == 0) {
            break;
        }
        ARRAY_PUSH(parser->collected, parser->last);
    }
    octo_note_macro(parser);
    const Token *tokens = parser->collected.items;
    *body = macro_body(&parser->program->arena, tokens + parameter_count,
                       parser->collected.count - parameter_count, tokens, parameter_count);
    parser->expander.expanded += body->count * (parameter_count / 16);
    return true;
}

static bool take_parameters(OctoParser *parser, const Name *name) {
    parser->collected.count = 0;
    ARRAY_PUSH(parser->collected, word_token(parser, MODE_PARAMETERS[0]));
    while (take(parser, name, "has no '{' to start its body")) {
        if (is_word(&parser->last, parser->open_brace)) {
            return true;
        }
        if (parser->last.kind == LEXED_GENERATOR) {
            octo_own_name(parser, &parser->last);
        }
        if (parser->last.kind == LEXED_WORD && !octo_check_new_name(parser, &parser->last)) {
            return false;
        }
        if (parser->collected.count > MOST_MACRO_PARAMETERS) {
            return octo_fail_as(parser, CODE_LIMIT, parser->last.span,
                                "this passes the macro parameter limit of %d",
                                MOST_MACRO_PARAMETERS);
        }
        ARRAY_PUSH(parser->collected, parser->last);
    }
    return false;
}

bool octo_define_macro(OctoParser *parser, Name *name, bool hoisting) {
    Meaning *meaning = octo_meaning(parser, name);
    Macro macro = {.span = octo_statement_span(parser)};
    octo_refuse_in_block(parser);
    if (!take_parameters(parser, name)) {
        return false;
    }
    macro.parameter_count = parser->collected.count - 1;
    if (!take_body(parser, name, &macro.body)) {
        return false;
    }
    bool was_hoisted = meaning->kept.macro && !meaning->reached &&
                       meaning->kept.macro->span.start == macro.span.start;
    if (meaning->kept.macro && !was_hoisted) {
        Fault *error = hoisting ? NULL
                                : octo_notice(parser, SEVERITY_ERROR, CODE_REDEFINED, macro.span,
                                              "'%s' is already a macro", name->text.chars);
        if (error) {
            program_note_fault(parser->program, error, meaning->kept.macro->span,
                               "it is defined here");
        }
        return true;
    }
    parser->learned.macros += !meaning->kept.macro;
    meaning->kept.macro = arena_copy(&parser->program->arena, &macro, sizeof macro);
    for (size_t i = 0; i <= macro.parameter_count && !hoisting; i++) {
        if (parser->collected.items[i].kind == LEXED_WORD) {
            octo_check_tested_parameter(parser, parser->collected.items[i].name);
        }
    }
    meaning->reached = !hoisting;
    return true;
}

// Exact, since a pointer has fewer than 48 bits and the mix is one to one.
static uint64_t glyph_key(const Name *mode, uint32_t unit) {
    return hash_mix(0, (uint64_t)(uintptr_t)mode << 16 ^ unit);
}

static Glyph *find_glyph(const OctoParser *parser, const Name *mode, uint32_t unit) {
    size_t cursor = 0;
    return hash_table_next(&parser->glyphs, glyph_key(mode, unit), &cursor);
}

static bool take_text(OctoParser *parser, const Name *name) {
    return take(parser, name, "must be followed by a string") &&
           (parser->last.kind == LEXED_WORD ||
            octo_fail(parser, parser->last.span, "'%s' must be followed by a string",
                      name->text.chars));
}

bool octo_define_string_mode(OctoParser *parser, Name *name, bool hoisting) {
    MacroBody body;
    octo_refuse_in_block(parser);
    if (!take_text(parser, name)) {
        return false;
    }
    Token alphabet = parser->last;
    alphabet.name = octo_text_of(parser, &alphabet);
    if (!take(parser, name, "has no '{' to start its body") ||
        !is_word(&parser->last, parser->open_brace)) {
        return octo_fail(parser, parser->last.span,
                         "expected '{' after the string mode's characters");
    }
    parser->collected.count = 0;
    for (size_t i = 0; i < COUNT_OF(MODE_PARAMETERS); i++) {
        ARRAY_PUSH(parser->collected, word_token(parser, MODE_PARAMETERS[i]));
    }
    if (!take_body(parser, name, &body)) {
        return false;
    }
    Meaning *meaning = octo_meaning(parser, name);
    meaning->kept.is_string_mode = true;
    meaning->reached |= !hoisting;
    Text rest = alphabet.name->text;
    parser->expander.expanded += rest.length;
    for (uint32_t pending = 0, unit = 0, index = 0; octo_next_unit(&rest, &pending, &unit);
         index++) {
        Glyph *glyph = find_glyph(parser, name, unit);
        Glyph defined = {body, index, alphabet.span.start, hoisting ? 0 : parser->parses};
        if (!glyph) {
            if (!meaning->kept.mode_bodies ||
                meaning->kept.mode_bodies->body.tokens != body.tokens ||
                meaning->kept.mode_bodies->alphabet != alphabet.name) {
                ModeBody part = {alphabet.name, body, meaning->kept.mode_bodies};
                meaning->kept.mode_bodies = arena_copy(&parser->program->arena, &part, sizeof part);
            }
            glyph = arena_copy(&parser->program->arena, &defined, sizeof defined);
            hash_table_add(&parser->glyphs, glyph_key(name, unit), glyph);
            parser->learned.macros++;
        } else if (!hoisting && glyph->alphabet == defined.alphabet &&
                   glyph->reached_in != parser->parses) {
            *glyph = defined;
        } else if (!hoisting) {
            (void)octo_notice(parser, SEVERITY_ERROR, CODE_REDEFINED, alphabet.span,
                              "the string mode '%s' already has %s", name->text.chars,
                              unicode_describe(&parser->program->arena, unit));
            break;
        }
    }
    return true;
}

bool octo_expands(const Name *name) {
    const Meaning *meaning = name->meaning;
    if (!meaning || !(meaning->kept.macro || meaning->kept.is_string_mode)) {
        return false;
    }
    // Above its definition, a macro yields to anything else that Octo would take the name for.
    return meaning->reached ||
           !(meaning->kept.is_label || meaning->is_alias || octo_is_defined(name) ||
             chip8_find_register(name->text) >= 0 || octo_keyword(name)->token == TOKEN_BARE);
}

// The number of the new expansion, or 0 if that passes the limit.
static uint32_t begin_expansion(OctoParser *parser, const Name *name) {
    Program *program = parser->program;
    uint32_t caller = parser->first.expansion;
    uint32_t depth = caller ? parser->expansion_depths.items[caller - 1] + 1 : 1;
    if (depth > LIMIT_SCOPE_DEPTH) {
        (void)octo_fail_as(parser, CODE_LIMIT, parser->first.site,
                           "macro calls pass the nesting limit of %d", LIMIT_SCOPE_DEPTH);
        parser->halted = true;
        return 0;
    }
    Expansion expansion = {caller ? program->expansions.items[caller - 1] : NULL, name->text.chars,
                           octo_statement_span(parser), false};
    ARRAY_PUSH(program->expansions, arena_copy(&program->arena, &expansion, sizeof expansion));
    ARRAY_PUSH(parser->expansion_depths, depth);
    return (uint32_t)program->expansions.count;
}

bool octo_expand_body(OctoParser *parser, MacroBody body, const Token *arguments,
                      uint32_t expansion) {
    if (expansion != 0 && !expander_expand(&parser->expander, body, arguments, expansion)) {
        parser->halted = true;
        return octo_fail_as(parser, CODE_LIMIT, parser->first.site,
                            "macros pass the limit of %d tokens expanded", LIMIT_EXPANDED_TOKENS);
    }
    return expansion != 0;
}

// Reads the rest of the call that *token opens, and makes that stand for all of it.
static bool take_call(OctoParser *parser, const Name *name, Token *token) {
    size_t first = parser->collected.count;
    ARRAY_PUSH(parser->collected, *token);
    for (size_t depth = 1; depth > 0;) {
        if (!take(parser, name, "is given a call that is never closed")) {
            return false;
        }
        depth +=
            (size_t)(parser->last.kind == LEXED_GENERATOR) - (parser->last.kind == LEXED_CLOSE);
        ARRAY_PUSH(parser->collected, parser->last);
    }
    Arena *arena = &parser->program->arena;
    MacroBody call = macro_body(arena, parser->collected.items + first,
                                parser->collected.count - first, NULL, 0);
    parser->collected.count = first;
    token->kind = LEXED_WHOLE_CALL;
    token->span = span_join(token->span, parser->last.span);
    token->call = arena_copy(arena, &call, sizeof call);
    return true;
}

bool octo_unpack_call(OctoParser *parser, const Token *token) {
    size_t first = parser->expander.waiting.count;
    if (!octo_expand_body(parser, *token->call, NULL, token->expansion)) {
        return false;
    }
    for (size_t i = first; i < parser->expander.waiting.count; i++) {
        parser->expander.waiting.items[i].site = token->site;
    }
    ARRAY_LAST(parser->expander.waiting).starts_line = token->starts_line;
    return true;
}

static bool expand_string(OctoParser *parser, Meaning *meaning) {
    const Name *name = meaning->name;
    Token next;
    octo_next_token(parser, &next);
    const Meaning *named = next.kind == LEXED_WORD && !next.quoted ? next.name->meaning : NULL;
    if (next.kind == LEXED_GENERATOR || next.kind == LEXED_WHOLE_CALL ||
        (named && (named->local || named->kept.string_varies))) {
        parser->last = next;
        // Any character may turn out to be wanted, so bodies further down count too.
        parser->misses_glyph = true;
        return (next.kind != LEXED_GENERATOR || take_call(parser, name, &next)) &&
               octo_expand_computed_string(parser, meaning, next, begin_expansion(parser, name));
    }
    expander_put_back(&parser->expander, next);
    if (!take_text(parser, name)) {
        return false;
    }
    Token string = parser->last;
    Text rest = octo_text_of(parser, &string)->text;
    parser->collected.count = 0;
    for (uint32_t pending = 0, unit = 0; octo_next_unit(&rest, &pending, &unit);) {
        if (!find_glyph(parser, name, unit)) {
            parser->misses_glyph = true;
            return octo_fail_as(parser, CODE_CHARACTER, string.span,
                                "the string mode '%s' does not have %s", name->text.chars,
                                unicode_describe(&parser->program->arena, unit));
        }
        ARRAY_PUSH(parser->collected, number_token(unit));
    }
    uint32_t expansion = begin_expansion(parser, name);
    // The last character goes in first, since each goes in front of what is waiting.
    for (size_t i = parser->collected.count; i-- > 0;) {
        Token character = parser->collected.items[i];
        const Glyph *glyph = find_glyph(parser, name, (uint32_t)character.number);
        Token arguments[] = {number_token(meaning->mode_calls + (double)i), character,
                             number_token((double)i), number_token(glyph->value)};
        if (!octo_expand_body(parser, glyph->body, arguments, expansion)) {
            return false;
        }
    }
    meaning->mode_calls += (uint32_t)parser->collected.count;
    return expansion != 0;
}

bool octo_expand(OctoParser *parser, Name *name) {
    Meaning *meaning = name->meaning;
    Macro *macro = meaning->kept.macro;
    if (!meaning->reached && parser->program->options->strict) {
        (void)octo_notice(parser, SEVERITY_ERROR, CODE_STRICT, parser->first.span,
                          "Octo cannot call a macro that is defined further down [--strict]");
    }
    if (!macro) {
        return expand_string(parser, meaning);
    }
    parser->collected.count = 0;
    ARRAY_PUSH(parser->collected, number_token(meaning->macro_calls++));
    while (parser->collected.count <= macro->parameter_count) {
        if (!take(parser, name, "needs more arguments than the program has left")) {
            return false;
        }
        Token argument = parser->last;
        if (argument.kind == LEXED_GENERATOR && !take_call(parser, name, &argument)) {
            return false;
        }
        ARRAY_PUSH(parser->collected, argument);
    }
    return octo_expand_body(parser, macro->body, parser->collected.items,
                            begin_expansion(parser, name));
}

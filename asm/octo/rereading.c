// What a word means may depend on a definition further down: a macro, a string mode's character, a
// string constant, or a name spelt like an @ call. The first parse reads the text as Octo does, so
// a program that Octo accepts keeps its meaning. If that parse took a word wrongly, the text is
// parsed again with those definitions known. So is a text that lacks an @end, to close that block
// where its indentation ends. This ends because each parse must learn something new.
#include "asm/octo/parse.h"

// ---- Names that start with '@'

void octo_own_name(OctoParser *parser, const Token *token) {
    Name *name = token->name;
    if (token->kind == LEXED_GENERATOR) {
        const SourceFile *file = source_file_at(parser->program->loader.sources, token->span.start);
        Text word = text_from(file->text, token->span.start - file->base);
        size_t length = 0;
        while (length < word.length && !strchr(" \t\n\r\v#\"", word.chars[length])) {
            length++;
        }
        name = names_intern(&parser->program->names, (Text){word.chars, length});
        parser->scanner_nesting.count = 0;
    }
    if (name->text.chars[0] == '@' && !octo_is_own_name(name)) {
        octo_meaning(parser, name)->kept.is_own_name = true;
        parser->learned.own_names++;
    }
}

// ---- String constants

Name *octo_text_of(OctoParser *parser, const Token *word) {
    if (word->quoted) {
        return word->name;
    }
    Meaning *meaning = octo_meaning(parser, word->name);
    meaning->taken_as_text = word->span;
    return meaning->kept.string ? meaning->kept.string : word->name;
}

static Name *string_from_command_line(const OctoParser *parser, const Name *name) {
    const AssemblyOptions *options = parser->program->options;
    for (size_t i = 0; i < options->definition_count; i++) {
        Definition given = options->definitions[i];
        if (given.value.kind == VALUE_STRING && text_is(name->text, given.name)) {
            return names_intern(&parser->program->names, value_text(given.value));
        }
    }
    return NULL;
}

// Follows a constant through any others that it was defined as, to a quoted string or to a value
// that only the engine can give. Octo allows neither.
static void find_string(const OctoParser *parser, const Meaning *meaning, KeptMeaning *kept) {
    for (int links = 0; links < LIMIT_OCTO_STRING_LINKS; links++) {
        const Term *value = &meaning->value;
        if (meaning->constant_count == 0) {
            kept->string = string_from_command_line(parser, meaning->name);
            return;
        }
        kept->string_varies = meaning->is_conditional || value->op == OP_GENERATE;
        if (kept->string_varies || value->op != OP_NAME) {
            return;
        }
        Name *word = names_find(&parser->program->names, value->name->text);
        if (!word || !octo_is_defined(word)) {
            bool is_string = word && (value->flags & TERM_QUOTED);
            kept->string_varies = is_string && meaning->constant_count > 1;
            kept->string = is_string && !kept->string_varies ? word : NULL;
            return;
        }
        meaning = word->meaning;
    }
}

static bool learn_strings(OctoParser *parser) {
    bool learned = false;
    for (size_t i = 0; i < parser->meanings.count; i++) {
        Meaning *meaning = parser->meanings.items[i];
        KeptMeaning *kept = &meaning->kept;
        if (meaning->taken_as_text.start != 0 && !kept->string && !kept->string_varies) {
            find_string(parser, meaning, kept);
            learned |= kept->string || kept->string_varies;
        }
    }
    return learned;
}

// ---- Macros

static bool may_call_a_later_macro(const OctoParser *parser) {
    for (size_t i = 0; i < parser->meanings.count; i++) {
        const Meaning *meaning = parser->meanings.items[i];
        bool defined_as_macro = meaning->kept.macro || meaning->kept.is_string_mode;
        // After an error the definition may have been skipped.
        if (meaning->called_early && !meaning->is_label &&
            (defined_as_macro || parser->error_count > 0)) {
            return true;
        }
    }
    return parser->misses_glyph;
}

// A parse that went wrong may have skipped definitions, so they are sought token by token.
static void hoist_definitions(OctoParser *parser) {
    octo_rewind(parser);
    for (octo_next_token(parser, &parser->last); parser->last.kind != LEXED_END;
         octo_next_token(parser, &parser->last)) {
        Token token = parser->last;
        const Keyword *before = octo_keyword_of(&parser->first);
        int previous = before->token;
        if (before->next == OCTO_NEW_NAME &&
            (token.kind == LEXED_WORD || token.kind == LEXED_GENERATOR)) {
            octo_own_name(parser, &token);
        }
        bool is_name = token.kind == LEXED_WORD && !octo_keyword(token.name)->reserved;
        if (is_name && previous == TOKEN_LABEL) {
            octo_meaning(parser, token.name)->kept.is_label = true;
        } else if (is_name && (previous == TOKEN_MACRO || previous == TOKEN_STRINGMODE)) {
            // The next parse reports whatever is wrong with the definition.
            (void)(previous == TOKEN_MACRO ? octo_define_macro
                                           : octo_define_string_mode)(parser, token.name, true);
        }
        parser->first = token;
    }
}

// Macros and string modes must be read again when a word in them turns out to mean something else.
static void forget_definitions(OctoParser *parser, bool keep_macros) {
    for (size_t i = 0; i < parser->meanings.count; i++) {
        Meaning *meaning = parser->meanings.items[i];
        *meaning = (Meaning){.name = meaning->name, .kept = meaning->kept};
        meaning->kept.macro = keep_macros ? meaning->kept.macro : NULL;
        meaning->kept.mode_bodies = keep_macros ? meaning->kept.mode_bodies : NULL;
        meaning->kept.is_string_mode &= keep_macros;
    }
    if (!keep_macros) {
        hash_table_free(&parser->glyphs);
    }
}

bool octo_prepare_to_parse_again(OctoParser *parser) {
    bool learned_names = learn_strings(parser) || parser->learned.own_names > 0;
    bool may_learn_macros = parser->parses == 1 || parser->learned.macros > 0;
    bool again = learned_names || parser->learned.unended > 0 ||
                 (may_learn_macros && may_call_a_later_macro(parser));
    if (!again || parser->parses == LIMIT_OCTO_PARSES) {
        return false;
    }
    for (int scans = 0; scans < LIMIT_OCTO_PARSES && (scans == 0 || learned_names); scans++) {
        forget_definitions(parser, !learned_names);
        parser->learned.own_names = 0;
        hoist_definitions(parser);
        learned_names = parser->learned.own_names > 0;
    }
    parser->learned.macros = parser->learned.unended = 0;
    return true;
}

// Parses an Octo program once; or twice, if the first parse shows that it calls a macro from above
// the definition. So a program that Octo accepts is never touched by hoisting.
#include "asm/octo/octo.h"

#include "asm/octo/parse.h"

static Name *intern(OctoParser *parser, const char *text) {
    return names_intern(&parser->program->names, text_of(text));
}

static void *open_parser(Program *program) {
    OctoParser *parser = memory_zeroed(1, sizeof *parser);
    parser->program = program;
    parser->octopus =
        (Octopus){.loader = &program->loader, .version_2 = program->options->octopus_2};
    parser->open_brace = intern(parser, "{");
    parser->close_brace = intern(parser, "}");
    parser->main = intern(parser, "main");
    octo_mark_keywords(parser);
    octo_scanner_open(parser);
    return parser;
}

static void close_parser(void *context) {
    OctoParser *parser = context;
    octo_scanner_close(parser);
    octopus_free(&parser->octopus);
    hash_table_free(&parser->glyphs);
    buffer_free(&parser->run);
    ARRAY_FREE(parser->pieces);
    ARRAY_FREE(parser->scanner_nesting);
    ARRAY_FREE(parser->expander.waiting);
    ARRAY_FREE(parser->meanings);
    ARRAY_FREE(parser->collected);
    ARRAY_FREE(parser->expansion_depths);
    ARRAY_FREE(parser->thens);
    ARRAY_FREE(parser->loops);
    ARRAY_FREE(parser->branches);
    ARRAY_FREE(parser->blocks);
    ARRAY_FREE(parser->unended);
    ARRAY_FREE(parser->trip_names);
    ARRAY_FREE(parser->locals);
    ARRAY_FREE(parser->misplaced);
    ARRAY_FREE(parser->open_faults);
    ARRAY_FREE(parser->nesting);
    ARRAY_FREE(parser->pool);
    ARRAY_FREE(parser->notices);
    free(parser);
}

static void preprocess(OctoParser *parser) {
    const AssemblyOptions *options = parser->program->options;
    Octopus *octopus = &parser->octopus;
    for (size_t i = 0; i < options->definition_count; i++) {
        Value value = options->definitions[i].value;
        octopus_set_option(octopus, text_of(options->definitions[i].name),
                           value.kind != VALUE_NUMBER || value.number != 0);
    }
    for (size_t i = 0; i < options->sources.count; i++) {
        octopus_add_source(octopus, options->sources.items[i]);
    }
    for (size_t i = 0; i < octopus->code.count + octopus->data.count && !octopus->halted; i++) {
        ARRAY_PUSH(parser->pieces, i < octopus->code.count
                                       ? octopus->code.items[i]
                                       : octopus->data.items[i - octopus->code.count]);
    }
    for (size_t i = 0; i < octopus->skipped.count; i++) {
        ARRAY_PUSH(parser->program->notes.skipped, octopus->skipped.items[i]);
    }
}

static void forget_statements(OctoParser *parser) {
    parser->program->statements.count = 0;
    parser->program->incomplete = false;
    parser->program->notes.names.count = parser->program->notes.macros.count = 0;
}

void octo_rewind(OctoParser *parser) {
    octo_scanner_rewind(parser);
    octo_begin_statement(parser);
    parser->first = parser->last = (Token){0};
    parser->open_faults.count = parser->notices.count = 0;
    parser->error_count = parser->warning_count = parser->expander.expanded = 0;
    parser->halted = parser->skipped_block_word = parser->misses_glyph = false;
    parser->thens.count = 0;
    parser->errors_in_blocks = 0;
    parser->unknown_word = NULL;
}

static void predefine(OctoParser *parser, Definition definition) {
    Program *program = parser->program;
    Name *name = intern(parser, definition.name);
    octo_meaning(parser, name)->is_predefined = true;
    if (definition.value.kind == VALUE_STRING) {
        program_add_string(program, value_text(definition.value), NO_SPAN);
    } else {
        program_add_term(program, OP_NUMBER, NO_SPAN)->number = definition.value.number;
    }
    (void)program_end_operand(program);
    octo_add_statement(parser, (Statement){.kind = STATEMENT_ASSIGN,
                                           .variant = ASSIGN_VARIABLE,
                                           .name = names_in_next_space(&program->names, name)});
}

static void add_preamble(OctoParser *parser) {
    Program *program = parser->program;
    const Octopus *octopus = &parser->octopus;
    for (size_t i = 0; i < octopus->diagnostics.list.count; i++) {
        const Diagnostic *found = octopus->diagnostics.list.items[i];
        (void)octo_notice(parser, found->severity, found->code, found->span, "%s", found->message);
    }
    octo_finish_statement(parser);
    if (octopus->printed.length > 0) {
        program_add_string(
            program, (Text){buffer_as_text(&octopus->printed).chars, octopus->printed.length - 1},
            NO_SPAN);
        (void)program_end_operand(program);
        octo_add_statement(parser, (Statement){.kind = STATEMENT_PRINT});
    }
    for (size_t i = 0; i < program->options->definition_count; i++) {
        predefine(parser, program->options->definitions[i]);
    }
    for (int8_t i = 0; i < 2; i++) {
        Meaning *meaning = octo_meaning(parser, intern(parser, i == 0 ? "unpack-hi" : "unpack-lo"));
        meaning->is_alias = true;
        meaning->alias_register = i;
    }
    if (program->options->sources.count > 0) {
        octo_add_statement(parser, (Statement){.kind = STATEMENT_RESERVE_ENTRY});
    }
}

static void parse_text(OctoParser *parser) {
    parser->parses++;
    octo_rewind(parser);
    add_preamble(parser);
    while (!parser->halted && octo_parse(parser) != 0) {
        octo_recover(parser);
    }
    parser->program->incomplete |= parser->halted || parser->octopus.lost_text;
    parser->end = parser->last;
    octo_close_at_blocks(parser);
}

static void add_entry_jump(OctoParser *parser) {
    Program *program = parser->program;
    const Meaning *main = parser->main->meaning;
    if (octo_is_defined(parser->main)) {
        Span span = main->constant_count > 0 ? main->constants[0] : main->label;
        parser->first = parser->last =
            (Token){.kind = LEXED_WORD, .span = span, .site = span, .name = parser->main};
        octo_add_name(parser, &parser->first, false);
        program_end_operand(program)->field = FIELD_ADDRESS;
        octo_add_statement(parser, (Statement){.kind = STATEMENT_FILL_ENTRY,
                                               .word = chip8_opcode(C8_JUMP)->pattern});
    } else if (parser->error_count == parser->errors_in_blocks && !parser->halted &&
               program->options->sources.count > 0) {
        Span start = {source_file_at(program->loader.sources, 1)->base, 0};
        parser->first = parser->last = parser->end;
        (void)octo_notice(parser, SEVERITY_ERROR, CODE_UNDEFINED,
                          parser->end.span.start ? parser->end.span : start,
                          "the program has no ': main' to start at");
    }
}

static Unit parse_program(void *context) {
    OctoParser *parser = context;
    preprocess(parser);
    parse_text(parser);
    while (octo_prepare_to_parse_again(parser)) {
        forget_statements(parser);
        parse_text(parser);
    }
    parser->first = parser->last = (Token){0};
    octo_warn_of_surprises(parser);
    octo_resolve_forward_names(parser);
    octo_finish_statement(parser);
    octo_finish_open_faults(parser);
    add_entry_jump(parser);
    octo_finish_statement(parser);
    return program_finish_unit(parser->program);
}

static Unit parse_expression(void *context, Span text, ParseGoal goal) {
    OctoParser *parser = context;
    (void)goal;
    parser->pieces.count = 0;
    ARRAY_PUSH(parser->pieces, text);
    octo_rewind(parser);
    parser->expression_goal = true;
    parser->goal_announced = false;
    if (octo_parse(parser) == 0) {
        octo_add_statement(parser, (Statement){.kind = STATEMENT_DATA});
    } else {
        octo_add_fault(parser, parser->fault);
    }
    return program_finish_unit(parser->program);
}

static const char *explain_spelling(const Name *word) {
    if (word->text.chars[0] == '@' && strchr(word->text.chars, '(')) {
        return "there is no such generator; 'adder gen' lists them";
    }
    if (word->text.chars[0] == ':') {
        return ascii_is_letter(word->text.chars[1]) ? "a label needs a space after its ':', and an "
                                                      "Octopus directive a line of its own"
                                                    : NULL;
    }
    return strpbrk(word->text.chars, "{}()+*/=,")
               ? "words are split only by spaces, so operators and brackets need spaces around them"
               : NULL;
}

static Hint explain(void *context, const Name *word, bool starts_statement) {
    OctoParser *parser = context;
    Arena *arena = &parser->program->arena;
    Suggestion suggestion = suggestion_for(word->text);
    const Meaning *own = word->meaning;
    (void)starts_statement;
    if (own && (own->kept.macro || own->kept.is_string_mode)) {
        return (Hint){.note = "it is a macro, which has no value"};
    }
    for (size_t i = 0; i < parser->meanings.count; i++) {
        const Meaning *meaning = parser->meanings.items[i];
        if (meaning->kept.macro || meaning->kept.is_string_mode) {
            suggestion_consider(&suggestion, meaning->name->text);
        }
    }
    const char *nearest =
        suggestion.best.chars ? suggestion.best.chars : octo_nearest_keyword(word->text);
    if (nearest) {
        return (Hint){arena_format(arena, "did you mean '%s'?", nearest), nearest};
    }
    return (Hint){.note = explain_spelling(word)};
}

const Dialect OCTO_DIALECT = {
    .original = "Octo",
    .instruction_set = INSTRUCTIONS_CHIP8,
    .hex_prefix = "0x",
    .library_extension = ".8o",
    .truth = 1,
    .first_kept_address = CHIP8_PROGRAM_START,
    .javascript_numbers = true,
    .parser_expands = true,
    .parser_predefines = true,
    .open = open_parser,
    .close = close_parser,
    .parse_program = parse_program,
    .parse = parse_expression,
    .explain = explain,
};

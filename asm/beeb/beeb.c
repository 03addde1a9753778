#include "asm/beeb/beeb.h"

#include "asm/beeb/parse.h"

static void *open_parser(Program *program) {
    BeebParser *parser = memory_zeroed(1, sizeof *parser);
    parser->program = program;
    beeb_scanner_open(parser);
    return parser;
}

static void close_parser(void *context) {
    BeebParser *parser = context;
    beeb_scanner_close(parser);
    ARRAY_FREE(parser->openers);
    ARRAY_FREE(parser->brackets);
    ARRAY_FREE(parser->block_words);
    ARRAY_FREE(parser->structure_faults);
    free(parser);
}

static void forget_statements(BeebParser *parser) {
    parser->program->statements.count = 0;
    parser->openers.count = parser->structure_faults.count = parser->block_words.count = 0;
    parser->program->open_blocks.count = 0;
    parser->in_macro = false;
}

// Replaces all that was parsed with one fault.
static void refuse(BeebParser *parser, const Fault *fault) {
    forget_statements(parser);
    ARRAY_PUSH(parser->structure_faults, fault);
    beeb_close_openers(parser);
}

static void read_statements(BeebParser *parser) {
    forget_statements(parser);
    program_drop_terms(parser->program);
    parser->fault = NULL;
    parser->brackets.count = 0;
    parser->feed.next_return = 0;
    for (size_t offset = 0, faults = 0;; offset = beeb_recover(parser)) {
        beeb_scanner_seek(parser, offset, BEEB_STATEMENT);
        if (beeb_parse(parser) == 0 || !parser->fault || program_is_full(parser->program)) {
            break;
        }
        if (++faults > LIMIT_UNPARSED_STATEMENTS) {
            ARRAY_PUSH(
                parser->structure_faults,
                program_fault(parser->program, CODE_LIMIT, parser->fault->span,
                              "this file passes the limit of %d statements that cannot be read",
                              LIMIT_UNPARSED_STATEMENTS));
            break;
        }
    }
}

// Keeps only what may lead to other files, and so to the macros that they define.
static void keep_includes(BeebParser *parser) {
    Program *program = parser->program;
    size_t count = program->statements.count;
    forget_statements(parser);
    for (size_t i = 0; i < count; i++) {
        Statement statement = program->statements.items[i];
        if (statement.kind == STATEMENT_INCLUDE || statement.kind == STATEMENT_ASSIGN) {
            program->statements.items[program->statements.count++] = statement;
        }
    }
}

static void parse_statements(BeebParser *parser) {
    parser->call_rule = CALL_RULE_NONE;
    do {
        read_statements(parser);
    } while (beeb_choose_next_call_rule(parser));
    if (parser->call_rule == CALL_RULE_ALL && !beeb_blocks_pair_up(parser)) {
        parser->program->awaits_macro_names = true;
        if (parser->goal == PARSE_FILE) {
            keep_includes(parser);
        } else {
            parser->call_rule = CALL_RULE_KNOWN; // which gives the likeliest errors
            read_statements(parser);
        }
    }
    beeb_close_openers(parser);
}

static void parse_expression(BeebParser *parser) {
    beeb_scanner_seek(parser, 0, BEEB_VALUE);
    beeb_begin_statement(parser, STATEMENT_DATA);
    if (beeb_parse(parser) != 0) {
        refuse(parser, parser->fault);
    }
}

static Unit parse(void *context, Span text, ParseGoal goal) {
    BeebParser *parser = context;
    Program *program = parser->program;
    parser->feed = feed_of(program->loader.sources, text);
    parser->goal = goal;
    parser->goal_announced = false;
    parser->fault = NULL;
    parser->brackets.count = 0;
    if (goal == PARSE_EXPRESSION) {
        parse_expression(parser);
    } else {
        parse_statements(parser);
    }
    const Statement *only = program->statements.count == 1 ? program->statements.items : NULL;
    if (goal == PARSE_INSTRUCTION &&
        !(only && (only->kind == STATEMENT_MOS6502 || only->kind == STATEMENT_FAULT))) {
        refuse(parser,
               program_fault(program, CODE_SYNTAX, text, "ASM takes exactly one instruction"));
    }
    return program_finish_unit(program);
}

static Hint explain(void *context, const Name *word, bool starts_statement) {
    BeebParser *parser = context;
    const char *nearest = starts_statement ? beeb_nearest_keyword(word->text, true) : NULL;
    if (nearest) {
        return (Hint){arena_format(&parser->program->arena, "did you mean %s?", nearest), nearest};
    }
    if (text_equal_nocase(word->text, text_of("A")) && !starts_statement) {
        return (Hint){.note = "this instruction does not work on the accumulator on this CPU, so A "
                              "is taken for a "
                              "name"};
    }
    return (Hint){0};
}

const Dialect BEEB_DIALECT = {
    .original = "BeebAsm",
    .instruction_set = INSTRUCTIONS_MOS6502,
    .hex_prefix = "&",
    .library_extension = ".6502",
    .truth = -1,
    .keeps_first_values = true,
    .has_verbose_listing = true,
    .open = open_parser,
    .close = close_parser,
    .parse = parse,
    .explain = explain,
};

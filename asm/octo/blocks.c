// The statements that start with '@', and the blocks that they make. The parser reads every arm of
// an @if, and the body of a @for once; the engine decides what runs.
#include "asm/ir/unclosed.h"
#include "asm/octo/parse.h"

const AtStatement *octo_find_at_statement(const Token *token) {
    if (token->kind == LEXED_DEFINITION) {
        return &AT_DEFINITION;
    }
    if (token->kind == LEXED_GENERATOR) {
        return at_statement_find(token->name->text);
    }
    if (token->kind != LEXED_WORD || token->quoted || token->name->text.chars[0] != '@') {
        return NULL;
    }
    if (octo_is_own_name(token->name)) {
        return NULL;
    }
    Text name = text_from(token->name->text, 1);
    return text_is(name, AT_DEFINITION.name) ? &AT_DEFINITION : at_statement_find(name);
}

bool octo_check_at_word(OctoParser *parser) {
    const AtStatement *row = parser->at_statement;
    if (row == &AT_DEFINITION) {
        return octo_fail(
            parser, parser->first.span,
            "this must be @def name(parameters) { value }, with no space before the '('");
    }
    return !row->signature || octo_fail(parser, parser->first.span,
                                        "this must be @%s(%s), with no space before the '('",
                                        row->name, row->signature);
}

static Statement new_statement(const OctoParser *parser) {
    return (Statement){.span = octo_statement_span(parser),
                       .name = parser->function,
                       .expansion = parser->first.expansion};
}

void octo_add_hidden_assignment(OctoParser *parser, Name *name, Term value) {
    Statement statement = new_statement(parser);
    value.flags |= TERM_LAST;
    statement.kind = STATEMENT_ASSIGN;
    statement.variant = ASSIGN_HIDDEN;
    statement.name = name;
    statement.count = 1;
    statement.terms = arena_copy(&parser->program->arena, &value, sizeof value);
    ARRAY_PUSH(parser->program->statements, statement);
}

// ---- Blocks

// Whether the innermost thing that an @end could close is a @for or an @if.
static bool block_is_innermost(const OctoParser *parser) {
    return parser->blocks.count > 0 &&
           ARRAY_LAST(parser->program->open_blocks).first == ARRAY_LAST(parser->blocks).first;
}

static void end_arm(OctoParser *parser) {
    octo_close_blocks(parser);
    parser->skipped_block_word = ARRAY_LAST(parser->blocks).skipped_block_word;
}

void octo_begin_at_statement(OctoParser *parser) {
    const AtStatement *row = parser->at_statement;
    if (row->kind == STATEMENT_FUNCTION) {
        parser->function = calls_function_name(parser->program, parser->first.name);
    }
    bool ends_arm = row->kind == STATEMENT_SECTION_END || row->kind == STATEMENT_ELIF ||
                    row->kind == STATEMENT_ELSE;
    if (ends_arm && block_is_innermost(parser)) {
        end_arm(parser);
    }
}

static bool is_unended(const OctoParser *parser, Span opener) {
    for (size_t i = 0; i < parser->unended.count; i++) {
        if (parser->unended.items[i].start == opener.start) {
            return true;
        }
    }
    return false;
}

static void begin_block(OctoParser *parser) {
    size_t first = ARRAY_LAST(parser->program->open_blocks).first;
    bool is_loop = parser->at_statement->kind == STATEMENT_FOR_EACH;
    ARRAY_PUSH(parser->blocks, (AtBlock){.first = first,
                                         .last_arm = first,
                                         .loops = parser->loops.count,
                                         .branches = parser->branches.count,
                                         .locals = parser->block_locals,
                                         .trip_names = parser->trip_names.count,
                                         .error_count = parser->error_count,
                                         .skipped_block_word = parser->skipped_block_word,
                                         .opener = parser->first.site,
                                         .is_loop = is_loop,
                                         .lacks_end = is_unended(parser, parser->first.site)});
    parser->loop_depth += is_loop;
    octo_release_locals(parser, parser->block_locals);
    if (parser->loop_variable) {
        octo_bind_local(parser, parser->loop_variable);
        parser->block_locals++;
    }
}

static void end_block(OctoParser *parser) {
    AtBlock block = parser->blocks.items[--parser->blocks.count];
    if (block.is_loop) {
        octo_end_trip_names(parser, &block);
        parser->loop_depth--;
    }
    parser->block_locals = block.locals;
    if (parser->blocks.count == 0) {
        parser->errors_in_blocks += parser->error_count - block.error_count;
    }
}

// `fault` is NULL unless the statement could not be read.
static void add(OctoParser *parser, Statement statement, const Fault *fault) {
    Program *program = parser->program;
    const AtStatement *row = parser->at_statement;
    bool begins = row->kind == STATEMENT_IF || row->kind == STATEMENT_FOR_EACH;
    bool was_innermost = block_is_innermost(parser);
    if (begins && parser->blocks.count == 0) {
        octo_bind_unpack_aliases(parser);
    }
    if (fault) {
        at_statement_add_failed(program, row, statement, 0, fault);
    } else {
        at_statement_add(program, row, statement, 0);
    }
    if (begins) {
        begin_block(parser);
    } else if (was_innermost && row->kind == STATEMENT_SECTION_END) {
        end_block(parser);
    } else if (block_is_innermost(parser)) {
        ARRAY_LAST(parser->blocks).last_arm = ARRAY_LAST(program->open_blocks).last_arm;
    }
}

bool octo_at_statement(OctoParser *parser) {
    Program *program = parser->program;
    Statement statement = new_statement(parser);
    // With three arguments, @if is a value, and so is data.
    if (parser->at_statement->kind == STATEMENT_IF && program->arguments.count > 1) {
        Span span = span_join(parser->first.span, parser->last.span);
        parser->at_statement = NULL;
        parser->fault = calls_close(program, span);
        if (!parser->fault) {
            octo_data(parser, FIELDS_BYTE, octo_take_operand(parser, span));
        }
        return !parser->fault;
    }
    if (parser->blocks.count >= LIMIT_OCTO_BLOCK_DEPTH &&
        statement_opens_at_block(parser->at_statement->kind)) {
        parser->halted = true;
        return octo_fail_as(parser, CODE_LIMIT, statement.span,
                            "@for and @if pass the nesting limit of %d", LIMIT_OCTO_BLOCK_DEPTH);
    }
    parser->fault = at_statement_take_arguments(program, parser->at_statement, &statement);
    if (!parser->fault) {
        add(parser, statement, NULL);
    }
    return !parser->fault;
}

void octo_add_at_statement(OctoParser *parser) {
    add(parser, new_statement(parser), NULL);
}

void octo_add_failed_at_statement(OctoParser *parser) {
    // An @if that has got past a comma was a value, and has no @end.
    if (parser->at_statement->kind == STATEMENT_IF && parser->nesting.count > 0 &&
        parser->nesting.items[0].commas > 0) {
        octo_add_fault(parser, parser->fault);
    } else {
        add(parser, new_statement(parser), parser->fault);
    }
}

void octo_refuse_in_block(OctoParser *parser) {
    if (parser->blocks.count > 0 && parser->misplaced.count <= LIMIT_DIAGNOSTICS) {
        Fault *fault =
            program_fault(parser->program, CODE_MISPLACED, parser->first.span,
                          "'%s' cannot be inside an @if or a @for", parser->first.name->text.chars);
        program_note_fault(parser->program, fault,
                           parser->program->statements.items[ARRAY_LAST(parser->blocks).first].span,
                           "this is still open");
        ARRAY_PUSH(parser->misplaced, fault);
    }
}

bool octo_is_in_other_arm(const OctoParser *parser, size_t index) {
    size_t depth = parser->blocks.count;
    while (depth > 0 && parser->blocks.items[depth - 1].first > index) {
        depth--;
    }
    return depth > 0 && index < parser->blocks.items[depth - 1].last_arm;
}

void octo_end_unended_blocks(OctoParser *parser, const Token *first) {
    const SourceMap *sources = parser->program->loader.sources;
    const AtStatement *row = octo_find_at_statement(first);
    if (!first->starts_line || first->expansion != 0 ||
        (row && (row->kind == STATEMENT_ELIF || row->kind == STATEMENT_ELSE))) {
        return;
    }
    while (block_is_innermost(parser) && ARRAY_LAST(parser->blocks).lacks_end &&
           line_indentation(sources, first->site) <=
               line_indentation(sources, ARRAY_LAST(parser->blocks).opener)) {
        size_t opener = ARRAY_LAST(parser->blocks).first;
        end_arm(parser);
        end_block(parser);
        octo_release_locals(parser, parser->block_locals);
        at_statements_close_blocks(parser->program, opener, NULL);
    }
}

void octo_close_at_blocks(OctoParser *parser) {
    while (parser->blocks.count > 0) {
        const AtBlock *block = &ARRAY_LAST(parser->blocks);
        if (!block->lacks_end && !parser->halted && parser->unended.count < LIMIT_DIAGNOSTICS) {
            ARRAY_PUSH(parser->unended, block->opener);
            parser->learned.unended++;
        }
        end_arm(parser);
        end_block(parser);
    }
    octo_close_blocks(parser);
    at_statements_close_blocks(parser->program, 0, parser->halted ? parser->last_fault : NULL);
    for (size_t i = 0; i < parser->misplaced.count; i++) {
        octo_add_fault(parser, parser->misplaced.items[i]);
    }
    parser->misplaced.count = 0;
    octo_begin_statement(parser);
}

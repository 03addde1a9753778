// Conditions, branches and loops. Each jump goes to a label that no program can name.
#include "asm/octo/parser.h"

void octo_test(OctoParser *parser, OctoCondition condition, bool negated) {
    // Each Comparison stands next to its opposite.
    Comparison comparison = (Comparison)(condition.comparison ^ (unsigned)negated);
    const OctoOperand *left = &condition.left;
    const OctoOperand *right = &condition.right;
    // The instruction skips the next one when the condition does not hold.
    if (comparison >= IS_KEY) {
        octo_instruction(parser, comparison == IS_KEY ? C8_SKIP_NO_KEY : C8_SKIP_KEY, left, NULL,
                         NULL);
    } else if (comparison == IS_EQUAL) {
        octo_instruction(parser, right->is_register ? C8_SKIP_UNEQUAL : C8_SKIP_UNEQUAL_BYTE, left,
                         right, NULL);
    } else if (comparison == IS_UNEQUAL) {
        octo_instruction(parser, right->is_register ? C8_SKIP_EQUAL : C8_SKIP_EQUAL_BYTE, left,
                         right, NULL);
    } else {
        // The machine can compare sizes only by subtracting, and testing the borrow in vF.
        const OctoOperand flag = {.number = 0xF, .is_register = true};
        const OctoOperand zero = {.number = 0};
        bool strictly = comparison == IS_LESS || comparison == IS_GREATER;
        octo_instruction(parser, right->is_register ? C8_COPY : C8_SET_BYTE, &flag, right, NULL);
        octo_instruction(parser, comparison <= IS_AT_LEAST ? C8_SUBTRACT_FROM : C8_SUBTRACT, &flag,
                         left, NULL);
        octo_instruction(parser, strictly ? C8_SKIP_UNEQUAL_BYTE : C8_SKIP_EQUAL_BYTE, &flag, &zero,
                         NULL);
    }
}

// Named after the word that opens the block, for messages.
static Name *hidden_label(OctoParser *parser) {
    return names_private(&parser->program->names, parser->last.name->text);
}

static OpenBlock open_block(OctoParser *parser, Name *start, Name *end) {
    return (OpenBlock){start, end, parser->last};
}

static void place(OctoParser *parser, Name *label) {
    octo_add_statement(
        parser, (Statement){.kind = STATEMENT_LABEL, .variant = LABEL_HIDDEN, .name = label});
}

static void jump(OctoParser *parser, Name *label, Field field, bool forward) {
    Term *term = program_add_term(parser->program, OP_NAME, parser->last.site);
    term->name = label;
    term->field = (uint8_t)field;
    term->flags = forward ? TERM_FORWARD : 0;
    (void)program_end_operand(parser->program);
    octo_add_statement(parser, (Statement){.kind = STATEMENT_FIELDS,
                                           .variant = FIELDS_INSTRUCTION,
                                           .word = chip8_opcode(C8_JUMP)->pattern});
}

// How many of those that are open began outside the innermost @for or @if.
static size_t outer_loops(const OctoParser *parser) {
    return parser->blocks.count > 0 ? ARRAY_LAST(parser->blocks).loops : 0;
}

static size_t outer_branches(const OctoParser *parser) {
    return parser->blocks.count > 0 ? ARRAY_LAST(parser->blocks).branches : 0;
}

static const char *where_in_block(const OctoParser *parser) {
    return parser->blocks.count == 0            ? ""
           : ARRAY_LAST(parser->blocks).is_loop ? " within its @for"
                                                : " within its arm of the @if";
}

// After a syntax error the opener may simply have been skipped.
static bool refuse_unopened(OctoParser *parser, const char *opener) {
    return parser->skipped_block_word ||
           octo_fail_as(parser, CODE_UNBALANCED, parser->first.span, "this '%s' has no '%s'%s",
                        parser->first.name->text.chars, opener, where_in_block(parser));
}

void octo_begin(OctoParser *parser, OctoCondition condition) {
    OpenBlock branch = open_block(parser, NULL, hidden_label(parser));
    octo_test(parser, condition, true);
    jump(parser, branch.end, FIELD_BRANCH, true);
    ARRAY_PUSH(parser->branches, branch);
}

bool octo_else_or_end(OctoParser *parser, bool is_else) {
    if (parser->branches.count == outer_branches(parser)) {
        return refuse_unopened(parser, "begin");
    }
    Name *target = parser->branches.items[--parser->branches.count].end;
    if (is_else) {
        OpenBlock branch = open_block(parser, NULL, hidden_label(parser));
        jump(parser, branch.end, FIELD_BRANCH, true);
        ARRAY_PUSH(parser->branches, branch);
    }
    place(parser, target);
    return true;
}

void octo_loop(OctoParser *parser) {
    OpenBlock loop = open_block(parser, hidden_label(parser), NULL);
    place(parser, loop.start);
    ARRAY_PUSH(parser->loops, loop);
}

bool octo_while(OctoParser *parser, OctoCondition condition) {
    if (parser->loops.count == 0) {
        return refuse_unopened(parser, "loop");
    }
    OpenBlock *loop = &ARRAY_LAST(parser->loops);
    loop->end = loop->end ? loop->end : names_private(&parser->program->names, text_of("again"));
    octo_test(parser, condition, true);
    jump(parser, loop->end, FIELD_LOOP, true);
    return true;
}

bool octo_again(OctoParser *parser) {
    if (parser->loops.count == outer_loops(parser)) {
        return refuse_unopened(parser, "loop");
    }
    OpenBlock loop = parser->loops.items[--parser->loops.count];
    jump(parser, loop.start, FIELD_LOOP, false);
    if (loop.end) {
        place(parser, loop.end);
    }
    return true;
}

static void close_unended(OctoParser *parser, OpenBlock block, const char *closer) {
    parser->first = parser->last = block.opener;
    if (!parser->skipped_block_word && !parser->halted) {
        (void)octo_notice(parser, SEVERITY_ERROR, CODE_UNBALANCED, block.opener.span,
                          "this '%s' has no '%s'%s", block.opener.name->text.chars, closer,
                          where_in_block(parser));
    }
    if (block.end) {
        place(parser, block.end);
    }
    octo_add_notices(parser);
}

void octo_close_blocks(OctoParser *parser) {
    Token first = parser->first;
    Token last = parser->last;
    for (size_t i = outer_loops(parser); i < parser->loops.count; i++) {
        close_unended(parser, parser->loops.items[i], "again");
    }
    for (size_t i = outer_branches(parser); i < parser->branches.count; i++) {
        close_unended(parser, parser->branches.items[i], "end");
    }
    parser->loops.count = outer_loops(parser);
    parser->branches.count = outer_branches(parser);
    parser->first = first;
    parser->last = last;
}

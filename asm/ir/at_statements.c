#include "asm/ir/at_statements.h"

#include "asm/ir/calls.h"
#include "asm/ir/unclosed.h"

const AtStatement AT_STATEMENTS[] = {
    {"for", "name, items...", STATEMENT_FOR_EACH, 0, false},
    {"if", "condition", STATEMENT_IF, 0, false},
    {"elif", "condition", STATEMENT_ELIF, 0, false},
    {"else", NULL, STATEMENT_ELSE, 0, false},
    {"section", "name, org=, limit=", STATEMENT_SECTION, 0, false},
    {"end", NULL, STATEMENT_SECTION_END, 0, false},
    {"pool", "name, start, end, ranges...", STATEMENT_POOL, 0, false},
    {"print", "values...", STATEMENT_PRINT, 0, false},
    {"error", "text, values...", STATEMENT_ERROR, true, false},
    {"cpu", "name", STATEMENT_CPU, true, true},
    {"save", "name, contents, load=, exec=, locked=", STATEMENT_SAVE_DATA, 0, true},
    {"lock", "name, names...", STATEMENT_LOCK, 0, true},
    {0},
};

const AtStatement AT_DEFINITION = {"def", "parameters...", STATEMENT_FUNCTION, 0, false};

const AtStatement *at_statement_find(Text name) {
    for (const AtStatement *row = AT_STATEMENTS; row->name; row++) {
        if (text_is(name, row->name)) {
            return row;
        }
    }
    return NULL;
}

Fault *at_statement_take_arguments(Program *program, const AtStatement *row, Statement *statement) {
    const Call *call = calls_close_as_operands(program);
    if (row->beebasm_only && program->options->syntax != SYNTAX_BEEB) {
        return program_fault(program, CODE_MISPLACED, statement->span,
                             "@%s is only for BeebAsm syntax", row->name);
    }
    if (!row->signature) {
        return program_fault(program, CODE_ARGUMENTS, statement->span, "@%s takes no brackets",
                             row->name);
    }
    Fault *fault = calls_check(program, call, row->signature, statement->span);
    statement->call = call;
    if (!fault && row->kind == STATEMENT_FOR_EACH) {
        return calls_check_variable(program, call);
    }
    return fault;
}

// ---- Blocks

static Statement *statement_at(Program *program, size_t index) {
    return &program->statements.items[index];
}

// Gives it one operand, which reports the fault.
static void set_fault(Program *program, Statement *statement, const Fault *fault) {
    Term term = {.op = OP_FAULT, .flags = TERM_LAST, .span = fault->span, .fault = fault};
    statement->terms = arena_copy(&program->arena, &term, sizeof term);
    statement->count = 1;
}

// Leaves the operands of a statement under construction alone.
static void add_fault(Program *program, Statement statement, const Fault *fault) {
    statement.kind = STATEMENT_FAULT;
    set_fault(program, &statement, fault);
    ARRAY_PUSH(program->statements, statement);
}

// Makes the statement that is added next the partner of the innermost block's latest arm.
static void link_next(Program *program) {
    OpenAtBlock *block = &ARRAY_LAST(program->open_blocks);
    statement_at(program, block->last_arm)->partner =
        (uint32_t)(program->statements.count - block->last_arm);
    block->last_arm = program->statements.count;
}

// The end has no operands, so it leaves those of a statement under construction alone.
static void end_block(Program *program, Statement end) {
    StatementKind opener = statement_at(program, ARRAY_LAST(program->open_blocks).first)->kind;
    end.kind = opener == STATEMENT_IF ? STATEMENT_ENDIF : STATEMENT_END_FOR;
    link_next(program);
    ARRAY_PUSH(program->statements, end);
    program->open_blocks.count--;
}

// The kind of the latest arm of the innermost block within reach, or STATEMENT_FAULT.
static StatementKind open_kind(Program *program, size_t floor) {
    bool any = program->open_blocks.count > 0 && ARRAY_LAST(program->open_blocks).first >= floor;
    return any ? statement_at(program, ARRAY_LAST(program->open_blocks).last_arm)->kind
               : STATEMENT_FAULT;
}

static void add_arm(Program *program, const AtStatement *row, Statement statement, size_t floor) {
    StatementKind open = open_kind(program, floor);
    if (open == STATEMENT_IF || open == STATEMENT_ELIF) {
        link_next(program);
        program_add_statement(program, statement);
        return;
    }
    Fault *fault = program_fault(program, CODE_UNBALANCED, statement.span,
                                 open == STATEMENT_ELSE ? "an @%s cannot follow an @else"
                                                        : "this @%s has no @if",
                                 row->name);
    if (open == STATEMENT_FOR_EACH || open == STATEMENT_SECTION) {
        program_note_fault(program, fault,
                           statement_at(program, ARRAY_LAST(program->open_blocks).first)->span,
                           "this is still open");
    }
    program_drop_terms(program);
    if (open == STATEMENT_ELSE) {
        // Whichever arm would be taken, the @if fails.
        set_fault(program, statement_at(program, ARRAY_LAST(program->open_blocks).first), fault);
    } else {
        add_fault(program, statement, fault);
    }
}

static void add_end(Program *program, Statement statement, size_t floor) {
    StatementKind open = open_kind(program, floor);
    if (open == STATEMENT_SECTION || open == STATEMENT_FAULT) {
        program->open_blocks.count -= open == STATEMENT_SECTION;
        program_add_statement(program, statement);
    } else {
        end_block(program, statement);
    }
}

void at_statement_add(Program *program, const AtStatement *row, Statement statement, size_t floor) {
    statement.kind = (uint8_t)row->kind;
    statement.variant = row->variant;
    if (row->kind == STATEMENT_SECTION_END) {
        add_end(program, statement, floor);
        return;
    }
    if (row->kind == STATEMENT_ELIF || row->kind == STATEMENT_ELSE) {
        add_arm(program, row, statement, floor);
        return;
    }
    if (program->options->strict) {
        add_fault(program, statement,
                  program_fault(program, CODE_STRICT, statement.span,
                                "%s has no @ calls [--strict]",
                                program->options->syntax == SYNTAX_OCTO ? "Octo" : "BeebAsm"));
    }
    if (statement_opens_at_block(row->kind)) {
        size_t index = program->statements.count;
        ARRAY_PUSH(program->open_blocks, (OpenAtBlock){index, index});
    }
    program_add_statement(program, statement);
}

void at_statement_add_failed(Program *program, const AtStatement *row, Statement statement,
                             size_t floor, const Fault *fault) {
    program_drop_terms(program);
    if (!row->signature) {
        at_statement_add(program, row, statement, floor);
    }
    bool defines = row->kind == STATEMENT_FUNCTION;
    if (!statement_opens_at_block(row->kind) && row->kind != STATEMENT_ELIF && !defines) {
        add_fault(program, statement, fault);
        return;
    }
    set_fault(program, &statement, fault);
    if (!defines) {
        statement.call = calls_with_one_argument(program, row->name, fault->span);
    }
    at_statement_add(program, row, statement, floor);
}

void at_statements_close_blocks(Program *program, size_t floor, const Fault *cause) {
    while (open_kind(program, floor) != STATEMENT_FAULT) {
        Statement *opener = statement_at(program, ARRAY_LAST(program->open_blocks).first);
        if (opener->kind == STATEMENT_SECTION) {
            program->open_blocks.count--;
            continue;
        }
        if (opener->terms->op != OP_FAULT) {
            set_fault(program, opener,
                      cause ? cause
                            : program_fault(program, CODE_UNBALANCED, opener->span,
                                            "this @%s has no @end", opener->call->name));
        }
        if (cause) {
            end_block(program, (Statement){.span = opener->span});
        } else {
            program->unbalanced = true;
            insert_missing_end(program,
                               program->open_blocks.items[--program->open_blocks.count].last_arm);
        }
    }
}

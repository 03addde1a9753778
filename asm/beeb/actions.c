// The grammar's actions: checking statements, adding them, and pairing IF and MACRO with their
// ends.
#include "asm/beeb/parser.h"
#include "asm/ir/unclosed.h"
#include "base/plural.h"
#include "macros/generators/generator.h"

void beeb_operator(BeebParser *parser, Operator op, Span span) {
    Term *last = &ARRAY_LAST(parser->program->terms);
    if (op == OP_NEGATE && last->op == OP_NUMBER) {
        last->number = -last->number;
        last->span = span;
    } else {
        (void)program_add_term(parser->program, op, span);
    }
}

bool beeb_function(BeebParser *parser, const Function *function, size_t count, Span span) {
    size_t wanted = operator_arity(function->op);
    (void)program_add_term(parser->program, function->op, span);
    return count == wanted ||
           beeb_fail_as(parser, CODE_ARGUMENTS, span, "%s takes %zu argument%s, but is given %zu",
                        function->name, wanted, plural_s(wanted), count);
}

bool beeb_immediate_argument(BeebParser *parser, Span hash) {
    ARRAY_LAST(parser->program->terms).flags |= TERM_IMMEDIATE;
    return beeb_extension(parser, hash, "immediate arguments");
}

bool beeb_parameter(BeebParser *parser, Name *name, Span span) {
    Program *program = parser->program;
    if (name->parameter_of == parser->macro_headers) {
        return beeb_fail_as(parser, CODE_REDEFINED, span,
                            "there is already a parameter called '%s'", name->text.chars);
    }
    name->parameter_of = parser->macro_headers;
    program_add_term(program, OP_NAME, span)->name = name;
    (void)program_end_operand(program);
    return true;
}

bool beeb_function_header(BeebParser *parser, Operator equals, Span span) {
    if (equals != OP_EQUAL) {
        return beeb_fail(parser, span, BEEB_DEFINITION_USAGE);
    }
    parser->fault = calls_begin_function(parser->program, span);
    return !parser->fault;
}

bool beeb_at_statement(BeebParser *parser, const Name *name, Span span) {
    if (!parser->at_statement) {
        return beeb_fail(parser, span,
                         generator_find(name->text)
                             ? "@%s gives a value; put EQUB or EQUW before it to emit that"
                             : "@%s is not a statement; if it is a function, put EQUB before it",
                         name->text.chars);
    }
    parser->statement.span = span;
    parser->fault =
        at_statement_take_arguments(parser->program, parser->at_statement, &parser->statement);
    return !parser->fault;
}

// ---- Structure

static void add_fault_statement(Program *program, const Fault *fault) {
    program_drop_terms(program);
    program_add_fault_term(program, fault);
    (void)program_end_operand(program);
    program_add_statement(program, (Statement){.kind = STATEMENT_FAULT, .span = fault->span});
}

// Broken structure is an error even in text that is skipped, so its faults go before everything.
static void add_structure_fault(BeebParser *parser, DiagnosticCode code, Span span,
                                const char *message) {
    if (parser->structure_faults.count <= LIMIT_DIAGNOSTICS) {
        ARRAY_PUSH(parser->structure_faults,
                   program_fault(parser->program, code, span, "%s", message));
    }
}

static StatementKind open_kind(const BeebParser *parser) {
    return parser->openers.count > 0
               ? parser->program->statements.items[ARRAY_LAST(parser->openers).last_arm].kind
               : STATEMENT_FAULT;
}

// An @ block must end within the arm of an IF, or the macro, that it began in.
static size_t block_floor(const BeebParser *parser) {
    return parser->openers.count > 0 ? ARRAY_LAST(parser->openers).last_arm : 0;
}

// Appends an arm or an end, and points the open IF or MACRO at it.
static void link_to_opener(BeebParser *parser, Statement statement) {
    Program *program = parser->program;
    Opener *opener = &ARRAY_LAST(parser->openers);
    at_statements_close_blocks(program, opener->last_arm, NULL);
    program->statements.items[opener->last_arm].partner =
        (uint32_t)(program->statements.count - opener->last_arm);
    opener->last_arm = program->statements.count;
    parser->in_macro &= statement.kind != STATEMENT_ENDMACRO;
    parser->openers.count -=
        statement.kind == STATEMENT_ENDIF || statement.kind == STATEMENT_ENDMACRO;
    program_add_statement(program, statement);
}

static void guess_end_of_opener(BeebParser *parser) {
    size_t last_arm = parser->openers.items[--parser->openers.count].last_arm;
    at_statements_close_blocks(parser->program, last_arm, NULL);
    insert_missing_end(parser->program, last_arm);
}

static void close_unended(BeebParser *parser) {
    Span span = parser->program->statements.items[ARRAY_LAST(parser->openers).first].span;
    bool is_macro = open_kind(parser) == STATEMENT_MACRO;
    add_structure_fault(parser, CODE_UNBALANCED, span,
                        is_macro ? "this MACRO has no ENDMACRO" : "this IF has no ENDIF");
    guess_end_of_opener(parser);
    parser->in_macro &= !is_macro;
}

static const char *misplaced(const BeebParser *parser, StatementKind kind) {
    StatementKind open = open_kind(parser);
    bool in_if = open != STATEMENT_FAULT && open != STATEMENT_MACRO;
    switch (kind) {
    case STATEMENT_ELIF:
        return !in_if                   ? "this ELIF has no IF"
               : open == STATEMENT_ELSE ? "an ELIF cannot follow an ELSE"
                                        : NULL;
    case STATEMENT_ELSE:
        return !in_if                   ? "this ELSE has no IF"
               : open == STATEMENT_ELSE ? "this IF already has an ELSE"
                                        : NULL;
    case STATEMENT_ENDIF:
        return in_if ? NULL : "this ENDIF has no IF";
    case STATEMENT_MACRO:
        return parser->in_macro ? "a MACRO cannot be inside another; is an ENDMACRO missing above?"
                                : NULL;
    case STATEMENT_ENDMACRO:
        return parser->in_macro ? NULL : "this ENDMACRO has no MACRO";
    default:
        return NULL;
    }
}

bool beeb_is_misplaced(const BeebParser *parser, StatementKind kind) {
    return misplaced(parser, kind) != NULL;
}

static void add_statement(BeebParser *parser, Statement statement) {
    Program *program = parser->program;
    const char *complaint =
        statement.kind >= STATEMENT_IF ? misplaced(parser, statement.kind) : NULL;
    if (complaint) {
        add_structure_fault(parser, CODE_UNBALANCED, statement.span, complaint);
    }
    if (complaint && statement.kind != STATEMENT_MACRO) {
        program_drop_terms(program);
        return;
    }
    while (complaint && parser->in_macro) {
        parser->in_macro = open_kind(parser) != STATEMENT_MACRO;
        guess_end_of_opener(parser);
    }
    while (statement.kind == STATEMENT_ENDMACRO && open_kind(parser) != STATEMENT_MACRO) {
        close_unended(parser);
    }
    if (statement.kind == STATEMENT_IF || statement.kind == STATEMENT_MACRO) {
        parser->in_macro |= statement.kind == STATEMENT_MACRO;
        ARRAY_PUSH(parser->openers, (Opener){program->statements.count, program->statements.count});
    }
    if ((statement.kind >= STATEMENT_ELIF && statement.kind <= STATEMENT_ENDIF) ||
        statement.kind == STATEMENT_ENDMACRO) {
        link_to_opener(parser, statement);
    } else {
        program_add_statement(program, statement);
    }
}

void beeb_close_openers(BeebParser *parser) {
    Program *program = parser->program;
    program_drop_terms(program);
    while (parser->openers.count > 0) {
        close_unended(parser);
    }
    at_statements_close_blocks(program, 0, NULL);
    bool too_large = false;
    size_t count = program->statements.count;
    size_t faults = parser->structure_faults.count;
    for (size_t i = 0; i < faults; i++) {
        const Fault *fault = parser->structure_faults.items[i];
        program->unbalanced |= fault->code == CODE_UNBALANCED;
        too_large |= fault->code == CODE_LIMIT;
        add_fault_statement(program, fault);
    }
    if (faults > 0) {
        Statement *all = program->statements.items;
        const Statement *added = arena_copy(&program->arena, all + count, faults * sizeof *all);
        memmove(all + faults, all, count * sizeof *all);
        memcpy(all, added, faults * sizeof *all);
    }
    if (too_large) {
        program->statements.count = faults;
        program->incomplete = true;
    }
    parser->structure_faults.count = 0;
}

// ---- Ending a statement

static Call *basic_call(Program *program, Span span) {
    Call *call = calls_with_one_argument(program, "basic", span);
    call->generator = generator_find(text_of(call->name));
    call->from_directive = true;
    return call;
}

static bool check_directive(BeebParser *parser, Span span) {
    const Directive *directive = parser->directive;
    uint32_t count = parser->program->operand_count;
    if (directive->most == 0 && count > 0) {
        return beeb_fail_as(parser, CODE_ARGUMENTS, span, "%s takes no operand", directive->name);
    }
    if (count < directive->fewest || (directive->most != ANY_NUMBER && count > directive->most)) {
        return beeb_fail_as(parser, CODE_ARGUMENTS, span, "this must be %s %s", directive->name,
                            directive->usage);
    }
    if (directive->kind == STATEMENT_PUTBASIC) {
        parser->statement.call = basic_call(parser->program, span);
    }
    char next = feed_at(&parser->feed, parser->feed.start);
    return directive->kind != STATEMENT_SOURCELINE || !strchr(":{}", next) ||
           beeb_fail_as(parser, CODE_MISPLACED, span,
                        "SOURCELINE must be the last statement on its line");
}

bool beeb_finish_statement(BeebParser *parser, Span span) {
    if (parser->directive && !check_directive(parser, span)) {
        return false;
    }
    if (parser->at_statement) {
        parser->statement.span = span;
        at_statement_add(parser->program, parser->at_statement, parser->statement,
                         block_floor(parser));
    } else if (parser->statement.kind < STATEMENT_IF) {
        program_add_statement(parser->program, parser->statement);
        ARRAY_LAST(parser->program->statements).span = span;
    } else {
        parser->statement.span = span;
        add_statement(parser, parser->statement);
    }
    if (program_is_full(parser->program)) {
        add_structure_fault(parser, CODE_LIMIT, span,
                            arena_format(&parser->program->arena,
                                         "this file passes the statement limit of %d",
                                         LIMIT_STATEMENTS_PARSED));
        return false;
    }
    return true;
}

// Finds the end as BeebAsm does in skipped text: only quotes are respected.
static size_t end_on_line(const Feed *feed, size_t at) {
    bool quoted = false;
    for (char c = feed_at(feed, at); c != '\n' && c != '\r'; c = feed_at(feed, ++at)) {
        if (!quoted && c == '\'' && feed_at(feed, at + 2) == '\'' &&
            !ascii_is_space(feed_at(feed, at + 1))) {
            at += 2;
        } else if (c == '"') {
            quoted = !quoted;
        } else if (!quoted && c != '\0' && strchr(":;\\{}", c)) {
            break;
        }
    }
    return at;
}

// An @ call goes on at the next line after a '(' or a comma. In text that BeebAsm skips it may be
// mere prose, so a line that could end that text is never taken as part of it.
static size_t statement_end(BeebParser *parser) {
    const Feed *feed = &parser->feed;
    size_t start = parser->statement_start;
    for (bool in_call = false;;) {
        size_t end = end_on_line(feed, start);
        Text line = text_trim((Text){feed->text.chars + start, end - start});
        in_call |= memchr(line.chars, '@', line.length) != NULL;
        if (!in_call || line.length == 0 || !strchr(",(", line.chars[line.length - 1])) {
            return end;
        }
        start = beeb_skip_to_statement(parser, end);
        const Directive *next = beeb_find_directive(text_from(feed->text, start));
        if (strchr(".:{}", feed_at(feed, start)) || (next && statement_is_paired(next->kind))) {
            return end;
        }
    }
}

// A statement keeps its kind if later ones depend on that, and fails when its operand is used.
static void add_failed_statement(BeebParser *parser, Statement statement) {
    Program *program = parser->program;
    StatementKind kind = statement.kind;
    bool takes_nothing = parser->directive && parser->directive->most == 0;
    bool keeps_kind = kind == STATEMENT_ASSIGN || kind == STATEMENT_IF || kind == STATEMENT_ELIF ||
                      kind == STATEMENT_FOR || kind == STATEMENT_MACRO || kind == STATEMENT_CALL;
    if (takes_nothing && !statement.may_be_a_macro) {
        add_statement(parser, statement);
    }
    statement.kind = (uint8_t)(keeps_kind ? kind : STATEMENT_FAULT);
    program_add_fault_term(program, parser->fault);
    (void)program_end_operand(program);
    add_statement(parser, statement);
}

size_t beeb_recover(BeebParser *parser) {
    Program *program = parser->program;
    size_t end = statement_end(parser);
    Statement statement = parser->statement;
    Text text = text_trim(
        (Text){parser->feed.text.chars + parser->statement_start, end - parser->statement_start});
    statement.span =
        (Span){parser->feed.base + (uint32_t)parser->statement_start, (uint32_t)text.length};
    program_drop_terms(program);

    if (parser->at_statement) {
        at_statement_add_failed(program, parser->at_statement, statement, block_floor(parser),
                                parser->fault);
    } else {
        add_failed_statement(parser, statement);
    }
    parser->fault = NULL;
    parser->brackets.count = 0;
    return end;
}

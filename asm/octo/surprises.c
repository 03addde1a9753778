// Warnings for programs that Octo and Octopus accept, but that seldom do what was meant.
#include "asm/ir/fields.h"
#include "asm/octo/parser.h"

enum { INSTRUCTION_SIZE = 2, LONG_INSTRUCTION_SIZE = 4 };

// ---- More than one instruction after `then`

void octo_note_then(OctoParser *parser) {
    ARRAY_PUSH(parser->thens, (Then){parser->program->statements.count,
                                     parser->program->expansions.count, parser->last.site});
}

static size_t size_of(const Statement *statement) {
    return statement->kind == STATEMENT_BYTES    ? statement->count
           : statement->kind == STATEMENT_FIELDS ? fields_size(statement->variant)
                                                 : 0;
}

static bool starts_long_instruction(const Statement *statement) {
    uint16_t pattern = chip8_opcode(C8_SET_I_LONG)->pattern;
    return statement->kind == STATEMENT_BYTES ? statement->bytes[0] == pattern >> 8
                                              : statement->word == pattern;
}

static bool comes_from(const Program *program, const Statement *statement, const Expansion *call) {
    const Expansion *within =
        statement->expansion ? program->expansions.items[statement->expansion - 1] : NULL;
    while (within && within != call) {
        within = within->caller;
    }
    return within != NULL;
}

// `then if ... begin` and `then while ...` skip a test and reach its jump, which is a way to
// write "and".
static bool is_block_jump(const Statement *statement) {
    return statement->kind == STATEMENT_FIELDS && statement->count == 1 &&
           statement->terms->field >= FIELD_LOOP && (statement->terms->flags & TERM_FORWARD);
}

// Adds up what the first macro call, or else the first statement, after `then` has made.
static void check_then(OctoParser *parser, Then then, size_t next_then) {
    const Program *program = parser->program;
    const Statement *first = program->statements.items + then.statement;
    const Statement *end = program->statements.items + next_then;
    const Expansion *call = then.expansions < program->expansions.count
                                ? program->expansions.items[then.expansions]
                                : NULL;
    bool is_call = first < end && call && comes_from(program, first, call);
    size_t size = 0;
    size_t skipped = INSTRUCTION_SIZE;
    for (const Statement *at = first; at < end && size <= skipped; at++) {
        bool belongs = is_call
                           ? comes_from(program, at, call)
                           : at->kind == STATEMENT_FIELDS && at->expansion == first->expansion &&
                                 at->span.start == first->span.start;
        // What an @if or an :org leaves here is not known until the program runs.
        if (!belongs || at->partner != 0 || at->kind == STATEMENT_ORG || is_block_jump(at)) {
            break;
        }
        if (size == 0 && size_of(at) > 0 && starts_long_instruction(at)) {
            skipped = LONG_INSTRUCTION_SIZE;
        }
        size += size_of(at);
    }
    Fault *warning =
        size <= skipped
            ? NULL
            : octo_notice(parser, SEVERITY_WARNING, CODE_SLIP, is_call ? call->call : first->span,
                          "this makes several instructions, but 'then' covers only the first");
    if (warning) {
        program_note_fault(parser->program, warning, then.span,
                           "use 'begin' here, and 'end' after them");
    }
}

// ---- Octopus's :if, on a name that it cannot see

void octo_check_tested_parameter(OctoParser *parser, const Name *parameter) {
    Span macro = octo_statement_span(parser);
    for (size_t i = 0; i < parser->octopus.tests.count; i++) {
        OctopusTest test = parser->octopus.tests.items[i];
        if (test.span.start - macro.start < macro.length &&
            text_equal(test.name, parameter->text)) {
            (void)octo_notice(parser, SEVERITY_WARNING, CODE_SLIP, test.span,
                              "this acts before macros are expanded, so it cannot see the "
                              "parameter '%s'; @if(...) can",
                              parameter->text.chars);
        }
    }
}

static void check_tested_calc(OctoParser *parser, OctopusTest test) {
    const SourceMap *sources = parser->program->loader.sources;
    const Name *name = names_find(&parser->program->names, test.name);
    const Meaning *meaning = name ? name->meaning : NULL;
    if (!meaning || meaning->constant_count == 0 || meaning->is_fixed || meaning->is_predefined) {
        return;
    }
    // A :calc further down may be the default that `:unless NAME` is there to give.
    uint32_t definition = meaning->constants[0].start;
    if (definition < test.span.start ||
        source_file_at(sources, definition) != source_file_at(sources, test.span.start)) {
        (void)octo_notice(parser, SEVERITY_WARNING, CODE_SLIP, test.span,
                          "this sees only :const and -D, so the :calc '%s' counts as 0; @if(...) "
                          "sees its value",
                          name->text.chars);
    }
}

void octo_warn_of_surprises(OctoParser *parser) {
    // A guessed @end has moved the statements after it.
    bool is_whole = parser->error_count == 0 && !parser->program->unbalanced;
    for (size_t i = 0; i < parser->thens.count && is_whole; i++) {
        // Stopping at the one after next keeps the work in proportion to the program.
        size_t later = i + 2;
        check_then(parser, parser->thens.items[i],
                   later < parser->thens.count ? parser->thens.items[later].statement
                                               : parser->program->statements.count);
    }
    for (size_t i = 0; i < parser->octopus.tests.count; i++) {
        check_tested_calc(parser, parser->octopus.tests.items[i]);
    }
    for (size_t i = 0; i < parser->meanings.count; i++) {
        const Meaning *meaning = parser->meanings.items[i];
        if (meaning->taken_as_text.start != 0 && meaning->kept.string_varies) {
            (void)octo_notice(parser, SEVERITY_WARNING, CODE_SLIP, meaning->taken_as_text,
                              "this needs a written string, so it takes the letters of the name "
                              "'%s' and not its value",
                              meaning->name->text.chars);
        }
    }
}

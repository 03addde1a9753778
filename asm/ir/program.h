// Everything parsed so far, and the builder that both syntaxes add to it with.
#ifndef ADDER_ASM_IR_PROGRAM_H
#define ADDER_ASM_IR_PROGRAM_H

#include "asm/assemble.h"
#include "asm/ir/notes.h"
#include "asm/ir/statement.h"
#include "base/inlining.h"
#include "base/limits.h"
#include "macros/loader.h"

typedef struct CallArgument {
    const Name *key;
    Span span;
    size_t end; // the index after its last term
} CallArgument;

typedef struct OpenCall {
    const Name *name;
    size_t first_argument;
    bool jumps; // it is @if or @each, which do not evaluate all their arguments first
} OpenCall;

// A @for, an @if or a @section that has no @end yet, as indices of statements.
typedef struct OpenAtBlock {
    size_t first;
    size_t last_arm;
} OpenAtBlock;

typedef struct Program {
    const AssemblyOptions *options;
    Arena arena; // lasts as long as the Assembly
    uint32_t step_limit;
    Names names;
    Names function_names; // with their '@'; an Octo label may be spelt the same
    Loader loader;
    ARRAY(const Expansion *) expansions; // of macros that were expanded while parsing
    ARRAY(void *) owned;                 // heap blocks to free at the end
    bool peeks;                          // some expression reads the image as it stands
    bool incomplete;         // some text was lost, so a name without a definition proves nothing
    uint32_t macro_names;    // how many different ones have been read
    bool awaits_macro_names; // the file just parsed may read better when more are known

    bool unbalanced; // an IF or a macro lacks one end, so arms may run that should not
    uint32_t guessed_ends;
    ParseNotes notes;

    // Under construction.
    ARRAY(Statement) statements;
    ARRAY(Term) terms;
    uint32_t operand_count;
    ARRAY(OpenCall) open_calls;
    ARRAY(CallArgument) arguments; // of those calls
    ARRAY(OpenAtBlock) open_blocks;
} Program;

void program_init(Program *program, const AssemblyOptions *options, const char *library_extension,
                  SourceMap *sources);
void program_free(Program *program);

// The result is valid until the next term is added.
static inline Term *program_add_term(Program *program, Operator op, Span span) {
    ARRAY_PUSH(program->terms, (Term){.op = (uint8_t)op, .span = span});
    return &ARRAY_LAST(program->terms);
}

// Makes the last term the root of an operand, and returns it.
static inline Term *program_end_operand(Program *program) {
    program->operand_count++;
    ARRAY_LAST(program->terms).flags |= TERM_LAST;
    return &ARRAY_LAST(program->terms);
}

// Borrows `text`.
void program_add_string(Program *program, Text text, Span span);

Fault *program_fault(Program *program, DiagnosticCode code, Span span, const char *format, ...)
    PRINTF_LIKE(4);
void program_note_fault(Program *program, Fault *fault, Span span, const char *note);
void program_add_fault_term(Program *program, const Fault *fault);

// Forgets the terms of the statement under construction.
static inline void program_drop_terms(Program *program) {
    program->terms.count = 0;
    program->open_calls.count = program->arguments.count = 0;
    program->operand_count = 0;
}

// Appends `statement`, with the operands added since the last one.
static ALWAYS_INLINE void program_add_statement(Program *program, Statement statement) {
    ARRAY_PUSH(program->statements, statement);
    if (program->operand_count > 0) {
        ARRAY_LAST(program->statements).count = program->operand_count;
        Term *terms = arena_alloc(&program->arena, program->terms.count * sizeof *terms);
        for (size_t i = 0; i < program->terms.count; i++) {
            terms[i] = program->terms.items[i];
        }
        ARRAY_LAST(program->statements).terms = terms;
    }
    program_drop_terms(program);
}

static inline bool program_is_full(const Program *program) {
    return program->statements.count >= LIMIT_STATEMENTS_PARSED;
}

static inline bool program_statement_is_full(const Program *program) {
    return program->terms.count >= LIMIT_STATEMENT_TERMS;
}

// Takes the statements added since the last unit.
Unit program_finish_unit(Program *program);

#endif

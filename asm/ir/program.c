#include "asm/ir/program.h"

// A shorter unit is copied to the arena, so that the builder's array serves the next one.
enum { LONG_UNIT = 256 };

void program_init(Program *program, const AssemblyOptions *options, const char *library_extension,
                  SourceMap *sources) {
    *program = (Program){.options = options,
                         .step_limit = options->step_limit ? options->step_limit : LIMIT_STEPS};
    program->loader = (Loader){options->files, options->include_paths, library_extension,
                               &program->arena, sources};
}

void program_free(Program *program) {
    for (size_t i = 0; i < program->owned.count; i++) {
        free(program->owned.items[i]);
    }
    ARRAY_FREE(program->owned);
    ARRAY_FREE(program->notes.names);
    ARRAY_FREE(program->notes.macros);
    ARRAY_FREE(program->notes.skipped);
    ARRAY_FREE(program->expansions);
    ARRAY_FREE(program->statements);
    ARRAY_FREE(program->terms);
    ARRAY_FREE(program->open_calls);
    ARRAY_FREE(program->arguments);
    ARRAY_FREE(program->open_blocks);
    names_free(&program->names);
    names_free(&program->function_names);
    arena_free(&program->arena);
}

void program_add_string(Program *program, Text text, Span span) {
    Term *term = program_add_term(program, OP_STRING, span);
    term->chars = text.chars;
    term->count = (uint32_t)text.length;
    for (size_t i = 0; i < text.length; i++) {
        term->flags |= (uint8_t)text.chars[i] >= 0x80 ? TERM_UNICODE : 0;
    }
}

Fault *program_fault(Program *program, DiagnosticCode code, Span span, const char *format, ...) {
    Fault *fault = ARENA_NEW(&program->arena, Fault);
    va_list arguments;
    va_start(arguments, format);
    fault->code = code;
    fault->span = span;
    fault->message = arena_vformat(&program->arena, format, arguments);
    va_end(arguments);
    return fault;
}

void program_note_fault(Program *program, Fault *fault, Span span, const char *note) {
    fault->note = note;
    fault->note_spans = arena_copy(&program->arena, &span, sizeof span);
    fault->note_span_count = 1;
}

void program_add_fault_term(Program *program, const Fault *fault) {
    program_add_term(program, OP_FAULT, fault->span)->fault = fault;
}

Unit program_finish_unit(Program *program) {
    Unit unit = {program->statements.items, program->statements.count};
    program->statements.count = 0;
    if (unit.count < LONG_UNIT) {
        unit.statements =
            arena_copy(&program->arena, unit.statements, unit.count * sizeof(Statement));
    } else {
        ARRAY_PUSH(program->owned, program->statements.items);
        program->statements.items = NULL;
        program->statements.capacity = 0;
    }
    return unit;
}

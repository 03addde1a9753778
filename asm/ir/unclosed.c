#include "asm/ir/unclosed.h"

size_t line_indentation(const SourceMap *sources, Span span) {
    Text line = source_locate_line(sources, span.start).line_text;
    return (size_t)(text_trim(line).chars - line.chars);
}

// What a macro made while parsing stands where the outermost call does.
static Span place_of(const Program *program, const Statement *statement) {
    Span span = statement->span;
    for (const Expansion *call =
             statement->expansion ? program->expansions.items[statement->expansion - 1] : NULL;
         call; call = call->caller) {
        span = call->call;
    }
    return span;
}

static size_t indentation(const Program *program, const Statement *statement) {
    return line_indentation(program->loader.sources, place_of(program, statement));
}

static uint32_t line_of(const Program *program, const Statement *statement) {
    return source_locate_line(program->loader.sources, place_of(program, statement).start).line;
}

// The one after `statement`, or after the whole block that it opens.
static const Statement *after(const Statement *statement) {
    while (statement->partner != 0) {
        statement += statement->partner;
    }
    return statement + 1;
}

// An indented body ends with its indentation. Otherwise a macro or a loop ends at the first gap
// between lines, and an arm is taken to be empty, so that what follows runs whatever the condition.
static const Statement *guess_end(const Program *program, const Statement *opener,
                                  const Statement *end) {
    size_t outer = indentation(program, opener);
    const Statement *at = opener + 1;
    bool is_indented = at < end && indentation(program, at) > outer;
    bool binds_names = opener->kind == STATEMENT_MACRO || opener->kind == STATEMENT_FOR_EACH;
    while (at < end &&
           (is_indented ? indentation(program, at) > outer
                        : binds_names && line_of(program, at) <= line_of(program, at - 1) + 1)) {
        at = after(at);
    }
    return at;
}

// An @ block may have been opened before `place` and go on after it.
static void make_room(Program *program, size_t last_arm, size_t place) {
    for (size_t i = 0; i < place && place < program->statements.count; i++) {
        Statement *statement = &program->statements.items[i];
        statement->partner += i != last_arm && i + statement->partner >= place;
    }
}

static StatementKind end_for(StatementKind arm) {
    return arm == STATEMENT_MACRO      ? STATEMENT_ENDMACRO
           : arm == STATEMENT_FOR_EACH ? STATEMENT_END_FOR
                                       : STATEMENT_ENDIF;
}

void insert_missing_end(Program *program, size_t last_arm) {
    Statement *arm = &program->statements.items[last_arm];
    const Statement *end = program->statements.items + program->statements.count;
    // Each guess moves the statements after it, so a file gets only so many.
    if (++program->guessed_ends <= LIMIT_DIAGNOSTICS) {
        end = guess_end(program, arm, end);
    }
    Statement closer = {.kind = (uint8_t)end_for(arm->kind),
                        .span = {end[-1].span.start + end[-1].span.length, 0}};
    arm->partner = (uint32_t)(end - arm);
    size_t place = last_arm + arm->partner;
    make_room(program, last_arm, place);
    ARRAY_PUSH(program->statements, closer);
    Statement *slot = &program->statements.items[place];
    memmove(slot + 1, slot, (program->statements.count - 1 - place) * sizeof *slot);
    *slot = closer;
}

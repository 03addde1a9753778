// Guesses where a missing ENDIF or ENDMACRO belongs. Putting it at the end of the file would hide
// all that follows, its definitions and its errors alike.
#include "asm/beeb/parser.h"

static size_t indentation(const SourceMap *sources, const Statement *statement) {
    Text line = source_locate(sources, statement->span.start).line_text;
    return (size_t)(text_trim(line).chars - line.chars);
}

static uint32_t line_of(const SourceMap *sources, const Statement *statement) {
    return source_locate(sources, statement->span.start).line;
}

// The one after `statement`, or after the whole block that it opens.
static const Statement *after(const Statement *statement) {
    while (statement->partner != 0) {
        statement += statement->partner;
    }
    return statement + 1;
}

// An indented body ends with its indentation. Otherwise a macro ends at the first gap between
// lines, and an arm is taken to be empty, so that what follows runs whatever the condition.
static const Statement *guess_end(const SourceMap *sources, const Statement *opener,
                                  const Statement *end) {
    size_t outer = indentation(sources, opener);
    const Statement *at = opener + 1;
    bool is_indented = at < end && indentation(sources, at) > outer;
    while (at < end && (is_indented ? indentation(sources, at) > outer
                                    : opener->kind == STATEMENT_MACRO &&
                                          line_of(sources, at) <= line_of(sources, at - 1) + 1)) {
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

void beeb_insert_missing_end(Program *program, size_t last_arm) {
    at_statements_close_blocks(program, last_arm, NULL);
    Statement *arm = &program->statements.items[last_arm];
    const Statement *end = program->statements.items + program->statements.count;
    // Each guess moves the statements after it, so a file gets only so many.
    if (++program->guessed_ends <= LIMIT_DIAGNOSTICS) {
        end = guess_end(program->loader.sources, arm, end);
    }
    Statement closer = {.kind = arm->kind == STATEMENT_MACRO ? STATEMENT_ENDMACRO : STATEMENT_ENDIF,
                        .span = {end[-1].span.start + end[-1].span.length, 0}};
    arm->partner = (uint32_t)(end - arm);
    size_t place = last_arm + arm->partner;
    make_room(program, last_arm, place);
    ARRAY_PUSH(program->statements, closer);
    Statement *slot = &program->statements.items[place];
    memmove(slot + 1, slot, (program->statements.count - 1 - place) * sizeof *slot);
    *slot = closer;
}

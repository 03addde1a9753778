#include "asm/engine/portable.h"

#include "asm/engine/report.h"

// Whether any of `characters` stands between a statement and the one after it.
static bool is_followed_by(const Engine *engine, const Statement *statement,
                           const char *characters) {
    uint32_t end = statement->span.start + statement->span.length;
    if (statement[1].span.start <= end) {
        return false;
    }
    Text gap = source_text(&engine->assembly->sources, (Span){end, statement[1].span.start - end});
    for (; *characters; characters++) {
        if (memchr(gap.chars, *characters, gap.length)) {
            return true;
        }
    }
    return false;
}

void portable_check_skipped(Engine *engine, const Statement *opener) {
    for (const Statement *at = opener + 1; at < opener + opener->partner; at++, engine->steps++) {
        if (at->kind == STATEMENT_LABEL && statement_is_paired(at[1].kind) &&
            !is_followed_by(engine, at, ":\n\r")) {
            report_unportable(engine, at[1].span,
                              "overlooks this in text that it skips; put ':' after the label");
        }
    }
}

void portable_check_repeat(Engine *engine, const Statement *next) {
    if (next + 1 < ARRAY_LAST(engine->pass.frames).end && !is_followed_by(engine, next, "\n\r")) {
        report_unportable(engine, next[1].span,
                          "runs the rest of a NEXT's line on every trip; start a new line");
    }
}

void portable_check_loop_variable(Engine *engine, const Statement *loop) {
    // BeebAsm meets a definition from below only in its second pass.
    engine->pass.unsettled |= !engine->pass.rules.looks_down;
    const Binding *binding = loop->name->binding;
    if (binding && binding->scope == engine->symbols.current && binding->statement) {
        report_unportable(engine, binding->statement->span,
                          "cannot define '%s' in the scope of a loop that uses that name",
                          loop->name->text.chars);
    }
}

void portable_check_misfit(Engine *engine, Span span) {
    if (!engine->pass.rules.looks_down && engine->dialect->keeps_first_values) {
        report_unportable(engine, span, "finds that this does not fit, in its first pass");
    }
}

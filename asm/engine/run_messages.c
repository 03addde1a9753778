// Statements that speak to the user, or set how later ones will.
#include "asm/engine/arithmetic.h"
#include "asm/engine/cascade.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/strings.h"
#include "asm/engine/verbose.h"
#include "base/number.h"

enum { STEPS_PER_NUMBER = 8 };

void run_fault(Engine *engine, const Statement *statement) {
    report_fault(engine, statement->terms->fault);
    if (statement->terms->fault->severity == SEVERITY_ERROR) {
        cascade_mark_address(engine, ADDRESS_INEXACT);
    }
}

static void print_number(Engine *engine, const Term *root, double number) {
    Buffer *out = &engine->assembly->printed;
    int32_t integer = 0;
    engine->steps += STEPS_PER_NUMBER;
    if (!(root->flags & TERM_HEX)) {
        string_append_number(out, number);
    } else if (expect_int32(engine, value_of_number(number), root->span, &integer)) {
        buffer_byte(out, '&');
        buffer_hex(out, (uint32_t)integer, 1);
    }
    buffer_byte(out, ' ');
}

void run_print(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    for (size_t i = 0; i < statement->count; i++) {
        Operand item = evaluate(engine, &cursor);
        double number = 0;
        if (engine->pass.unsettled || !verbose_has_room(engine)) {
            continue;
        }
        if (item.value.kind == VALUE_DATA) {
            for (size_t k = 0; k < item.value.data->count && take_steps(engine, 0); k++) {
                print_number(engine, item.root, item.value.data->items[k]);
            }
        } else if (item.value.kind == VALUE_STRING && !(item.root->flags & TERM_HEX)) {
            buffer_text(&engine->assembly->printed, value_text(item.value));
        } else if (operand_number(engine, &item, &number)) {
            print_number(engine, item.root, number);
        }
    }
    buffer_byte(&engine->assembly->printed, '\n');
}

// ERROR takes one string. @error joins any values, since Octo has no other way to show a number.
static bool evaluate_message(Engine *engine, const Statement *statement, Text *message) {
    const Term *cursor = statement->terms;
    if (!statement->variant) {
        Operand operand = evaluate(engine, &cursor);
        return operand_text(engine, &operand, message);
    }
    Buffer joined = {0};
    bool known = true;
    for (size_t i = 0; i < statement->count && joined.length < LIMIT_STRING_BYTES; i++) {
        Operand operand = evaluate(engine, &cursor);
        known &= operand_is_known(engine, &operand);
        string_append_value(&joined, operand.value);
    }
    engine->steps += joined.length;
    *message = buffer_keep(&joined, &engine->pass.arena);
    return known;
}

void run_error(Engine *engine, const Statement *statement) {
    Text message;
    if (!evaluate_message(engine, statement, &message)) {
        return;
    }
    const Expansion *outermost = statement->variant ? current_expansion(engine) : NULL;
    for (; outermost && outermost->caller; engine->steps++) {
        outermost = outermost->caller;
    }
    if (outermost) {
        (void)report_error_in(engine, CODE_USER, NULL, NULL, outermost->call, "%.*s",
                              TEXT_ARGS(message));
    } else {
        (void)report_error(engine, CODE_USER, statement->span, "%.*s", TEXT_ARGS(message));
    }
}

static void report_assertion(Engine *engine, const Statement *statement, const Term *first,
                             const Term *root) {
    Diagnostic *error = statement->name
                            ? report_error(engine, CODE_ASSERTION, root->span,
                                           "assertion failed: %s", statement->name->text.chars)
                            : report_error(engine, CODE_ASSERTION, root->span, "assertion failed");
    // A name within an @if or an @each may have no value outside it.
    for (const Term *term = first; error && term <= root && term < first + 16 && term->op < OP_MARK;
         term++) {
        bool repeated = false;
        for (const Term *earlier = first; earlier < term; earlier++) {
            repeated |= earlier->op == OP_NAME && earlier->name == term->name;
        }
        if (term->op == OP_NAME && !repeated) {
            Term alone = *term;
            const Term *cursor = &alone;
            alone.flags |= TERM_LAST;
            report_note(engine, error, NO_SPAN, "'%s' is %s", term->name->text.chars,
                        show_value(engine, evaluate(engine, &cursor).value));
        }
    }
}

void run_assert(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    for (size_t i = 0; i < statement->count; i++) {
        const Term *first = cursor;
        Operand condition = evaluate(engine, &cursor);
        bool holds = false;
        if (operand_truth(engine, &condition, &holds) && !holds &&
            !cascade_hides_value_error(engine)) {
            report_assertion(engine, statement, first, condition.root);
        }
    }
}

void run_randomize(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int32_t seed = 0;
    Operand operand = evaluate(engine, &cursor);
    engine->pass.demanded_unknown |= !operand_int32(engine, &operand, &seed);
    arithmetic_seed(engine, (uint32_t)seed);
}

void run_sourceline(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int64_t line = 0;
    bool known = demand_integer(engine, &cursor, 0, INT32_MAX, "the line number", &line);
    const char *path = statement->count > 1 ? demand_string(engine, &cursor) : NULL;
    if (!known) {
        return;
    }
    SourceMap *sources = &engine->assembly->sources;
    engine->steps += 16 + source_file_at(sources, statement->span.start)->marks.count / 16;
    const Frame *frame = &ARRAY_LAST(engine->pass.frames);
    if (!frame->path) {
        // A macro's numbering ends with its body.
        Location end = source_locate(sources, frame->end->span.start);
        source_mark_line(sources, frame->end->span.start - (uint32_t)end.offset, end.line,
                         end.path);
    }
    Location here = source_locate(sources, statement->span.start);
    Span line_end = {statement->span.start + (uint32_t)(here.line_text.length - here.offset), 2};
    Text rest = source_text(sources, line_end);
    if (rest.length > 0) {
        source_mark_line(sources, line_end.start + (text_is(rest, "\r\n") ? 2 : 1), (uint32_t)line,
                         path);
    }
}

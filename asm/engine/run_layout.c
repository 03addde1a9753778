// Statements that move the address or rearrange memory. With an unknown operand each does nothing,
// so the labels below still get the provisional values from which it may be worked out.
#include "asm/engine/cascade.h"
#include "asm/engine/image.h"
#include "asm/engine/probe.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/verbose.h"
#include "base/number.h"

enum { NOT_PROBED = -1 };

// `idle` is the value with which the statement would do nothing, or NOT_PROBED.
static bool layout_operand(Engine *engine, const Term **cursor, int64_t high, const char *what,
                           int64_t idle, int64_t *value) {
    Operand operand = evaluate_demanded(engine, cursor);
    if ((operand.root->flags & TERM_MASKED) && operand.value.kind == VALUE_NUMBER &&
        !number_in_range(operand.value.number, 0, high, value)) {
        operand.value.number = (uint16_t)number_wrap(operand.value.number);
        (void)report_warning(engine, CODE_RANGE, operand.root->span,
                             "this address is cut to 16 bits, giving %s",
                             show_address(engine, number_wrap(operand.value.number)));
    }
    run_decide(engine, operand.guessed, value_hash(0, operand.value));
    if (!operand_integer(engine, operand, 0, high, what, value)) {
        cascade_mark_address(engine, ADDRESS_INEXACT);
        return false;
    }
    *value = probe_layout(engine, operand, *value, idle);
    return true;
}

void run_org(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int64_t address = 0;
    bool known = layout_operand(engine, &cursor, MEMORY_SIZE - 1, "the address",
                                engine->image.address, &address);
    image_end_run(engine);
    image_new_segment(engine);
    if (known) {
        engine->image.address = (uint32_t)address;
        cascade_reset_address(engine);
    } else {
        cascade_mark_address(engine, ADDRESS_UNKNOWN);
    }
}

void run_skip(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int64_t count = 0;
    if (layout_operand(engine, &cursor, MEMORY_SIZE, "the number of bytes", 0, &count)) {
        verbose_space(engine);
        image_emit(engine, PLACED_SPACE, NULL, (size_t)count);
    }
}

void run_skipto(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int64_t target = 0;
    int64_t here = engine->image.address;
    image_new_segment(engine);
    if (!layout_operand(engine, &cursor, MEMORY_SIZE, "the address", here, &target)) {
        return;
    }
    if (target >= here) {
        image_emit(engine, PLACED_SPACE, NULL, (size_t)(target - here));
        cascade_reset_address(engine);
    } else if (!cascade_hides_address_error(engine)) {
        (void)report_error(
            engine, CODE_OVERLAP, cursor[-1].span, "the code has already passed %s by %lld byte%s",
            show_address(engine, target), (long long)(here - target), plural_s(here - target));
    }
}

void run_align(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int64_t alignment = 0;
    image_new_segment(engine);
    if (!layout_operand(engine, &cursor, INT32_MAX, "the alignment", NOT_PROBED, &alignment)) {
        return;
    }
    if (alignment == 0 || (alignment & (alignment - 1)) != 0) {
        (void)report_error(engine, CODE_RANGE, cursor[-1].span,
                           "the alignment must be a power of two, but this is %lld",
                           (long long)alignment);
        return;
    }
    image_emit(engine, PLACED_SPACE, NULL,
               (0U - engine->image.address) & (uint32_t)(alignment - 1));
}

void run_guard(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int64_t address = 0;
    if (operand_integer(engine, evaluate_demanded(engine, &cursor), 0, MEMORY_SIZE - 1,
                        "the address", &address)) {
        image_guard(engine, (uint32_t)address);
    }
}

bool evaluate_memory_range(Engine *engine, const Term **cursor, uint32_t *start, uint32_t *end) {
    int64_t low = 0;
    int64_t high = 0;
    bool known = operand_integer(engine, evaluate_demanded(engine, cursor), 0, MEMORY_SIZE - 1,
                                 "the start", &low);
    Operand second = evaluate_demanded(engine, cursor);
    known &= operand_integer(engine, second, 0, MEMORY_SIZE, "the end", &high);
    if (known && high < low) {
        if (!cascade_hides_value_error(engine)) {
            (void)report_error(engine, CODE_RANGE, second.root->span,
                               "the end, %s, is before the start, %s", show_address(engine, high),
                               show_address(engine, low));
        }
        return false;
    }
    *start = (uint32_t)low;
    *end = (uint32_t)high;
    return known;
}

void run_clear(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    uint32_t start = 0;
    uint32_t end = 0;
    if (evaluate_memory_range(engine, &cursor, &start, &end)) {
        image_clear(engine, start, end);
        include_note_clear(engine, start, end);
    }
}

void run_copyblock(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    uint32_t start = 0;
    uint32_t end = 0;
    int64_t target = 0;
    bool known = evaluate_memory_range(engine, &cursor, &start, &end);
    known &= operand_integer(engine, evaluate_demanded(engine, &cursor), 0, MEMORY_SIZE - 1,
                             "the target", &target);
    int64_t excess = target + end - start - MEMORY_SIZE;
    if (known && excess > 0) {
        (void)report_error(engine, CODE_TOO_BIG, statement->span,
                           "the copy passes the end of memory by %lld byte%s", (long long)excess,
                           plural_s(excess));
    } else if (known) {
        image_copy(engine, start, end, (uint32_t)target);
    }
}

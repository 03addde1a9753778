// Statements that move the address or rearrange memory. With an unknown operand each does nothing,
// so the labels below still get the provisional values from which it may be worked out.
#include "asm/engine/cascade.h"
#include "asm/engine/choices.h"
#include "asm/engine/image.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/verbose.h"
#include "base/number.h"

static bool layout_operand(Engine *engine, Operand operand, ChoiceRange range, const char *what,
                           int64_t *value) {
    int64_t high = range.high;
    if ((operand.root->flags & TERM_MASKED) && operand.value.kind == VALUE_NUMBER &&
        !number_in_range(operand.value.number, 0, high, value)) {
        operand.value.number = (uint16_t)number_wrap(operand.value.number);
        (void)report_warning(engine, CODE_RANGE, operand.root->span,
                             "this address is cut to 16 bits, giving %s",
                             show_address(engine, number_wrap(operand.value.number)));
    }
    bool valid = operand_integer(engine, &operand, 0, high, what, value);
    valid = choose_number(engine, &operand, range, valid, value);
    if (!valid) {
        cascade_mark_address(engine, ADDRESS_INEXACT);
    }
    return valid;
}

void run_org(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int64_t address = 0;
    Operand operand = evaluate_demanded(engine, &cursor);
    ChoiceRange range = {CHOICE_ADDRESS, 0, MEMORY_SIZE - 1, (int32_t)engine->image.address};
    bool known = layout_operand(engine, operand, range, "the address", &address);
    image_end_run(engine);
    image_new_segment(engine);
    engine->image.last_traced = 0;
    if (known) {
        engine->image.address = (uint32_t)address;
        if (operand.value.kind == VALUE_NUMBER && operand.value.is_reserved) {
            engine->image.own_reservation = (uint32_t)address;
        }
        cascade_reset_address(engine);
    } else {
        cascade_mark_address(engine, ADDRESS_UNKNOWN);
    }
}

void run_skip(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int64_t count = 0;
    ChoiceRange range = {CHOICE_COUNT, 0, MEMORY_SIZE, 0};
    if (layout_operand(engine, evaluate_demanded(engine, &cursor), range, "the number of bytes",
                       &count)) {
        verbose_space(engine);
        image_emit(engine, PLACED_SPACE, NULL, (size_t)count);
    }
}

void run_skipto(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int64_t target = 0;
    int64_t here = engine->image.address;
    image_new_segment(engine);
    ChoiceRange range = {CHOICE_ADDRESS, 0, MEMORY_SIZE, (int32_t)here};
    if (!layout_operand(engine, evaluate_demanded(engine, &cursor), range, "the address",
                        &target)) {
        return;
    }
    engine->pass.has_misfit |= target < here;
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
    Operand operand = evaluate_demanded(engine, &cursor);
    note_decision(engine, operand.guessed, value_hash(0, operand.value));
    if (!operand_integer(engine, &operand, 0, INT32_MAX, "the alignment", &alignment)) {
        cascade_mark_address(engine, ADDRESS_INEXACT);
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
    if (demand_integer(engine, &cursor, 0, MEMORY_SIZE - 1, "the address", &address)) {
        image_guard(engine, (uint32_t)address);
    }
}

bool evaluate_memory_range(Engine *engine, const Term **cursor, uint32_t *start, uint32_t *end) {
    int64_t low = 0;
    int64_t high = 0;
    bool known = demand_integer(engine, cursor, 0, MEMORY_SIZE - 1, "the start", &low);
    Operand second = evaluate_demanded(engine, cursor);
    known &= operand_integer(engine, &second, 0, MEMORY_SIZE, "the end", &high);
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
    known &= demand_integer(engine, &cursor, 0, MEMORY_SIZE - 1, "the target", &target);
    int64_t excess = target + end - start - MEMORY_SIZE;
    if (known && excess > 0) {
        (void)report_error(engine, CODE_TOO_BIG, statement->span,
                           "the copy passes the end of memory by %lld byte%s", (long long)excess,
                           plural_s(excess));
    } else if (known) {
        image_copy(engine, start, end, (uint32_t)target);
    }
}

#include "asm/engine/cycles.h"

#include "asm/engine/image.h"
#include "asm/engine/paths.h"
#include "asm/engine/report.h"
#include "asm/engine/scopes.h"
#include "asm/engine/sections.h"

static uint32_t total_in_last_pass(const Engine *engine, const Binding *label) {
    return binding_is_made(engine, label) ? label->earlier_cycles : label->cycles;
}

// P% does not say which section it was in, so it is taken on trust.
static bool in_one_section(const Engine *engine, Value start, Value end) {
    return start.home == 0 || end.home == 0 ||
           section_number_of(engine, start) == section_number_of(engine, end);
}

Value cycles_answer(Engine *engine, const Term *term, const Value *arguments) {
    if (engine->evaluation.open_bodies > 0) {
        (void)report_error(engine, CODE_MISPLACED, term->span,
                           "@cycles cannot be in a function or an @each; use a macro or a @for");
        return UNKNOWN_VALUE;
    }
    // If the second argument is one term, the first ends just before it.
    const Binding *end = label_of_lone_name(engine, term - 1);
    const Binding *start =
        end || is_current_address(term - 1) ? label_of_lone_name(engine, term - 2) : NULL;
    if (!start || engine->dialect->instruction_set != INSTRUCTIONS_MOS6502) {
        engine->pass.missed_a_label = true;
        (void)report_error(engine, CODE_ARGUMENTS, term->span,
                           "@cycles takes two labels in 6502 code; the second may be P%%");
        return UNKNOWN_VALUE;
    }
    if (!in_one_section(engine, arguments[0], arguments[1])) {
        (void)report_error(engine, CODE_ARGUMENTS, term->span,
                           "the start and the end are in different sections");
        return UNKNOWN_VALUE;
    }
    bool is_above = binding_is_made(engine, start) && (!end || binding_is_made(engine, end));
    TimedRange range = {start, end, engine->image.cycles, 0};
    range.answer =
        is_above ? (int32_t)((end ? end->cycles : range.cycles_here) - start->cycles)
        : end    ? (int32_t)(total_in_last_pass(engine, end) - total_in_last_pass(engine, start))
                 : -1;
    if (end || is_above) {
        ARRAY_PUSH(engine->pass.timed_ranges, range);
    }
    if (range.answer < 0 || (is_above && arguments[1].number < arguments[0].number)) {
        (void)report_error(engine, CODE_RANGE, term->span, "the end comes before the start");
        return UNKNOWN_VALUE;
    }
    return value_of_number(range.answer);
}

void cycles_end_pass(Engine *engine) {
    for (size_t i = 0; i < engine->pass.timed_ranges.count; i++) {
        const TimedRange *range = &engine->pass.timed_ranges.items[i];
        uint32_t cycles =
            (range->end ? range->end->cycles : range->cycles_here) - range->start->cycles;
        engine->pass.unsettled |= (int32_t)cycles != range->answer;
        engine->pass.fingerprint = hash_mix(engine->pass.fingerprint, cycles);
    }
}

// A choice is suspect if it came out with the value that it had in effect while it was unknown.
// The suspects are pinned one higher, and those that do not follow are let go. Any that are left at
// the end are part of a second stable layout, which is proof that nothing decides them.
#include "asm/engine/probe.h"

#include "asm/engine/choices.h"
#include "asm/engine/passes.h"
#include "asm/engine/report.h"

bool probe_layout(Engine *engine) {
    ARRAY(Choice *) suspects = {0};
    for (size_t i = 0; i < engine->pass.choices.count; i++) {
        Choice *choice = engine->pass.choices.items[i];
        if (!choice->is_pinned && choice->is_known && choice->wanted == choice->range.idle &&
            choice->wanted < choice->range.high) {
            choice->is_pinned = true;
            choice->pin = choice->wanted + 1;
            ARRAY_PUSH(suspects, choice);
        }
    }
    uint64_t last_step = passes_trial_budget(engine);
    bool ran = false;
    for (size_t before = 0;
         suspects.count != before && suspects.count > 0 && passes_can_try(engine, last_step);) {
        bool settled = passes_settle(engine, ATTEMPT_NUDGE) == OUTCOME_SETTLED;
        ran = true;
        before = suspects.count;
        suspects.count = 0;
        for (size_t i = 0; i < before; i++) {
            Choice *choice = suspects.items[i];
            choice->is_pinned =
                choice->stamp == engine->pass.stamp && choice_is_satisfied(engine, choice);
            suspects.items[suspects.count] = choice;
            suspects.count += choice->is_pinned;
        }
        if (suspects.count == before && settled && choices_are_satisfied(engine)) {
            report_fatal(engine, CODE_AMBIGUOUS, suspects.items[0]->span,
                         "this depends only on its own effect, so any value would do");
        }
    }
    for (size_t i = 0; i < suspects.count; i++) {
        suspects.items[i]->is_pinned = false;
    }
    ARRAY_FREE(suspects);
    return ran;
}

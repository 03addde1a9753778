// A choice is suspect if it came out with the value that it had in effect while it was unknown.
// The suspects are pinned one higher, and those that do not follow are let go. A second stable
// layout may be chance, as when data packs a byte shorter there; so those that are left go one
// higher again. Nothing decides any that follow both times.
#include "asm/engine/probe.h"

#include "asm/engine/choices.h"
#include "asm/engine/passes.h"
#include "asm/engine/report.h"

bool probe_layout(Engine *engine) {
    ARRAY(Choice *) suspects = {0};
    for (size_t i = 0; i < engine->pass.choices.count; i++) {
        Choice *choice = engine->pass.choices.items[i];
        if (!choice->is_pinned && choice->is_known && choice->wanted == choice->range.idle &&
            choice->wanted + 2 <= choice->range.high) {
            choice->is_pinned = true;
            choice->pin = choice->wanted + 1;
            ARRAY_PUSH(suspects, choice);
        }
    }
    uint64_t last_step = passes_trial_budget(engine);
    bool ran = false;
    bool has_followed_once = false;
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
        bool all_follow = suspects.count == before && settled && choices_are_satisfied(engine);
        if (all_follow && !has_followed_once) {
            has_followed_once = true;
            for (; before > 0; before--) {
                suspects.items[before - 1]->pin++;
            }
        } else if (all_follow) {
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

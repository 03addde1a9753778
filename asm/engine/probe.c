// A statement is suspect if its operand rests on a guess and came out idle. One pass adds 1 to each
// suspect. In the next, an operand that has followed is echoing its own effect; the rest go back.
#include "asm/engine/probe.h"

#include "asm/engine/report.h"

int64_t probe_layout(Engine *engine, Operand operand, int64_t value, int64_t idle) {
    Probe *probe = &engine->probe;
    if (probe->phase == PROBE_WAITING && operand.guessed && value == idle &&
        !engine->pass.rules.keeps_assignments && !engine->pass.unsettled) {
        ARRAY_PUSH(probe->suspects, (Suspect){engine->statement, engine->symbols.current, value});
    }
    if (probe->phase == PROBE_WAITING || probe->phase == PROBE_DONE ||
        probe->next == probe->suspects.count) {
        return value;
    }
    const Suspect *suspect = &probe->suspects.items[probe->next];
    if (suspect->statement != engine->statement || suspect->scope != engine->symbols.current) {
        return value;
    }
    probe->next++;
    if (probe->phase == PROBE_WATCHING && value == suspect->value + 1) {
        report_fatal(engine, CODE_UNSETTLED, operand.root->span,
                     "this depends only on its own effect, so any value would do");
    }
    return suspect->value + (probe->phase == PROBE_NUDGING);
}

bool probe_continues(Engine *engine, bool settled) {
    Probe *probe = &engine->probe;
    probe->next = 0;
    if (probe->phase == PROBE_WAITING && (!settled || engine->assembly->diagnostics.errors > 0)) {
        probe->suspects.count = 0;
    }
    if (probe->phase == PROBE_DONE || probe->suspects.count == 0) {
        return false;
    }
    probe->phase++;
    return true;
}

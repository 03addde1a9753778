// Forward motion. A line is stepped by setting traps on every other line, so that a loop within one
// line runs at full speed even on a machine in another process.
#include "machine/debug/motion.h"

#include "machine/debug/breakpoints.h"
#include "machine/debug/inspect.h"

enum { ALL_TRAPS = TRAP_EXECUTE | TRAP_READ | TRAP_WRITE };

static const RunLimits NO_LIMITS = {UINT64_MAX, UINT32_MAX, 0};
static const RunLimits ONE_INSTRUCTION = {0, UINT32_MAX, 0};

void motion_stop(Debugger *debugger, StopReason reason) {
    const Game *game = debugger->game;
    const Placement *placement = game_placement_at(game, game->machine->pc);
    const Expansion *view = inspect_usual_view(game, placement);
    const UserBreakpoint *hit = reason == STOPPED_AT_BREAKPOINT ? debugger->hit : NULL;
    debugger->reason = reason;
    debugger->has_not_moved = false;
    if (hit && placement && hit->request.line.path) {
        view = inspect_view_of_line(game, placement, hit->request.line, view);
    } else if (reason == STOPPED_AFTER_STEP && placement &&
               inspect_is_within(placement->expansion, debugger->view) &&
               inspect_is_within(debugger->view, view)) {
        view = debugger->view; // a loop has come back to the start of the macro
    } else if (placement && (reason == STOPPED_BY_CRASH ||
                             (reason == STOPPED_AT_WATCHPOINT && debugger->is_reversing))) {
        view = placement->expansion;
    }
    debugger->view = view;
    if ((hit || reason == STOPPED_AT_WATCHPOINT) && debugger->hit &&
        debugger->hit->request.is_temporary) {
        breakpoint_remove(debugger, debugger->hit);
    }
}

static bool stop(Debugger *debugger, StopReason reason) {
    motion_stop(debugger, reason);
    return false;
}

static bool is_stuck_for_key(const Debugger *debugger) {
    const Game *game = debugger->game;
    return game->machine->state == MACHINE_WAITING && !debugger->has_live_keys &&
           game->script.played == game->script.changes.count &&
           game->machine->input_used == game->machine->input.length;
}

static bool passes_breakpoints(Debugger *debugger) {
    debugger->hit = breakpoints_check(debugger, ALL_TRAPS);
    debugger->access = debugger->game->machine->access;
    return !debugger->hit ||
           stop(debugger, debugger->hit->request.traps == TRAP_EXECUTE ? STOPPED_AT_BREAKPOINT
                                                                       : STOPPED_AT_WATCHPOINT);
}

// One run of the machine. This and the others below give false if the debugger has stopped.
static bool advance(Debugger *debugger, RunLimits limits) {
    const Machine *machine = debugger->game->machine;
    uint32_t frame = machine->frame;
    if (debugger->end.has_call && limits.depth <= debugger->end.call.depth) {
        limits.depth = debugger->end.call.depth + 1;
    }
    if (debugger->end.clock > 0 && limits.clock > debugger->end.clock) {
        limits.clock = debugger->end.clock;
    }
    timeline_advance(&debugger->timeline, limits);
    if (machine->state >= MACHINE_CRASHED) {
        return stop(debugger, STOPPED_BY_CRASH);
    }
    if (!passes_breakpoints(debugger)) {
        return false;
    }
    if (debugger_has_ended(debugger)) {
        return stop(debugger, STOPPED_AT_END);
    }
    bool pauses = machine->frame != frame && debugger->should_pause &&
                  debugger->should_pause(debugger->context);
    return !pauses || stop(debugger, STOPPED_BY_PAUSE);
}

// The same, for a motion that might otherwise wait for ever.
static bool go_on(Debugger *debugger, RunLimits limits) {
    return advance(debugger, limits) &&
           (!is_stuck_for_key(debugger) || stop(debugger, STOPPED_FOR_KEY));
}

static bool run_until_below(Debugger *debugger, unsigned depth) {
    bool goes_on = true;
    do {
        goes_on = go_on(debugger, (RunLimits){UINT64_MAX, UINT32_MAX, depth});
    } while (goes_on && debugger->game->machine->depth >= depth);
    return goes_on;
}

// ---- Instructions

static bool step_instruction(Debugger *debugger) {
    const Machine *machine = debugger->game->machine;
    bool goes_on = go_on(debugger, ONE_INSTRUCTION);
    while (goes_on && machine->state == MACHINE_WAITING) {
        goes_on = go_on(debugger, ONE_INSTRUCTION);
    }
    return goes_on;
}

// How many interrupts have not returned. Gives the depth of the one after the first `known`.
static size_t count_interrupts(const Debugger *debugger, size_t known, unsigned *depth) {
    Machine *machine = debugger->game->machine;
    Callers callers = {0};
    size_t count = 0;
    machine->kind->callers(machine, &callers);
    for (size_t i = callers.count; i-- > 0;) {
        if (callers.items[i].is_interrupt && count++ == known) {
            *depth = callers.items[i].depth;
        }
    }
    ARRAY_FREE(callers);
    return count;
}

// An interrupt may come before the instruction, which is then still to be run.
static bool step_over(Debugger *debugger) {
    const Machine *machine = debugger->game->machine;
    unsigned depth = 0;
    size_t interrupts = count_interrupts(debugger, 0, &depth);
    for (;;) {
        bool calls = inspect_decode(debugger->game, machine->pc).calls;
        unsigned depth_before = machine->depth;
        if (!step_instruction(debugger)) {
            return false;
        }
        if (count_interrupts(debugger, interrupts, &depth) <= interrupts) {
            return !calls || machine->depth <= depth_before ||
                   run_until_below(debugger, depth_before + 1);
        }
        if (!run_until_below(debugger, depth - 2)) {
            return false;
        }
    }
}

// ---- Lines

typedef struct LineStep {
    Motion motion;
    const Expansion *view;
    SourceLine line; // its path is NULL if the step starts outside the source
    size_t interrupts;
} LineStep;

static bool is_goal(const Debugger *debugger, const LineStep *step, const Placement *placement) {
    if (!placement || placement->kind != PLACED_INSTRUCTION) {
        return false;
    }
    if (!step->line.path || !inspect_is_within(placement->expansion, step->view)) {
        return true;
    }
    SourceLine line = inspect_line(debugger->game, placement, step->view);
    return step->motion != MOTION_OUT &&
           (!source_line_equal(line, step->line) ||
            (step->motion == MOTION_LINE && placement->expansion != step->view));
}

static void set_line_traps(Debugger *debugger, const LineStep *step, bool on) {
    Game *game = debugger->game;
    const Assembly *assembly = game->index->assembly;
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        if (placement->kind == PLACED_INSTRUCTION &&
            (!on || is_goal(debugger, step, placement) ||
             game_decode_placement(game, placement).calls)) {
            machine_set_trap(game->machine, (uint16_t)placement->address, TRAP_EXECUTE, on);
        }
    }
    game_set_traps(game);
}

static bool run_to_line_trap(Debugger *debugger, const LineStep *step) {
    const Machine *machine = debugger->game->machine;
    bool goes_on = true;
    set_line_traps(debugger, step, true);
    do {
        goes_on = go_on(debugger, NO_LIMITS);
    } while (goes_on &&
             (machine->state == MACHINE_WAITING || !(machine->traps[machine->pc] & TRAP_EXECUTE)));
    set_line_traps(debugger, step, false);
    return goes_on;
}

// Most lines are one instruction, for which a single step is quicker than all the traps.
static bool step_line(Debugger *debugger, Motion motion) {
    const Game *game = debugger->game;
    const Machine *machine = game->machine;
    const Placement *placement = game_placement_at(game, machine->pc);
    unsigned depth = 0;
    LineStep step = {motion, debugger->view, {0}, count_interrupts(debugger, 0, &depth)};
    if (placement) {
        step.line = inspect_line(game, placement, debugger->view);
    }
    for (bool is_first = true;; is_first = false) {
        bool calls = placement && inspect_decode(game, machine->pc).calls;
        bool goes_on = calls && motion != MOTION_LINE ? step_over(debugger)
                       : is_first || calls            ? step_instruction(debugger)
                                                      : run_to_line_trap(debugger, &step);
        while (goes_on && count_interrupts(debugger, step.interrupts, &depth) > step.interrupts) {
            goes_on = run_until_below(debugger, depth - 2);
        }
        placement = game_placement_at(game, machine->pc);
        if (!goes_on || is_goal(debugger, &step, placement)) {
            return goes_on;
        }
    }
}

// The first instruction of a macro is shown at its call, so stepping in takes no time.
static bool enter_macro(Debugger *debugger) {
    const Placement *placement = game_placement_at(debugger->game, debugger->game->machine->pc);
    const Expansion *inner = placement ? inspect_call_within(placement, debugger->view) : NULL;
    if (inner) {
        debugger->view = inner;
        debugger->reason = STOPPED_AFTER_STEP;
    }
    return inner != NULL;
}

static bool move(Debugger *debugger, Motion motion) {
    const Machine *machine = debugger->game->machine;
    bool has_source = debugger->game->index != NULL;
    bool goes_on = true;
    switch (motion) {
    case MOTION_CONTINUE:
        goes_on = !debugger->has_not_moved || passes_breakpoints(debugger);
        while (goes_on) {
            goes_on = go_on(debugger, NO_LIMITS);
        }
        return false;
    case MOTION_FRAME:
        for (uint32_t frame = machine->frame; goes_on && machine->frame == frame;) {
            goes_on = advance(debugger, NO_LIMITS);
        }
        return goes_on;
    case MOTION_OUT:
        return debugger->view ? step_line(debugger, motion)
                              : run_until_below(debugger, inspect_caller(debugger).depth);
    case MOTION_LINE:
    case MOTION_INSTRUCTION:
        return has_source && motion == MOTION_LINE ? step_line(debugger, motion)
                                                   : step_instruction(debugger);
    default:
        return has_source && motion == MOTION_LINE_OVER ? step_line(debugger, motion)
                                                        : step_over(debugger);
    }
}

void motion_run_to(Debugger *debugger, uint64_t clock) {
    const Machine *machine = debugger->game->machine;
    debugger->previous_clock = machine->clock;
    while (machine->clock < clock) {
        if (!go_on(debugger, (RunLimits){clock, UINT32_MAX, 0})) {
            return;
        }
    }
    motion_stop(debugger, STOPPED_AFTER_STEP);
}

bool motion_is_possible(const Debugger *debugger, Motion motion, bool is_backward,
                        Problem *problem) {
    const Machine *machine = debugger->game->machine;
    if (machine->state == MACHINE_LOST) {
        return FAIL(problem, "%s", machine->problem.text);
    }
    if (!is_backward && debugger_has_ended(debugger)) {
        return FAIL(problem, "the program has %s, so it can only go back",
                    machine->state == MACHINE_CRASHED ? "crashed" : "ended");
    }
    return motion != MOTION_OUT || debugger->view || inspect_caller(debugger).depth > 0 ||
           FAIL(problem, "this is not within a call or a macro");
}

bool motion_forward(Debugger *debugger, Motion motion, Problem *problem) {
    if (!motion_is_possible(debugger, motion, false, problem)) {
        return false;
    }
    debugger->previous_clock = debugger->game->machine->clock;
    if (!(motion == MOTION_LINE && enter_macro(debugger)) && move(debugger, motion)) {
        motion_stop(debugger, STOPPED_AFTER_STEP);
    }
    return true;
}

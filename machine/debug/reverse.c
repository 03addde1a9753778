// Backward motion. The past is replayed a piece at a time, latest piece first, until one holds what
// is sought. A piece never spans a snapshot, since the user may have changed a value there.
#include "machine/debug/motion.h"

#include "machine/debug/breakpoints.h"
#include "machine/debug/inspect.h"
#include "machine/places.h"

enum {
    FIRST_PIECE = 64,
    GROWTH = 32,
    LONGEST_PIECE = FIRST_PIECE * GROWTH * GROWTH * GROWTH
};                                 // on the clock
enum { SOUGHT_GROUP = INT32_MAX }; // no breakpoint of the user's has this id

static bool should_pause(const Debugger *debugger) {
    return debugger->should_pause && debugger->should_pause(debugger->context);
}

static void replay_to(Debugger *debugger, uint64_t clock) {
    game_advance(debugger->game, (RunLimits){clock, UINT32_MAX, 0});
}

static bool is_before(const Machine *machine, uint64_t clock) {
    return machine->clock < clock && !machine_has_stopped(machine);
}

// ---- Steps: reading the instructions that ran, last first

typedef struct PastInstruction {
    Executed executed;
    const Placement *placement;
    uint32_t frame;
} PastInstruction;

typedef struct Past {
    Debugger *debugger;
    ARRAY(PastInstruction) piece; // what has not been read yet of the latest that was replayed
    uint64_t start;               // of that piece
    uint64_t next_length;
    bool was_paused;
    bool enters_call; // the next that is read, even when calls are passed over
} Past;

static void see(void *context, const Executed *batch, size_t count) {
    Past *past = context;
    const Game *game = past->debugger->game;
    const Placement *placement = NULL;
    for (size_t i = 0; i < count; i++) {
        placement = game_follow(game, placement, &batch[i]);
        ARRAY_PUSH(past->piece, (PastInstruction){batch[i], placement, game->frames_begun - 1});
    }
}

static bool replay_piece(Past *past) {
    Debugger *debugger = past->debugger;
    const Machine *machine = debugger->game->machine;
    uint64_t end = past->start;
    if (!timeline_rewind(&debugger->timeline, end)) {
        return false;
    }
    if (end - machine->clock > past->next_length) {
        timeline_go(&debugger->timeline, end - past->next_length);
    }
    past->start = machine->clock;
    past->next_length *= past->next_length < LONGEST_PIECE ? GROWTH : 1;
    game_add_watcher(debugger->game, (Watcher){past, see, NULL});
    while (is_before(machine, end)) {
        replay_to(debugger, end);
    }
    game_remove_watchers(debugger->game, past);
    return true;
}

// False at the start of the timeline, or after a pause.
static bool read_back(Past *past, PastInstruction *instruction) {
    while (past->piece.count == 0) {
        past->was_paused = past->next_length >= LONGEST_PIECE && should_pause(past->debugger);
        if (past->was_paused || !replay_piece(past)) {
            return false;
        }
    }
    *instruction = past->piece.items[--past->piece.count];
    return true;
}

static Decoded decode(const Past *past, const PastInstruction *instruction) {
    const Machine *machine = past->debugger->game->machine;
    return machine->kind->cpu->decode(machine, instruction->executed.address,
                                      instruction->executed.bytes);
}

// Reads back past the start of the interrupt that left the stack so deep. `before` starts as the
// instruction that was read last.
static bool find_interrupted(Past *past, unsigned depth, PastInstruction *before) {
    bool found = true;
    while (found && !(before->executed.starts_interrupt && before->executed.depth <= depth)) {
        found = read_back(past, before);
    }
    return found && read_back(past, before);
}

// The same, but a whole interrupt is passed over, and so is a call's inside if `over` is set.
static bool read_back_at_level(Past *past, bool over, PastInstruction *instruction) {
    bool found = read_back(past, instruction);
    while (found && decode(past, instruction).ends_interrupt) {
        found = find_interrupted(past, instruction->executed.depth, instruction);
    }
    if (found && over && !past->enters_call && decode(past, instruction).returns) {
        for (unsigned depth = instruction->executed.depth;
             found && instruction->executed.depth >= depth;) {
            found = read_back(past, instruction);
        }
    }
    past->enters_call = false;
    return found;
}

// The macro call, of those around the placement, that is also around the user's view.
static const Expansion *shared_view(const Placement *placement, const Expansion *view) {
    while (!inspect_is_within(placement->expansion, view)) {
        view = view->caller;
    }
    return view;
}

// Finds the last instruction with a source, and then the first of that visit to its line.
static bool find_line_start(Past *past, bool over, PastInstruction *start, const Expansion **view) {
    const Game *game = past->debugger->game;
    do {
        if (!read_back_at_level(past, over, start)) {
            return false;
        }
    } while (!start->placement);
    *view = over ? shared_view(start->placement, *view) : start->placement->expansion;
    SourceLine line = inspect_line(game, start->placement, *view);
    for (PastInstruction earlier; read_back_at_level(past, over, &earlier); *start = earlier) {
        if (!earlier.placement || !inspect_is_within(earlier.placement->expansion, *view) ||
            !source_line_equal(inspect_line(game, earlier.placement, *view), line)) {
            break;
        }
    }
    return true;
}

static void find_macro_start(Past *past, const Expansion *macro, PastInstruction *start) {
    for (PastInstruction earlier; read_back_at_level(past, true, &earlier); *start = earlier) {
        if (!earlier.placement || !inspect_is_within(earlier.placement->expansion, macro)) {
            break;
        }
    }
}

static bool find_frame_start(Past *past, PastInstruction *start) {
    bool found = read_back(past, start);
    for (PastInstruction earlier;
         found && read_back(past, &earlier) && earlier.frame == start->frame;) {
        *start = earlier;
    }
    return found;
}

static bool find_step(Past *past, Motion motion, PastInstruction *found, const Expansion **view) {
    const Debugger *debugger = past->debugger;
    bool has_source = debugger->game->index != NULL;
    bool over = motion == MOTION_LINE_OVER || motion == MOTION_INSTRUCTION_OVER;
    if (has_source && (motion == MOTION_LINE || motion == MOTION_LINE_OVER)) {
        *view = debugger->view;
        return find_line_start(past, over, found, view);
    }
    if (motion == MOTION_OUT && debugger->view) {
        *view = debugger->view->caller;
        find_macro_start(past, debugger->view, found);
        return true;
    }
    return motion == MOTION_OUT     ? find_interrupted(past, inspect_caller(debugger).depth, found)
           : motion == MOTION_FRAME ? find_frame_start(past, found)
           : over                   ? read_back_at_level(past, true, found)
                                    : read_back(past, found);
}

static void step_back(Debugger *debugger, Motion motion) {
    uint64_t now = debugger->game->machine->clock;
    Past past = {.debugger = debugger, .start = now, .next_length = FIRST_PIECE};
    if (motion == MOTION_FRAME ||
        (motion >= MOTION_LINE && debugger->game->index &&
         !game_placement_at(debugger->game, debugger->game->machine->pc))) {
        past.next_length = LONGEST_PIECE; // what is sought is not near, and each piece has its cost
    }
    past.enters_call = debugger_has_ended(debugger); // or the step would pass all of a test
    bool was_waiting = debugger->game->machine->state == MACHINE_WAITING;
    PastInstruction found = {.executed.clock = now};
    const Expansion *view = NULL;
    bool is_found = find_step(&past, motion, &found, &view) && !past.was_paused;
    ARRAY_FREE(past.piece);
    uint64_t clock = is_found ? found.executed.clock : past.start;
    if (clock < now || (past.start < now && !was_waiting)) {
        timeline_go(&debugger->timeline, clock);
    }
    debugger->view = view;
    motion_stop(debugger, is_found          ? STOPPED_AFTER_STEP
                          : past.was_paused ? STOPPED_BY_PAUSE
                                            : STOPPED_AT_START);
}

// ---- Running back

typedef struct Hit {
    bool is_found;
    uint64_t clock; // for an access, just after the instruction
    const UserBreakpoint *breakpoint;
    Access access;
} Hit;

// An access; or an instruction, while the stack is less than so deep.
typedef struct Sought {
    GameBreakpoint trap;
    unsigned depth;
} Sought;

// `sought`, if it is not NULL, is all that counts.
static void check(Debugger *debugger, const Sought *sought, unsigned traps, Hit *last) {
    const Machine *machine = debugger->game->machine;
    bool is_access = traps != TRAP_EXECUTE;
    const UserBreakpoint *breakpoint = sought ? NULL : breakpoints_check(debugger, traps);
    bool is_sought =
        sought && (sought->trap.traps & traps) &&
        (is_access ? game_sprang(debugger->game, &sought->trap)
                   : game_is_at(debugger->game, &sought->trap) && machine->depth < sought->depth);
    if (breakpoint || is_sought) {
        *last = (Hit){true, machine->clock, breakpoint, is_access ? machine->access : (Access){0}};
    }
}

// Gives the reason to stop. After a pause, the hit's clock is as far back as has been searched.
static StopReason search_back(Debugger *debugger, const Sought *sought, Hit *last) {
    const Machine *machine = debugger->game->machine;
    uint64_t end = machine->clock;
    while (!last->is_found && timeline_rewind(&debugger->timeline, end)) {
        uint64_t start = machine->clock;
        while (is_before(machine, end)) {
            uint32_t frame = machine->frame;
            check(debugger, sought, TRAP_EXECUTE, last);
            replay_to(debugger, end);
            check(debugger, sought, TRAP_READ | TRAP_WRITE, last);
            if (machine->frame != frame && should_pause(debugger)) {
                *last = (Hit){.clock = start};
                return STOPPED_BY_PAUSE;
            }
        }
        end = start;
    }
    if (!last->is_found) {
        last->clock = end;
        return STOPPED_AT_START;
    }
    return last->access.trap ? STOPPED_AT_WATCHPOINT : STOPPED_AT_BREAKPOINT;
}

// The game is somewhere after the hit, with no snapshot between.
static void land(Debugger *debugger, StopReason reason, const Hit *hit) {
    uint64_t clock = hit->clock;
    if (hit->access.trap) {
        Past past = {.debugger = debugger, .start = clock, .next_length = FIRST_PIECE};
        PastInstruction guilty;
        clock = read_back(&past, &guilty) ? guilty.executed.clock : past.start;
        ARRAY_FREE(past.piece);
    }
    if (clock < debugger->previous_clock) {
        timeline_go(&debugger->timeline, clock);
    }
    debugger->hit = hit->breakpoint;
    debugger->access = hit->access;
    motion_stop(debugger,
                reason == STOPPED_AT_BREAKPOINT && !hit->breakpoint ? STOPPED_AFTER_STEP : reason);
}

static void run_back_to(Debugger *debugger, Sought sought) {
    Hit hit = {0};
    sought.trap.group = SOUGHT_GROUP;
    game_add_breakpoint(debugger->game, sought.trap);
    StopReason reason = search_back(debugger, &sought, &hit);
    game_remove_breakpoints(debugger->game, SOUGHT_GROUP);
    land(debugger, reason, &hit);
}

static void begin(Debugger *debugger) {
    debugger->previous_clock = debugger->game->machine->clock;
    debugger->is_reversing = true;
}

// What the program printed on the way has been seen before.
static void finish(Debugger *debugger) {
    Machine *machine = debugger->game->machine;
    timeline_settle(&debugger->timeline);
    debugger->is_reversing = false;
    machine->output.length = 0;
    if (machine->state == MACHINE_LOST) {
        debugger->reason = STOPPED_BY_CRASH;
    }
}

bool motion_back(Debugger *debugger, Motion motion, Problem *problem) {
    if (!motion_is_possible(debugger, motion, true, problem)) {
        return false;
    }
    begin(debugger);
    Caller caller =
        motion == MOTION_OUT && !debugger->view ? inspect_caller(debugger) : (Caller){0};
    if (motion == MOTION_CONTINUE) {
        Hit hit = {0};
        land(debugger, search_back(debugger, NULL, &hit), &hit);
    } else if (caller.depth > 0 && !caller.is_interrupt) {
        run_back_to(debugger,
                    (Sought){{.traps = TRAP_EXECUTE, .address = caller.address, .length = 1},
                             caller.depth});
    } else {
        step_back(debugger, motion);
    }
    finish(debugger);
    return true;
}

bool motion_to_last_write(Debugger *debugger, const char *where, Problem *problem) {
    Sought sought = {.trap = {.traps = TRAP_WRITE}};
    if (!place_find_range(debugger->game, &debugger->arena, where, &sought.trap, problem) ||
        !motion_is_possible(debugger, MOTION_CONTINUE, true, problem)) {
        return false;
    }
    begin(debugger);
    run_back_to(debugger, sought);
    finish(debugger);
    return true;
}

bool motion_to_time(Debugger *debugger, uint64_t clock, Problem *problem) {
    const Machine *machine = debugger->game->machine;
    bool is_backward = clock < machine->clock;
    uint64_t first = debugger->timeline.checkpoints.items[0].clock;
    if (!motion_is_possible(debugger, MOTION_CONTINUE, is_backward, problem)) {
        return false;
    }
    if (is_backward) {
        begin(debugger);
        timeline_go(&debugger->timeline, clock > first ? clock : first);
        motion_stop(debugger, clock < first ? STOPPED_AT_START : STOPPED_AFTER_STEP);
        finish(debugger);
    } else {
        motion_run_to(debugger, clock);
    }
    return true;
}

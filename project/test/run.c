// Runs the machine until a step's goal is reached. Each trip of the loop spends cycles, a frame or
// a key of the input, and all three are bounded, so a runaway routine is always stopped.
#include "machine/bbc_os.h"
#include "project/test/test.h"

// The groups of the breakpoints that a step sets: one for `until`, and one for each of `calls`.
enum { UNTIL_GROUP = END_GROUP, FIRST_CALLS_GROUP };

typedef struct Goal {
    const YamlNode *call;
    const YamlNode *until;
    const YamlNode *frames;
    const YamlNode *calls;
    const YamlNode *blamed; // for whatever stops the run
    uint32_t *visits;       // for each of `calls`
    uint32_t limit;
    OutsideCall outside;
    RunLimits limits;
} Goal;

static bool fail_running(Test *test, const Goal *goal, const Problem *problem) {
    (void)test_fail(test, goal->blamed, problem);
    test_note_last(test, "the last instruction was");
    return false;
}

static bool fail_stopped(Test *test, const Goal *goal) {
    const Machine *machine = test->game.machine;
    const Placement *placement = game_placement_at(&test->game, machine->pc);
    bool is_os_call = game_cpu(&test->game) == &MOS6502_CPU && bbc_os_call_name(machine->pc);
    Problem problem = machine->problem;
    if (machine->state != MACHINE_CRASHED || is_os_call) {
        return fail_running(test, goal, &problem);
    }
    problem_set(&problem, "the program crashed at %s: %s", test_hex(test, machine->pc, 4),
                machine->problem.text);
    if (!placement || placement->kind != PLACED_INSTRUCTION) {
        return fail_running(test, goal, &problem);
    }
    (void)test_fail(test, goal->blamed, &problem);
    test_note(test, machine->pc, "the last instruction was");
    return false;
}

static bool visit(Test *test, const Goal *goal, size_t row) {
    const YamlNode *expected = goal->calls->items[row];
    uint32_t index = goal->visits[row]++;
    if (expected->kind != YAML_LIST || index >= expected->count ||
        test_expect(test, expected->items[index])) {
        return true;
    }
    test_note_last(test, arena_format(test->suite->reader.arena,
                                      "call %u came from the instruction", index + 1));
    return false;
}

static bool count_visits(Test *test, const Goal *goal) {
    const Game *game = &test->game;
    bool ok = true;
    for (size_t i = 0; ok && i < game->breakpoints.count; i++) {
        const GameBreakpoint *breakpoint = &game->breakpoints.items[i];
        ok = breakpoint->group == UNTIL_GROUP || !game_is_at(game, breakpoint) ||
             visit(test, goal, breakpoint->group - FIRST_CALLS_GROUP);
    }
    return ok;
}

static bool has_arrived(const Game *game) {
    for (size_t i = 0; i < game->breakpoints.count; i++) {
        const GameBreakpoint *breakpoint = &game->breakpoints.items[i];
        if (breakpoint->group == UNTIL_GROUP && game_is_at(game, breakpoint)) {
            return true;
        }
    }
    return false;
}

// Under `frames`, time may pass while the program waits for a key, or after it has exited.
static bool run_to_goal(Test *test, const Goal *goal) {
    Game *game = &test->game;
    Machine *machine = game->machine;
    Problem problem;
    while (count_visits(test, goal)) {
        if (machine->state == MACHINE_WAITING && !goal->frames &&
            machine->input_used == machine->input.length) {
            problem_set(&problem, "the program is waiting for a key, and no 'input' is left");
            return fail_running(test, goal, &problem);
        }
        game_advance(game, goal->limits);
        if (machine_has_stopped(machine) && !(machine->state == MACHINE_EXITED && goal->frames)) {
            return fail_stopped(test, goal);
        }
        if (has_arrived(game)) {
            return true;
        }
        bool returned = goal->call && game_cpu(game)->has_returned(machine, goal->outside);
        if (returned) {
            game_cpu(game)->finish_call(machine, goal->outside);
        }
        if (returned || machine->frame >= goal->limits.frame || machine_has_stopped(machine)) {
            problem_set(&problem, "%s before the program reached '%s'",
                        returned ? "the routine returned" : "the frames ran out",
                        goal->until ? goal->until->text : "");
            return !goal->until || fail_running(test, goal, &problem);
        }
        if (machine->clock >= goal->limits.clock) {
            problem_set(&problem, "still running after %u %s; raise 'limit' if it needs more",
                        goal->limit, game_cpu(game)->clock_unit);
            return fail_running(test, goal, &problem);
        }
    }
    return false;
}

static bool break_at(Test *test, const YamlNode *node, uint32_t group) {
    CodePlaces places;
    if (!test_code_places(test, node, &places)) {
        return false;
    }
    place_break_at(&test->game, places, node->text, group);
    return true;
}

static bool find_routine(Test *test, const YamlNode *node, CodePlaces *places) {
    if (!test_code_places(test, node, places)) {
        return false;
    }
    const Placement *wanted = places->items[0].placement;
    const Placement *found = game_placement_at(&test->game, places->items[0].address);
    return !wanted || wanted->section == 0 || (found && found->section == wanted->section) ||
           yaml_fail(&test->suite->reader, node,
                     "this is in the section '%s', which is not in memory; 'load' it first",
                     test->suite->assembly->sections.items[wanted->section - 1].name);
}

static bool start_goal(Test *test, Goal *goal) {
    Machine *machine = test->game.machine;
    CodePlaces routine;
    int64_t frames = 0;
    bool ok = !goal->calls || yaml_expect(&test->suite->reader, goal->calls, YAML_MAP);
    for (uint32_t i = 0; ok && goal->calls && i < goal->calls->count; i++) {
        ok = break_at(test, goal->calls->keys[i], FIRST_CALLS_GROUP + i);
    }
    if (!ok || (goal->call && !find_routine(test, goal->call, &routine)) ||
        (goal->until && !break_at(test, goal->until, UNTIL_GROUP)) ||
        (goal->frames && !test_number(test, goal->frames, 1, LIMIT_TEST_FRAMES, &frames))) {
        return false;
    }
    goal->limits.clock = machine->clock + goal->limit;
    goal->limits.frame = goal->frames ? machine->frame + (uint32_t)frames : UINT32_MAX;
    if (goal->call) {
        goal->outside = machine->kind->cpu->call(machine, routine.items[0].address);
        goal->limits.depth = machine->depth;
    }
    return true;
}

static bool check_calls(Test *test, const Goal *goal) {
    bool ok = true;
    for (size_t i = 0; goal->calls && i < goal->calls->count; i++) {
        const YamlNode *visits = goal->calls->items[i];
        int64_t expected = (int64_t)visits->count;
        ok &= (visits->kind == YAML_LIST || test_number(test, visits, 0, UINT32_MAX, &expected)) &&
              (expected == goal->visits[i] ||
               yaml_fail(&test->suite->reader, visits, "calls of %s: expected %ld, actual %u",
                         goal->calls->keys[i]->text, (long)expected, goal->visits[i]));
    }
    return ok;
}

// Gives true if the debugger has had this run, which is then the end of the test.
static bool hand_over(Test *test, const Goal *goal) {
    Handover *handover = test->suite->handover;
    test->suite->runs++;
    if (!handover || handover->run != test->suite->runs) {
        return false;
    }
    for (uint32_t i = 0; goal->calls && i < goal->calls->count; i++) {
        game_remove_breakpoints(&test->game, FIRST_CALLS_GROUP + i);
    }
    game_remove_watchers(&test->game, test);
    handover->start.game = &test->game;
    handover->start.end = (DebugEnd){goal->call != NULL, goal->outside, goal->limits.clock,
                                     goal->frames ? goal->limits.frame : 0};
    handover->succeeded = handover->face.run(handover->face.context, &handover->start);
    handover->is_done = true;
    return true;
}

bool test_step_runs(const YamlNode *step) {
    return yaml_get(step, "call") || yaml_get(step, "until") || yaml_get(step, "frames");
}

bool test_run(Test *test, const YamlNode *step, uint32_t limit) {
    Goal goal = {.call = yaml_get(step, "call"),
                 .until = yaml_get(step, "until"),
                 .frames = yaml_get(step, "frames"),
                 .calls = yaml_get(step, "calls"),
                 .limit = limit};
    goal.blamed = goal.until ? goal.until : goal.call ? goal.call : goal.frames;
    goal.visits =
        ARENA_ARRAY(test->suite->reader.arena, uint32_t, goal.calls ? goal.calls->count : 0);
    bool ok = start_goal(test, &goal) && !hand_over(test, &goal) && run_to_goal(test, &goal) &&
              check_calls(test, &goal);
    while (test->game.breakpoints.count > 0) {
        game_remove_breakpoints(&test->game, test->game.breakpoints.items[0].group);
    }
    return ok;
}

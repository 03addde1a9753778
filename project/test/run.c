// Runs the machine until a step's goal is reached. Each trip of the loop spends cycles, a frame or
// a key of the input, and all three are bounded, so a runaway routine is always stopped.
#include "project/test/test.h"

typedef struct Goal {
    const YamlNode *call;
    const YamlNode *until;
    const YamlNode *frames;
    const YamlNode *blamed; // for whatever stops the run
    uint16_t stop_address;
    uint64_t last_frame;
    uint32_t limit;
} Goal;

static bool fail_running(Test *test, const Goal *goal, const Problem *problem) {
    (void)yaml_fail(&test->suite->reader, goal->blamed, "%s", problem->text);
    test_note(test, test->last_pc, "the last instruction was");
    return false;
}

static bool visit(Test *test, Watch *watch) {
    const YamlNode *visits = watch->visits;
    uint32_t index = watch->visit_count++;
    if (visits->kind != YAML_LIST || index >= visits->count ||
        test_expect(test, visits->items[index])) {
        return true;
    }
    test_note(
        test, test->last_pc,
        arena_format(test->suite->reader.arena, "call %u came from the instruction", index + 1));
    return false;
}

static bool advance(Test *test, const Goal *goal, long address) {
    const Processor *processor = test->suite->processor;
    Watch *watch = address >= 0 ? &test->watches[address] : NULL;
    Problem problem;
    if (watch && watch->visits && !visit(test, watch)) {
        return false;
    }
    if (!watch || !watch->stub) {
        return processor->advance(test, &problem) || fail_running(test, goal, &problem);
    }
    return (watch->stub->kind != YAML_MAP || test_set(test, watch->stub)) &&
           (processor->return_at_once(test, &problem) || fail_running(test, goal, &problem));
}

static bool run_to_goal(Test *test, const Goal *goal) {
    const Processor *processor = test->suite->processor;
    uint64_t deadline = processor->clock(test) + goal->limit;
    Problem problem;
    for (long address = processor->next_address(test); advance(test, goal, address);) {
        address = processor->next_address(test);
        if (goal->until && address == goal->stop_address) {
            return true;
        }
        bool returned = goal->call && processor->finish_call(test);
        if (returned || (goal->frames && test->chip8->frame >= goal->last_frame)) {
            if (!goal->until) {
                return true;
            }
            problem_set(&problem, "%s before the program reached '%s'",
                        returned ? "the routine returned" : "the frames ran out",
                        goal->until->text);
            return fail_running(test, goal, &problem);
        }
        if (processor->clock(test) >= deadline) {
            problem_set(&problem, "still running after %u %s; raise 'limit' if it needs more",
                        goal->limit, processor->clock_unit);
            return fail_running(test, goal, &problem);
        }
    }
    return false;
}

static bool read_address(Test *test, const YamlNode *node, uint16_t *address) {
    return test_address(test, node, node->text, address);
}

static bool start_goal(Test *test, Goal *goal) {
    uint16_t routine = 0;
    int64_t frames = 0;
    if ((goal->call && !read_address(test, goal->call, &routine)) ||
        (goal->until && !read_address(test, goal->until, &goal->stop_address)) ||
        (goal->frames && !test_number(test, goal->frames, 1, LIMIT_TEST_FRAMES, &frames))) {
        return false;
    }
    if (goal->frames) {
        goal->last_frame = test->chip8->frame + (uint64_t)frames;
    }
    if (goal->call) {
        test->suite->processor->call(test, routine);
    }
    test->may_idle = goal->frames != NULL;
    return true;
}

static bool watch_calls(Test *test, const YamlNode *calls, Watch **watches) {
    bool ok = yaml_expect(&test->suite->reader, calls, YAML_MAP);
    for (size_t i = 0; ok && i < calls->count; i++) {
        uint16_t address = 0;
        ok = read_address(test, calls->keys[i], &address) &&
             (!test->watches[address].visits ||
              yaml_fail(&test->suite->reader, calls->keys[i], "this address is given twice"));
        watches[i] = &test->watches[address];
        watches[i]->visits = calls->items[i];
        watches[i]->visit_count = 0;
    }
    return ok;
}

static bool check_calls(Test *test, const YamlNode *calls, Watch **watches) {
    bool ok = true;
    for (size_t i = 0; i < calls->count; i++) {
        const YamlNode *visits = calls->items[i];
        int64_t expected = (int64_t)visits->count;
        ok &= (visits->kind == YAML_LIST || test_number(test, visits, 0, UINT32_MAX, &expected)) &&
              (expected == watches[i]->visit_count ||
               yaml_fail(&test->suite->reader, visits, "calls of %s: expected %ld, actual %u",
                         calls->keys[i]->text, (long)expected, watches[i]->visit_count));
        watches[i]->visits = NULL;
    }
    return ok;
}

bool test_run(Test *test, const YamlNode *step, uint32_t limit) {
    Goal goal = {.call = yaml_get(step, "call"),
                 .until = yaml_get(step, "until"),
                 .frames = yaml_get(step, "frames"),
                 .limit = limit};
    goal.blamed = goal.until ? goal.until : goal.call ? goal.call : goal.frames;
    const YamlNode *calls = yaml_get(step, "calls");
    Watch **watches = calls ? ARENA_ARRAY(test->suite->reader.arena, Watch *, calls->count) : NULL;
    return (!calls || watch_calls(test, calls, watches)) && start_goal(test, &goal) &&
           run_to_goal(test, &goal) && (!calls || check_calls(test, calls, watches));
}

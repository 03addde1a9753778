// A test is a list of steps. Each prepares the machine, runs it and checks it, in that order,
// whatever the order of its keys.
#include "machine/game_report.h"
#include "project/test/test.h"

enum { RANDOM_SEED = 1 };

static const char *const MOS6502_STEP_KEYS[] = {"load",  "set",    "stub",  "keys",   "input",
                                                "call",  "until",  "limit", "expect", "output",
                                                "calls", "cycles", NULL};
static const char *const BBC_STEP_KEYS[] = {
    "load",  "set",    "stub",   "keys",   "input", "call",  "until",  "frames",
    "limit", "expect", "output", "screen", "at",    "calls", "cycles", NULL};
static const char *const CHIP8_STEP_KEYS[] = {"load",   "set",   "stub",   "keys",   "input",
                                              "call",   "until", "frames", "limit",  "expect",
                                              "screen", "at",    "calls",  "cycles", NULL};

// A test's pictures have the program's own coordinates, however the display is turned.
void suite_begin(Suite *suite) {
    suite->index = address_index_new(suite->assembly);
    suite->setup.seed = RANDOM_SEED;
    suite->setup.forgives_overflow = false;
    suite->setup.chip8_options.quarter_turns = 0;
}

void suite_end(Suite *suite) {
    suite_free_micros(suite);
    address_index_free(suite->index);
    buffer_free(&suite->report);
    buffer_free(&suite->warning);
    free(suite->counts.counts);
}

// ---- Checking

static bool check_output(Test *test, const YamlNode *node) {
    Buffer expected = {0};
    size_t difference = 0;
    bool ok = test_bytes(test, node, 1, &expected) &&
              test_compare_bytes(test, node, "the output", buffer_bytes(&expected),
                                 buffer_bytes(&test->game.machine->output), &difference);
    buffer_free(&expected);
    return ok;
}

static bool check_cycles(Test *test, const YamlNode *node, uint64_t spent) {
    const YamlReader *reader = &test->suite->reader;
    const char *unit = game_cpu(&test->game)->clock_unit;
    bool is_range = node->kind == YAML_LIST;
    int64_t least = 0;
    int64_t most = 0;
    if (is_range && node->count != 2) {
        return yaml_fail(reader, node, "'cycles' takes the most allowed, or [least, most]");
    }
    if ((is_range && !test_number(test, node->items[0], 0, LIMIT_TEST_CYCLES, &least)) ||
        !test_number(test, is_range ? node->items[1] : node, least, LIMIT_TEST_CYCLES, &most)) {
        return false;
    }
    bool too_few = (int64_t)spent < least;
    return (!too_few && (int64_t)spent <= most) ||
           yaml_fail(reader, node, "%s: expected at %s %ld, actual %ld", unit,
                     too_few ? "least" : "most", (long)(too_few ? least : most), (long)spent);
}

// Makes every check, so that one run shows all that is wrong.
static bool check(Test *test, const YamlNode *step, uint64_t spent) {
    const YamlNode *places = yaml_get(step, "expect");
    const YamlNode *output = yaml_get(step, "output");
    const YamlNode *screen = yaml_get(step, "screen");
    const YamlNode *cycles = yaml_get(step, "cycles");
    bool ok = !places || test_expect(test, places);
    ok &= !output || check_output(test, output);
    ok &= !screen || (test->suite->setup.is_bbc_micro
                          ? test_expect_bbc_screen
                          : test_expect_screen)(test, screen, yaml_get(step, "at"));
    ok &= !cycles || check_cycles(test, cycles, spent);
    return ok;
}

// ---- Steps

// A check that could not fail is a mistake, most often of indentation.
static bool check_step_keys(Test *test, const YamlNode *step) {
    static const char *const NEED_A_RUN[] = {"output", "calls", "cycles", "limit"};
    const YamlReader *reader = &test->suite->reader;
    bool is_chip8 = game_cpu(&test->game) == &CHIP8_CPU;
    bool is_bbc = test->suite->setup.is_bbc_micro;
    const YamlNode *for_bbc = yaml_get(step, yaml_get(step, "frames") ? "frames" : "screen");
    if (for_bbc && !is_chip8 && !is_bbc) {
        return yaml_fail(
            reader, for_bbc,
            "the bare 6502 has no frames and no screen; give this file 'machine: bbc-b'");
    }
    if (!yaml_check_keys(reader, step,
                         is_chip8 ? CHIP8_STEP_KEYS
                         : is_bbc ? BBC_STEP_KEYS
                                  : MOS6502_STEP_KEYS)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(NEED_A_RUN) && !test_step_runs(step); i++) {
        if (yaml_get(step, NEED_A_RUN[i])) {
            return yaml_fail(reader, yaml_get(step, NEED_A_RUN[i]),
                             "'%s' belongs in a step that runs the program, as 'call' does",
                             NEED_A_RUN[i]);
        }
    }
    return !yaml_get(step, "at") || yaml_get(step, "screen") ||
           yaml_fail(reader, yaml_get(step, "at"), "'at' belongs in a step with 'screen'");
}

static bool run_step(Test *test, const YamlNode *file, const YamlNode *step) {
    const Suite *suite = test->suite;
    const YamlNode *limit_node = yaml_get(yaml_get(step, "limit") ? step : file, "limit");
    int64_t limit =
        suite->cycle_ceiling < DEFAULT_TEST_CYCLES ? suite->cycle_ceiling : DEFAULT_TEST_CYCLES;
    if (suite->setup.is_bbc_micro && yaml_get(step, "frames")) {
        limit = suite->cycle_ceiling; // the frames are limit enough
    }
    if (!check_step_keys(test, step) || !test_prepare(test, step) ||
        (limit_node && !test_number(test, limit_node, 1, suite->cycle_ceiling, &limit))) {
        return false;
    }
    uint64_t start = test->game.machine->clock;
    test->game.machine->output.length = 0;
    if (test_step_runs(step) && !test_run(test, step, (uint32_t)limit)) {
        return false;
    }
    if (check(test, step, test->game.machine->clock - start)) {
        return true;
    }
    test_note_last(test, "the last instruction was");
    return false;
}

static bool run_steps(Test *test, const YamlNode *file, const YamlNode *steps) {
    bool ok = true;
    for (size_t i = 0; ok && i < yaml_item_count(steps); i++) {
        ok = run_step(test, file, yaml_item(steps, i));
    }
    return ok;
}

static void note_writers(void *context, const Executed *batch, size_t count) {
    Test *test = context;
    for (size_t i = 0; i < count; i++) {
        for (unsigned offset = 0; offset < batch[i].written_count; offset++) {
            test->writers[(uint16_t)(batch[i].written + offset)] = batch[i].address + 1U;
        }
    }
}

static bool run_on_machine(Test *test, const YamlNode *file, const YamlNode *steps, Buffer *time) {
    Suite *suite = test->suite;
    const Machine *machine = test->game.machine;
    test->writers = memory_zeroed(MEMORY_SIZE, sizeof *test->writers);
    game_add_watcher(&test->game, (Watcher){test, note_writers, NULL});
    if (suite->measures_coverage) {
        coverage_count(&suite->counts, &test->game);
    }
    bool ok = run_steps(test, file, yaml_get(file, "setup"));
    uint64_t start = machine->clock;
    ok = ok && run_steps(test, file, steps);
    buffer_format(time, "%llu %s", (unsigned long long)(machine->clock - start),
                  machine->kind->cpu->clock_unit);
    if (suite->warning.length == 0) {
        game_report_warning(&test->game, (DiagnosticStyle){.colour = suite->colour},
                            &suite->warning);
    }
    free(test->writers);
    return ok;
}

bool suite_run_test(Suite *suite, const YamlNode *file, const YamlNode *steps, Buffer *time) {
    Test test = {.suite = suite, .game = {.index = suite->index}};
    Problem problem;
    suite->report.length = 0;
    suite->runs = 0;
    if (yaml_item_count(steps) == 0) {
        problem_set(&problem, "this test has no steps");
    } else if (suite->setup.is_bbc_micro) {
        test.game.machine = suite_borrow_micro(suite, yaml_get(file, "setup"), steps, &problem);
    } else {
        test.game.machine = machine_setup_start(&suite->setup, &problem);
    }
    bool ok = test.game.machine ? run_on_machine(&test, file, steps, time)
                                : test_fail(&test, steps, &problem);
    suite_flush(suite);
    test.game.machine = suite->setup.is_bbc_micro ? NULL : test.game.machine;
    game_free(&test.game);
    return ok;
}

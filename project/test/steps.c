// A test is a list of steps. Each prepares the machine, runs it and checks it, in that order,
// whatever the order of its keys.
#include "project/test/test.h"

void suite_begin(Suite *suite) {
    const Assembly *assembly = suite->assembly;
    suite->processor = assembly->syntax == SYNTAX_BEEB ? &MOS6502_PROCESSOR : &CHIP8_PROCESSOR;
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        if (symbol->top_level) {
            (void)name_table_set(&suite->symbols, symbol->name, symbol);
        }
    }
}

void suite_end(Suite *suite) {
    name_table_free(&suite->symbols);
    buffer_free(&suite->report);
}

// ---- Preparing

static bool load_file(Test *test, const YamlNode *name) {
    const Assembly *assembly = test->suite->assembly;
    Suggestion suggestion = suggestion_for(text_of(name->text));
    for (size_t i = assembly->saved.count; i-- > 0;) {
        const SavedFile *file = &assembly->saved.items[i];
        Text saved_name = text_of(file->name ? file->name : "");
        size_t address = file->load % MEMORY_SIZE;
        if (!text_equal_nocase(saved_name, suggestion.word)) {
            suggestion_consider(&suggestion, saved_name);
            continue;
        }
        if (address + file->contents.length > MEMORY_SIZE) {
            return yaml_fail(&test->suite->reader, name, "this file would pass the end of memory");
        }
        for (size_t at = 0; at < file->contents.length; at++) {
            test->memory[address + at] = file->contents.data[at];
        }
        return true;
    }
    return yaml_fail_unknown(&test->suite->reader, name, "saved file", suggestion);
}

static bool load_files(Test *test, const YamlNode *names) {
    bool ok = true;
    for (size_t i = 0; ok && i < yaml_item_count(names); i++) {
        ok = yaml_expect(&test->suite->reader, yaml_item(names, i), YAML_SCALAR) &&
             load_file(test, yaml_item(names, i));
    }
    return ok;
}

// Routines alone, or a map from each to the places that it should set.
static bool add_stubs(Test *test, const YamlNode *stubs) {
    bool is_map = stubs->kind == YAML_MAP;
    for (size_t i = 0; i < (is_map ? stubs->count : yaml_item_count(stubs)); i++) {
        const YamlNode *routine = is_map ? stubs->keys[i] : yaml_item(stubs, i);
        const YamlNode *effects = is_map ? stubs->items[i] : routine;
        uint16_t address = 0;
        if (!test_address(test, routine, routine->text, &address) ||
            (is_map && effects->kind != YAML_EMPTY &&
             !yaml_expect(&test->suite->reader, effects, YAML_MAP))) {
            return false;
        }
        test->watches[address].stub = effects;
    }
    return true;
}

static bool hold_keys(Test *test, const YamlNode *keys) {
    const Processor *processor = test->suite->processor;
    memset(test->keys, 0, sizeof test->keys);
    for (size_t i = 0; i < yaml_item_count(keys); i++) {
        int64_t key = 0;
        if (!test_number(test, yaml_item(keys, i), processor->lowest_key, processor->highest_key,
                         &key)) {
            return false;
        }
        test->keys[key - processor->lowest_key] = true;
    }
    if (processor->keys_changed) {
        processor->keys_changed(test);
    }
    return true;
}

static bool add_input(Test *test, const YamlNode *input) {
    return test_bytes(test, input, 1, &test->input);
}

static bool prepare(Test *test, const YamlNode *step) {
    static const struct {
        const char *key;
        bool (*apply)(Test *test, const YamlNode *node);
    } ACTIONS[] = {{"load", load_files},
                   {"set", test_set},
                   {"stub", add_stubs},
                   {"keys", hold_keys},
                   {"input", add_input}};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(ACTIONS); i++) {
        const YamlNode *node = yaml_get(step, ACTIONS[i].key);
        ok = !node || ACTIONS[i].apply(test, node);
    }
    return ok;
}

// ---- Checking

static bool check_output(Test *test, const YamlNode *node) {
    Buffer expected = {0};
    size_t difference = 0;
    bool ok = test_bytes(test, node, 1, &expected) &&
              test_compare_bytes(test, node, "the output", buffer_bytes(&expected),
                                 buffer_bytes(&test->output), &difference);
    buffer_free(&expected);
    return ok;
}

static bool check_cycles(Test *test, const YamlNode *node, uint64_t spent) {
    const YamlReader *reader = &test->suite->reader;
    const char *unit = test->suite->processor->clock_unit;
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
    ok &= !screen || test_expect_screen(test, screen, yaml_get(step, "at"));
    ok &= !cycles || check_cycles(test, cycles, spent);
    return ok;
}

// ---- Steps

static bool runs_the_machine(const YamlNode *step) {
    return yaml_get(step, "call") || yaml_get(step, "until") || yaml_get(step, "frames");
}

// A check that could not fail is a mistake, most often of indentation.
static bool check_step_keys(Test *test, const YamlNode *step) {
    static const char *const NEED_A_RUN[] = {"output", "calls", "cycles", "limit"};
    const YamlReader *reader = &test->suite->reader;
    if (!yaml_check_keys(reader, step, test->suite->processor->step_keys)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(NEED_A_RUN) && !runs_the_machine(step); i++) {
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
    if (!check_step_keys(test, step) || !prepare(test, step) ||
        (limit_node && !test_number(test, limit_node, 1, suite->cycle_ceiling, &limit))) {
        return false;
    }
    uint64_t start = suite->processor->clock(test);
    test->output.length = 0;
    if (runs_the_machine(step) && !test_run(test, step, (uint32_t)limit)) {
        return false;
    }
    if (check(test, step, suite->processor->clock(test) - start)) {
        return true;
    }
    test_note(test, test->last_pc, "the last instruction was");
    return false;
}

static bool run_steps(Test *test, const YamlNode *file, const YamlNode *steps) {
    bool ok = true;
    for (size_t i = 0; ok && i < yaml_item_count(steps); i++) {
        ok = run_step(test, file, yaml_item(steps, i));
    }
    return ok;
}

bool suite_run_test(Suite *suite, const YamlNode *file, const YamlNode *steps, uint64_t *cycles) {
    Test test = {.suite = suite, .last_pc = -1};
    test.watches = memory_zeroed(MEMORY_SIZE, sizeof *test.watches);
    test.writers = memory_zeroed(MEMORY_SIZE, sizeof *test.writers);
    suite->processor->start(&test);
    suite->report.length = 0;
    bool ok = (yaml_item_count(steps) > 0 ||
               yaml_fail(&suite->reader, steps, "this test has no steps")) &&
              run_steps(&test, file, yaml_get(file, "setup"));
    uint64_t start = suite->processor->clock(&test);
    ok = ok && run_steps(&test, file, steps);
    *cycles = suite->processor->clock(&test) - start;
    suite_flush(suite);
    free(test.mos6502);
    free(test.chip8);
    free(test.watches);
    free(test.writers);
    buffer_free(&test.input);
    buffer_free(&test.output);
    return ok;
}

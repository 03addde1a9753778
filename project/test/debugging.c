// Handing a test to the debugger. It is run once to find the step where it fails, and again up to
// the start of that step's run.
#include "base/unicode.h"
#include "project/test/test.h"

// One whose name is exactly the filter is meant alone.
static bool is_chosen(const YamlNode *tests, size_t index, const char *filter) {
    const char *name = tests->keys[index]->text;
    return !filter ||
           (yaml_get(tests, filter) ? strcmp(name, filter) == 0 : strstr(name, filter) != NULL);
}

// The first that fails, whose failure is then in the suite's report; or else the first of all.
static size_t choose_test(Suite *suite, const YamlNode *file, const char *filter, bool *fails) {
    const YamlNode *tests = yaml_get(file, "tests");
    Buffer time = {0};
    size_t chosen = tests->count;
    for (size_t i = 0; i < tests->count && !*fails; i++) {
        if (is_chosen(tests, i, filter)) {
            *fails = !suite_run_test(suite, file, tests->items[i], &time);
            chosen = *fails || chosen == tests->count ? i : chosen;
        }
    }
    buffer_free(&time);
    return chosen;
}

static size_t count_runs(const YamlNode *steps) {
    size_t count = 0;
    for (size_t i = 0; i < yaml_item_count(steps); i++) {
        count += test_step_runs(yaml_item(steps, i));
    }
    return count;
}

bool suite_debug(Suite *suite, const YamlNode *file, const char *filter, DebugFace face) {
    const YamlNode *tests = yaml_get(file, "tests");
    Handover handover = {.face = face, .start = {.host = suite->setup.host}};
    size_t chosen = choose_test(suite, file, filter, &handover.start.is_failing_test);
    if (chosen == tests->count) {
        return yaml_fail(&suite->reader, tests, "no test's name holds '%s'", filter);
    }
    Buffer report = {0};
    buffer_string(&report, handover.start.is_failing_test ? "FAIL " : "pass ");
    unicode_append_printable(&report, text_of(tests->keys[chosen]->text));
    buffer_format(&report, "\n%s", buffer_terminated(&suite->report));
    handover.start.report = buffer_keep(&report, suite->reader.arena);
    handover.run =
        handover.start.is_failing_test ? suite->runs : count_runs(yaml_get(file, "setup")) + 1;
    suite->handover = &handover;
    (void)suite_run_test(suite, file, tests->items[chosen], &report);
    suite->handover = NULL;
    buffer_free(&report);
    if (!handover.is_done) {
        (void)host_print(suite->setup.host, HOST_ERROR, buffer_bytes(&suite->report));
        return yaml_fail(&suite->reader, tests->keys[chosen], "this test runs no code to debug");
    }
    return handover.succeeded;
}

#include "tests/support/unit.h"

#include <jansson.h>

#include "base/diagnostics_render.h"
#include "project/build/project.h"
#include "project/build/state.h"
#include "project/job/options.h"

static const Target *load(Project *project, const char *text, const char *name) {
    Problem problem;
    *project = (Project){0};
    assert_true(project_parse(project, bytes_of_text(text_of(text))));
    const Target *target = project_find_target(project, name, NULL, &problem);
    assert_non_null(target);
    return target;
}

static void assert_list(const char *const *items, size_t count, const char *expected) {
    Buffer joined = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_format(&joined, "%s%s", i > 0 ? "|" : "", items[i]);
    }
    assert_string_equal(buffer_terminated(&joined), expected);
    buffer_free(&joined);
}

static void refuses(const char *text, const char *expected) {
    Project project = {0};
    Buffer said = {0};
    assert_false(project_parse(&project, bytes_of_text(text_of(text))));
    diagnostics_render(&project.diagnostics, &project.sources, (DiagnosticStyle){0}, &said);
    assert_contains(buffer_terminated(&said), expected);
    buffer_free(&said);
    project_free(&project);
}

#define GAME "targets:\n  game:\n    source: a.6502\n"

TEST(a_define_is_a_number_a_truth_or_text) {
    Project project;
    const Job *job =
        &load(&project, GAME "    define: {A: 3, B: &1900, C: true, D: false, E: hi, F: '4'}\n",
              NULL)
             ->job;
    assert_list(job->defines.items, job->defines.count, "A=3|B=&1900|C|D=0");
    assert_list(job->string_defines.items, job->string_defines.count, "E=hi|F=4");
    project_free(&project);
}

TEST(stronger_layers_replace_values_and_merge_maps) {
    static const char text[] =
        "common: {title: C, boot: C, define: {A: 1, B: 1, C: 1, D: 1}}\n"
        "variants: {plain: , debug: {define: {C: 3, D: 3}}}\n" GAME "    title: T\n"
        "    output: [$(target)-$(variant).ssd, $$(x).uef]\n"
        "    define: {B: 2, C: 2}\n"
        "    emulator: b-em\n"
        "    variants: {debug: {strings: {D: four}}}\n";
    Project project;
    const Target *target = load(&project, text, "game:debug");
    const Job *job = &target->job;
    assert_string_equal(job->output.title, "T");
    assert_string_equal(job->output.boot, "C");
    assert_list(job->defines.items, job->defines.count, "C=3|B=2|A=1");
    assert_list(job->string_defines.items, job->string_defines.count, "D=four");
    assert_list(job->output.paths.items, job->output.paths.count, "game-debug.ssd|$(x).uef");
    assert_list(target->emulator, 2, "b-em|game-debug.ssd");
    assert_null(target->emulator[2]);
    project_free(&project);
    assert_string_equal(load(&project, text, NULL)->label, "game:plain");
    project_free(&project);
}

TEST(mistakes_are_errors_at_their_lines) {
    refuses(GAME "    ouptut: x\n",
            ":4:5: error: there is no key 'ouptut'; did you mean 'output'?");
    refuses(GAME "    outputs: x\n", "did you mean 'output'?");
    refuses("target: {}\n", ":1:1: error: there is no key 'target'; did you mean 'targets'?");
    refuses(GAME "    title: [a]\n", ":4:12: error: 'title' takes a single value, not a list");
    refuses(GAME "    strict: yes\n", ":4:13: error: 'strict' takes true or false");
    refuses(GAME "    define: [A]\n", ":4:13: error: 'define' takes a map");
    refuses(GAME "    output: {a: b}\n", ":4:13: error: 'output' takes a value or a list");
    refuses(GAME "    opt: 4\n", ":4:10: error: opt: '4' is not a whole number from 0 to 3");
    refuses(GAME "    needs: gaem\n", ":4:12: error: there is no target 'gaem'; did you mean");
    refuses(GAME "    output: $(varaint)\n", "did you mean 'variant'?");
    refuses(GAME "    output: $(variant)\n", "'game' has no variants");
    refuses(GAME "    inputs: x\n", "'inputs' is only for a target that has 'run'");
    refuses(GAME "    platform: xochip\n", ":2:3: error: game: ");
    refuses(GAME "    output: o/x.ssd\n  b: {source: b.6502, output: ./o/../o/x.ssd}\n",
            ":5:31: error: 'game' and 'b' both write 'o/x.ssd'");
    refuses("targets:\n  s: {run: python3 x.py}\n", ":2:12: error: 'run' takes a list");
    refuses("targets:\n  s: {output: x}\n", ":2:3: error: s: it needs a 'source'");
    refuses("targets:\n  a b: {source: x}\n", ":2:3: error: a name is");
    refuses("version: 2\nfuture: 1\n", ":1:10: error: this adder reads only version 1");
    refuses("default: game:fast\n" GAME, ":1:10: error: 'game' has no variant 'fast'");
    refuses("", "a project needs some 'targets'");
}

TEST(the_size_of_a_project_is_bounded) {
    Buffer text = {0};
    buffer_string(&text, "common: {source: a.6502, title: ");
    size_t shared = text.length;
    for (int long_title = 0; long_title <= 1; long_title++) {
        text.length = shared;
        buffer_fill(&text, 'x', long_title ? 100000 : 1);
        buffer_string(&text, "}\ntargets:\n");
        for (int i = 0; i <= LIMIT_TARGETS; i++) {
            buffer_format(&text, "  t%d: {}\n", i);
        }
        refuses(buffer_terminated(&text), long_title ? "size limit" : "limit of 10000 targets");
    }
    buffer_free(&text);
}

TEST(each_file_has_one_spelling) {
    static const char *const cases[][2] = {
        {"./a//b/./c", "a/b/c"},
        {"a/b/../../c", "c"},
        {"../../a/../b", "../../b"},
        {"/p/q/out/x", "out/x"},
        {"/p/qq/x", "/p/qq/x"},
        {"out/", "out/"},
        {".", "./"},
    };
    Project project = {.folder = "/p/q/"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(project_tidy_path(&project, &project.arena, cases[i][0]), cases[i][1]);
    }
    project_free(&project);
}

TEST(the_schema_agrees_with_the_option_table) {
    static const char *const shapes[] = {
        [OPTION_SWITCH] = "boolean",
        [OPTION_NUMBER] = "",
        [OPTION_STRING] = "#/definitions/text",
        [OPTION_LIST] = "#/definitions/list",
        [OPTION_PAIRS] = "#/definitions/pairs",
    };
    json_t *schema = json_load_file(SOURCE_ROOT "/editors/adder.schema.json", 0, NULL);
    json_t *keys = NULL;
    assert_int_equal(
        json_unpack(schema, "{s:{s:{s:o}}}", "definitions", "job", "properties", &keys), 0);
    // The others are needs, emulator, variants, axes and exclude.
    assert_int_equal(json_object_size(keys), JOB_OPTION_COUNT + 5);
    for (size_t i = 0; i < JOB_OPTION_COUNT; i++) {
        const JobOption *option = &JOB_OPTIONS[i];
        json_t *key = json_object_get(keys, option->key);
        json_t *choices = json_object_get(key, "enum");
        json_t *highest = json_object_get(key, "maximum");
        Problem problem;
        char text[32];
        assert_non_null(key);
        for (size_t k = 0; k < json_array_size(choices); k++) {
            json_t *choice = json_array_get(choices, k);
            (void)snprintf(text, sizeof text, "%d", (int)json_integer_value(choice));
            assert_true(
                option->check(json_is_string(choice) ? json_string_value(choice) : text, &problem));
        }
        for (int over = 0; highest && over <= 1; over++) {
            (void)snprintf(text, sizeof text, "%d", (int)json_integer_value(highest) + over);
            assert_int_equal(option->check(text, &problem), !over);
        }
        if (!choices && !highest) {
            json_t *shape = json_object_get(key, option->kind == OPTION_SWITCH ? "type" : "$ref");
            assert_string_equal(json_string_value(shape), shapes[option->kind]);
        }
    }
    json_decref(schema);
}

TEST(any_damage_to_the_state_is_noticed) {
    FileRecord file = {"src/a.6502", 77, 88, 0, 1234, -1, -1};
    BuildState original = {0};
    Buffer stored = {0};
    (void)state_put(&original, &(Record){"game", OUTCOME_BUILT, 5, 6, {&file, 1}, {&file, 1}});
    state_encode(&original, &stored);
    state_free(&original);
    for (size_t i = 0; i < stored.length; i++) {
        BuildState damaged = {0};
        assert_false(state_decode(&damaged, (Bytes){stored.data, i}));
        stored.data[i] ^= 0x10;
        assert_false(state_decode(&damaged, buffer_bytes(&stored)));
        stored.data[i] ^= 0x10;
    }
    BuildState copy = {0};
    assert_true(state_decode(&copy, buffer_bytes(&stored)));
    const Record *record = name_table_get(&copy.by_label, "game");
    assert_string_equal(record->inputs.items[0].path, "src/a.6502");
    assert_int_equal(record->outputs.items[0].size, 1234);
    assert_true(record->outputs.items[0].space_left == -1);
    state_free(&copy);
    buffer_free(&stored);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_define_is_a_number_a_truth_or_text),
        cmocka_unit_test(stronger_layers_replace_values_and_merge_maps),
        cmocka_unit_test(mistakes_are_errors_at_their_lines),
        cmocka_unit_test(the_size_of_a_project_is_bounded),
        cmocka_unit_test(each_file_has_one_spelling),
        cmocka_unit_test(the_schema_agrees_with_the_option_table),
        cmocka_unit_test(any_damage_to_the_state_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

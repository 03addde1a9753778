// The top level of a test file, which says what to assemble and how.
#include "base/numerals.h"
#include "project/build/project.h"
#include "project/job/options.h"
#include "project/run/launch.h"
#include "project/test/test_file.h"

static const char *const FILE_KEYS[] = {
    "version", "target",       "code",     "setup",   "tests",   "limit",
    "source",  "syntax",       "include",  "define",  "strings", "platform",
    "options", "options-file", "octopus2", "machine", NULL};

static bool set_option(const YamlReader *reader, const YamlNode *node, const char *text,
                       const JobOption *option, Job *job) {
    Problem problem;
    return yaml_expect(reader, node, YAML_SCALAR) && (job_set_option(job, option, text, &problem) ||
                                                      yaml_fail(reader, node, "%s", problem.text));
}

static bool read_option(const YamlReader *reader, const YamlNode *node, const JobOption *option,
                        Text folder, Job *job) {
    bool is_map = option->kind == OPTION_PAIRS && node->kind == YAML_MAP;
    bool is_list =
        (option->kind == OPTION_PAIRS || option->kind == OPTION_LIST) && node->kind == YAML_LIST;
    bool ok = true;
    for (size_t i = 0; ok && i < (is_map || is_list ? node->count : 1); i++) {
        const YamlNode *item = is_map || is_list ? node->items[i] : node;
        const char *text = item->text;
        bool truth = false;
        if (is_map && strcmp(option->key, "define") == 0 && yaml_is_boolean(item, &truth)) {
            text = arena_format(reader->arena, truth ? "%s" : "%s=0", node->keys[i]->text);
        } else if (is_map) {
            text = arena_format(reader->arena, "%s=%s", node->keys[i]->text, text);
        } else if (option->path == INPUT_PATH && text[0]) {
            text = path_join(reader->arena, folder, text);
        }
        ok = set_option(reader, item, text, option, job);
    }
    return ok;
}

bool test_file_settings(const YamlReader *reader, const YamlNode *file, Text folder, Job *job) {
    const YamlNode *version = yaml_get(file, "version");
    double number = TEST_FORMAT_VERSION;
    if (version &&
        (!numeral_parse_option(version->text, &number) || number != TEST_FORMAT_VERSION)) {
        return yaml_fail(reader, version, "this adder reads version %d of the test format",
                         TEST_FORMAT_VERSION);
    }
    if (!yaml_check_keys(reader, file, FILE_KEYS)) {
        return false;
    }
    const YamlNode *tests = yaml_get(file, "tests");
    const YamlNode *target = yaml_get(file, "target");
    const YamlNode *code = yaml_get(file, "code");
    if (!tests || (tests->kind == YAML_MAP && tests->count == 0)) {
        return yaml_fail(reader, file, "this file has no 'tests'");
    }
    bool ok = yaml_expect(reader, tests, YAML_MAP) &&
              (!code || yaml_expect(reader, code, YAML_SCALAR)) &&
              (!target || yaml_expect(reader, target, YAML_SCALAR));
    const YamlNode *machine = yaml_get(file, "machine");
    Problem problem;
    ok = ok &&
         (!machine || (yaml_expect(reader, machine, YAML_SCALAR) &&
                       (machine_name_read(machine->text, &(const BbcModel *){NULL}, &problem) ||
                        yaml_fail(reader, machine, "%s", problem.text))));
    bool uses_project = target || (!code && !yaml_get(file, "source"));
    for (size_t i = 0; ok && i < JOB_OPTION_COUNT; i++) {
        const YamlNode *node = yaml_get(file, JOB_OPTIONS[i].key);
        if (node && uses_project) {
            return yaml_fail(reader, node,
                             "a project's target has its own '%s'; set it in " PROJECT_FILE
                             ", or test a 'source'",
                             JOB_OPTIONS[i].key);
        }
        ok = !node || read_option(reader, node, &JOB_OPTIONS[i], folder, job);
    }
    return ok;
}

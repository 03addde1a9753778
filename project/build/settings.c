#include "project/build/settings.h"

#include "base/numerals.h"
#include "project/build/slips.h"
#include "project/job/gen.h"
#include "project/job/options.h"

enum { BYTES_PER_VALUE = 32 };

static const YamlNode *strongest(const Settings *settings, const char *key) {
    const YamlNode *node = NULL;
    for (int layer = LAYER_COUNT - 1; !node && layer >= 0; layer--) {
        node = settings_in_layer(settings, layer, key);
    }
    return node;
}

static bool spend(Settings *settings, const YamlNode *node, size_t bytes) {
    bool was_within = settings->bytes <= LIMIT_PROJECT_BYTES;
    settings->bytes += bytes + BYTES_PER_VALUE;
    return settings->bytes <= LIMIT_PROJECT_BYTES ||
           (was_within &&
            yaml_fail(settings->reader, node, "the targets pass the project size limit of %d MB",
                      LIMIT_PROJECT_BYTES >> 20));
}

// What $(name) stands for. `output` is NULL where $(output) has no meaning.
static const char *placeholder(const Settings *settings, const YamlNode *node, Text name,
                               const char *output) {
    const struct {
        const char *name;
        const char *value;
        const char *absent;
    } known[] = {
        {"target", settings->target->name, ""},
        {"variant", axes_variant(settings->axes, &settings->project->arena, "-"),
         "has no variants"},
        {"output", output, "has no output, or this is not its 'emulator'"},
    };
    Suggestion suggestion = suggestion_for(name);
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (text_is(name, known[i].name)) {
            if (!known[i].value) {
                (void)yaml_fail(settings->reader, node, "$(%s) means nothing here: '%s' %s",
                                known[i].name, settings->target->name, known[i].absent);
            }
            return known[i].value;
        }
        suggestion_consider(&suggestion, text_of(known[i].name));
    }
    for (size_t i = 0; i < settings->axes->count; i++) {
        const Axis *axis = &settings->axes->items[i];
        if (text_is(name, axis->name)) {
            return axis->choices[axis->current];
        }
        suggestion_consider(&suggestion, text_of(axis->name));
    }
    (void)yaml_fail_unknown(settings->reader, node, "placeholder", suggestion);
    return NULL;
}

// A scalar with its placeholders filled in. NULL after an error.
static const char *expand(Settings *settings, const YamlNode *node, const char *output) {
    if (!spend(settings, node, strlen(node->text)) ||
        !yaml_expect(settings->reader, node, YAML_SCALAR)) {
        return NULL;
    }
    Buffer text = {0};
    const char *rest = node->text;
    for (const char *open; rest && (open = strstr(rest, "$("));) {
        buffer_append(&text, rest, (size_t)(open - rest));
        bool escaped = open > rest && open[-1] == '$';
        Text name = {open + 2, escaped ? 0 : strcspn(open + 2, ")")};
        if (!escaped && name.chars[name.length] == '\0') {
            rest = open;
            break;
        }
        const char *value = escaped ? "(" : placeholder(settings, node, name, output);
        rest = NULL;
        if (value && spend(settings, node, strlen(value))) {
            buffer_string(&text, value);
            rest = escaped ? name.chars : name.chars + name.length + 1;
        }
    }
    if (rest && rest != node->text) {
        rest = arena_format(&settings->project->arena, "%s%s", buffer_terminated(&text), rest);
    }
    buffer_free(&text);
    return rest;
}

static void sign(Target *target, const char *key, const char *text) {
    target->signature = hash_bytes(target->signature, key, strlen(key));
    target->signature = hash_bytes(target->signature, text, strlen(text));
}

// NULL after an error.
static const char *read_path(const Settings *settings, const YamlNode *node, const char *text) {
    Project *project = settings->project;
    if (!text || !slips_check_path(settings->reader, node)) {
        return NULL;
    }
    const char *path = project->host.system ? job_respell_path(&project->host, &project->arena,
                                                               text, PATH_OF_PROJECT)
                                            : text;
    if (strcmp(path, text) != 0 && !path_is_separator('\\')) {
        slips_warn(settings->reader, node, "is taken with '/' for each backslash");
    }
    return path;
}

static void mention_path(const Settings *settings, MentionList *list, const YamlNode *node,
                         const char *path) {
    Project *project = settings->project;
    ARRAY_PUSH(*list, (Mention){project_tidy_path(project, &project->arena, path), node->span});
}

static void set_option(Settings *settings, const JobOption *option, const YamlNode *node,
                       const char *text) {
    Target *target = settings->target;
    Problem problem;
    text = option->path != NOT_A_PATH ? read_path(settings, node, text) : text;
    if (!text) {
        return;
    }
    if (!job_set_option(&target->job, option, text, &problem)) {
        (void)yaml_fail(settings->reader, node, "%s: %s", option->key, problem.text);
        return;
    }
    sign(target, option->key, text);
    if (option->path != NOT_A_PATH && option->field != offsetof(Job, include_paths)) {
        mention_path(settings, option->path == INPUT_PATH ? &target->inputs : &target->outputs,
                     node, text);
    }
}

static void set_pair(Settings *settings, const JobOption *option, const YamlNode *key,
                     const YamlNode *value) {
    const char *text = expand(settings, value, NULL);
    if (key->text[0] == '\0' || strchr(key->text, '=')) {
        (void)yaml_fail(settings->reader, key, "'%s' is not a name; write NAME: VALUE", key->text);
        return;
    }
    if (!text) {
        return;
    }
    bool truth = false;
    double number = 0;
    if (option->field == offsetof(Job, defines)) {
        if (yaml_is_boolean(value, &truth)) {
            text = truth ? NULL : "0"; // a bare name is the language's own true
        } else if (value->quoted || !numeral_parse_option(text, &number)) {
            slips_check_definition(settings->reader, value);
            option = job_find_option(text_of("strings"));
        }
    }
    Arena *arena = &settings->project->arena;
    set_option(settings, option, key,
               text ? arena_format(arena, "%s=%s", key->text, text) : key->text);
}

// Maps merge name by name, where lists replace one another. `taken` holds the names that a
// stronger layer has set.
static void set_pairs(Settings *settings, const JobOption *option, const YamlNode *map,
                      NameTable *taken) {
    if (!map || map->kind == YAML_EMPTY || !yaml_expect(settings->reader, map, YAML_MAP)) {
        return;
    }
    for (size_t i = 0; i < map->count && spend(settings, map, strlen(map->keys[i]->text)); i++) {
        if (!name_table_set(taken, map->keys[i]->text, map)) {
            set_pair(settings, option, map->keys[i], map->items[i]);
        }
    }
}

static void apply_pairs(Settings *settings) {
    NameTable taken[MOST_JOB_OPTIONS] = {0};
    const JobOption *strings = job_find_option(text_of("strings"));
    for (int layer = LAYER_COUNT - 1; layer >= 0; layer--) {
        for (size_t i = 0; settings->layers[layer] && i < JOB_OPTION_COUNT; i++) {
            const JobOption *option = &JOB_OPTIONS[i];
            // Numbers and strings are one set of names.
            const JobOption *family = option->field == offsetof(Job, defines) ? strings : option;
            if (option->kind == OPTION_PAIRS) {
                set_pairs(settings, option, settings_in_layer(settings, layer, option->key),
                          &taken[family - JOB_OPTIONS]);
            }
        }
    }
    for (size_t i = 0; i < JOB_OPTION_COUNT; i++) {
        name_table_free(&taken[i]);
    }
}

static size_t item_count(const Settings *settings, const YamlNode *node) {
    if (node && node->kind == YAML_MAP) {
        (void)yaml_fail(settings->reader, node, "'%s' takes a value or a list, not a map",
                        node->name);
        return 0;
    }
    return settings->bytes > LIMIT_PROJECT_BYTES ? 0 : yaml_item_count(node);
}

static void apply_option(Settings *settings, const JobOption *option, const YamlNode *node) {
    bool truth = false;
    if (option->kind == OPTION_LIST) {
        for (size_t i = 0; i < item_count(settings, node); i++) {
            const YamlNode *item = yaml_item(node, i);
            set_option(settings, option, item, expand(settings, item, NULL));
        }
    } else if (option->kind != OPTION_SWITCH) {
        slips_check_text(settings->reader, node);
        set_option(settings, option, node, expand(settings, node, NULL));
    } else if (yaml_boolean(settings->reader, node, &truth)) {
        set_option(settings, option, node, truth ? "true" : "false");
    }
}

// A program and its arguments, with room for one more.
static const char **read_command(Settings *settings, const YamlNode *node, const char *output) {
    size_t count = item_count(settings, node);
    if (count == 0 || (node->kind == YAML_SCALAR && strchr(node->text, ' '))) {
        (void)yaml_fail(settings->reader, node,
                        "'%s' takes a list such as [program, argument]; no shell splits it up",
                        node->name);
        return NULL;
    }
    const char **command = ARENA_ARRAY(&settings->project->arena, const char *, count + 2);
    for (size_t i = 0; i < count; i++) {
        slips_check_argument(settings->reader, yaml_item(node, i));
        command[i] = expand(settings, yaml_item(node, i), output);
    }
    return command;
}

static bool check_job(const Job *job, Problem *problem) {
    if (job->gen.call) {
        return job->output.paths.count > 0 ? gen_check(job, problem)
                                           : FAIL(problem, "it needs an 'output'");
    }
    if (job->sources.count == 0) {
        return FAIL(problem,
                    "it needs a 'source' to assemble, a call to 'gen' or a program to 'run'");
    }
    if (job_syntax(job) == SYNTAX_OCTO && job->output.paths.count == 0) {
        return FAIL(problem, "it needs an 'output', such as a .ch8 file");
    }
    return job_check(job, problem);
}

// NULL if the key is not given.
static const char *read_text(Settings *settings, const char *key) {
    const YamlNode *node = strongest(settings, key);
    const char *text = node ? expand(settings, node, NULL) : NULL;
    if (text) {
        sign(settings->target, key, text);
    }
    return text;
}

static void apply_gen(Settings *settings) {
    GenOptions *gen = &settings->target->job.gen;
    gen->call = read_text(settings, "gen");
    gen->form = read_text(settings, "as");
    gen->label = read_text(settings, "label");
    gen->scale = read_text(settings, "scale");
    settings->target->call_span = strongest(settings, "gen")->span;
}

static void apply_job(Settings *settings) {
    Target *target = settings->target;
    Job *job = &target->job;
    size_t errors = settings->reader->diagnostics->errors;
    job->in_project = true;
    if (settings->kind == TARGET_GENERATOR) {
        apply_gen(settings);
    }
    for (size_t i = 0; i < JOB_OPTION_COUNT; i++) {
        const YamlNode *node = strongest(settings, JOB_OPTIONS[i].key);
        if (node && JOB_OPTIONS[i].kind != OPTION_PAIRS) {
            apply_option(settings, &JOB_OPTIONS[i], node);
        }
    }
    apply_pairs(settings);
    // A key that several targets or variants share need not mean something to each.
    for (size_t i = 0; i < JOB_OPTION_COUNT; i++) {
        if (target->variant || !yaml_get(settings->layers[LAYER_TARGET], JOB_OPTIONS[i].key)) {
            job->own_options &= ~job_option_bit(&JOB_OPTIONS[i]);
        }
    }
    const YamlNode *emulator = strongest(settings, "emulator");
    const char *output =
        job->output.paths.count > 0 ? job->output.paths.items[0] : job->output.disc;
    // One that all targets share is for those that have something to show it.
    if (emulator && (output || emulator != yaml_get(settings->layers[LAYER_COMMON], "emulator"))) {
        const char **command = read_command(settings, emulator, output);
        if (command && !command[1]) {
            command[1] = output;
        }
        target->emulator = command;
    }
    Problem problem;
    if (settings->reader->diagnostics->errors == errors && !check_job(job, &problem)) {
        (void)diagnostics_add(settings->reader->diagnostics, SEVERITY_ERROR, CODE_SETTINGS,
                              target->span, "%s: %s", target->label, problem.text);
    }
}

static void apply_paths(Settings *settings, const char *key, MentionList *list) {
    const YamlNode *node = strongest(settings, key);
    for (size_t i = 0; i < item_count(settings, node); i++) {
        const YamlNode *item = yaml_item(node, i);
        const char *path = read_path(settings, item, expand(settings, item, NULL));
        if (path && path[0] == '\0') {
            (void)yaml_fail(settings->reader, item, "%s: the path is empty", key);
        } else if (path) {
            sign(settings->target, key, path);
            mention_path(settings, list, item, path);
        }
    }
}

static bool mentions(const MentionList *list, const char *path) {
    for (size_t i = 0; i < list->count; i++) {
        if (path_equal(list->items[i].text, path)) {
            return true;
        }
    }
    return false;
}

static void apply_standard_output(Settings *settings) {
    Target *target = settings->target;
    const YamlNode *node = strongest(settings, "stdout");
    MentionList named = {0};
    if (node && yaml_expect(settings->reader, node, YAML_SCALAR)) {
        apply_paths(settings, "stdout", &named);
    }
    if (named.count > 0) {
        const char *path = (target->standard_output = named.items[0]).text;
        if (mentions(&target->inputs, path) || mentions(&target->edits, path) ||
            path_equal(path, PROJECT_FILE)) {
            (void)yaml_fail(settings->reader, node, "stdout: this would replace an input");
        } else if (path_name(path)[0] == '\0' || strcmp(path, "-") == 0) {
            (void)yaml_fail(settings->reader, node, "stdout: this must name a file");
        } else if (!mentions(&target->outputs, path)) {
            ARRAY_PUSH(target->outputs, named.items[0]);
        }
    }
    ARRAY_FREE(named);
}

static void apply_step(Settings *settings) {
    Target *target = settings->target;
    const YamlNode *run = strongest(settings, "run");
    apply_paths(settings, "inputs", &target->inputs);
    apply_paths(settings, "outputs", &target->outputs);
    apply_paths(settings, "edits", &target->edits);
    target->command = read_command(settings, run, NULL);
    for (size_t i = 0; target->command && target->command[i]; i++) {
        sign(target, "run", target->command[i]);
        if (i == 0 && path_folder(target->command[0]).length > 0 &&
            !path_is_absolute(target->command[0])) {
            mention_path(settings, &target->inputs, run, target->command[0]);
        }
    }
    apply_standard_output(settings);
}

void settings_apply(Settings *settings) {
    if (settings->kind == TARGET_STEP) {
        apply_step(settings);
    } else {
        apply_job(settings);
    }
    const YamlNode *needs = strongest(settings, "needs");
    for (size_t i = 0; i < item_count(settings, needs); i++) {
        const YamlNode *item = yaml_item(needs, i);
        const char *name = expand(settings, item, NULL);
        // A target cannot wait for itself, though `common` may seem to ask it to.
        bool shared = needs != yaml_get(settings->layers[LAYER_TARGET], "needs");
        if (name && !(shared && strcmp(name, settings->target->name) == 0)) {
            ARRAY_PUSH(settings->target->needs, (Mention){name, item->span});
        }
    }
}

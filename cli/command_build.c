// adder build: the call, the watching and the program that follows a good build.
#include "base/suggest.h"
#include "base/unicode.h"
#include "cli/call.h"
#include "cli/commands.h"
#include "project/build/build.h"

static const char HELP[] =
    "usage: adder build [OPTION...] [TARGET[:VARIANT]...]\n"
    "\n"
    "Makes what is out of date among the targets of adder.yaml, which is looked for in\n"
    "the working folder and above it. With no target, builds the default ones, or all.\n"
    "\n";

static const double SECONDS_BETWEEN_LOOKS = 0.04;
enum { MOST_SETTLING_LOOKS = 25 };

enum { FOLDER, JOBS, VARIANT, ALL_VARIANTS, REBUILD, EXPLAIN, LIST, WATCH, EMULATOR, THEN, FLAGS };

static const Flag BUILD_FLAGS[FLAGS] = {
    [FOLDER] = {"-C", "FOLDER", "look for the project here"},
    [JOBS] = {"-j --jobs", "N", "build up to N targets at once; default: one a processor"},
    [VARIANT] = {"--variant", "NAME", "build this variant of each target that has it"},
    [ALL_VARIANTS] = {"--all-variants", NULL, "build each variant in turn"},
    [REBUILD] = {"-B --rebuild", NULL, "build even what is up to date"},
    [EXPLAIN] = {"--explain", NULL, "say why each target is built"},
    [LIST] = {"--list", NULL, "list the targets and their variants"},
    [WATCH] = {"--watch", NULL, "build again after each change"},
    [EMULATOR] = {"--emulator", NULL, "after a good build, start the target's emulator"},
    [THEN] = {"--then", "PROGRAM...", "after a good build, start this; it must come last"},
};

typedef ARRAY(Goal) GoalList;

typedef struct Request {
    Call call;
    BuildOptions options;
    long follower; // the program started after the last good build, if it is still running
} Request;

static ExitStatus list_targets(const Project *project) {
    Buffer text = {0};
    for (size_t i = 0; i < project->targets.count; i++) {
        buffer_format(&text, "%s\n", project->targets.items[i]->name);
        for (const Target *target = project->targets.items[i]; target && target->variant;
             target = target->next_variant) {
            buffer_format(&text, "%s\n", target->label);
        }
    }
    return console_write_and_free(&text);
}

static bool check_variant(const Project *project, const char *variant, Problem *problem) {
    Suggestion suggestion = suggestion_for(text_of(variant));
    for (size_t i = 0; i < project->variants.count; i++) {
        if (strcmp(project->variants.items[i], variant) == 0) {
            return true;
        }
        suggestion_consider(&suggestion, text_of(project->variants.items[i]));
    }
    return suggestion_refuse(suggestion, "there is no variant", problem);
}

// `exact` means that the variant was asked for along with the name.
static void add_goal(const Project *project, const Call *call, const Target *target, bool exact,
                     GoalList *goals) {
    if (!exact && call->values[ALL_VARIANTS]) {
        for (const Target *each = project->targets.items[target->index]; each;
             each = each->next_variant) {
            ARRAY_PUSH(*goals, (Goal){each->index, each->variant, false});
        }
        return;
    }
    const char *variant = !exact && call->values[VARIANT] ? call->values[VARIANT] : target->variant;
    ARRAY_PUSH(*goals, (Goal){target->index, variant, false});
}

static bool choose_goals(const Project *project, const Call *call, GoalList *goals,
                         Problem *problem) {
    if (call->values[VARIANT] && !check_variant(project, call->values[VARIANT], problem)) {
        return false;
    }
    for (size_t i = 0; i < call->names.count; i++) {
        const Target *target = project_find_target(project, call->names.items[i], NULL, problem);
        if (!target) {
            return false;
        }
        add_goal(project, call, target, strchr(call->names.items[i], ':') != NULL, goals);
    }
    for (size_t i = 0; call->names.count == 0 && i < project->defaults.count; i++) {
        add_goal(project, call, project->defaults.items[i], false, goals);
    }
    bool everything = goals->count == 0;
    for (size_t i = 0; everything && i < project->targets.count; i++) {
        add_goal(project, call, project->targets.items[i], false, goals);
    }
    // Goals that are all in their default variants can be built together.
    bool plain = !call->values[VARIANT];
    for (size_t i = 0; plain && i < goals->count; i++) {
        plain = goals->items[i].variant == project->targets.items[goals->items[i].index]->variant &&
                !(i < call->names.count && strchr(call->names.items[i], ':'));
    }
    for (size_t i = 0; plain && i < goals->count; i++) {
        goals->items[i].variant = NULL;
    }
    return true;
}

static const char *const *find_emulator(const Project *project, const GoalList *goals) {
    for (size_t i = 0; i < goals->count; i++) {
        const Target *target = target_in_variant(project->targets.items[goals->items[i].index],
                                                 goals->items[i].variant);
        if (target->emulator) {
            return target->emulator;
        }
    }
    (void)console_error("no emulator is named; give the target in " PROJECT_FILE
                        " a key such as 'emulator: [b-em, -autoboot, $(output)]'");
    return NULL;
}

static ExitStatus follow_with(Request *request, const char *const *command) {
    Problem problem;
    int status = 0;
    if (request->follower) {
        host_stop(request->follower);
    }
    if (!host_start_program(command, &request->follower, &problem)) {
        return console_error("cannot run '%s': %s", command[0], problem.text);
    }
    if (!request->call.values[WATCH] && host_wait(request->follower, true, &status) &&
        status != 0) {
        return console_error("'%s' ended with status %d", command[0], status);
    }
    return EXIT_OK;
}

static ExitStatus build_once(Request *request, Project *project) {
    const Call *call = &request->call;
    if (!project_load(project)) {
        return EXIT_FAILED;
    }
    if (call->values[LIST]) {
        return list_targets(project);
    }
    GoalList goals = {0};
    Problem problem;
    ExitStatus status = EXIT_OK;
    if (!choose_goals(project, call, &goals, &problem)) {
        status = call_refuse(call, &problem);
    } else if (!build_goals(project, goals.items, goals.count, &request->options)) {
        status = EXIT_FAILED;
    } else if (call->rest || call->values[EMULATOR]) {
        const char *const *command = call->rest ? call->rest : find_emulator(project, &goals);
        status = command ? follow_with(request, command) : EXIT_FAILED;
    }
    ARRAY_FREE(goals);
    return status;
}

// Takes the files as they are now. True if any was different.
static bool look_again(WatchList *watch) {
    bool changed = false;
    bool restamped = false;
    for (size_t i = 0; i < watch->files.count; i++) {
        if (!file_record_holds(&watch->files.items[i], &restamped)) {
            watch->files.items[i] = file_record_of(watch->files.items[i].path);
            changed = true;
        }
    }
    return changed;
}

// Looking by name needs nothing of the system, and is not fooled by an editor that renames.
static void await_change(Request *request, WatchList *watch) {
    do {
        int status = 0;
        host_sleep(SECONDS_BETWEEN_LOOKS);
        if (request->follower && host_wait(request->follower, false, &status)) {
            request->follower = 0;
        }
    } while (!look_again(watch));
    int looks = 0;
    do {
        host_sleep(SECONDS_BETWEEN_LOOKS); // a save may take several steps
    } while (look_again(watch) && ++looks < MOST_SETTLING_LOOKS);
}

static ExitStatus watch_project(Request *request, const char *folder) {
    ExitStatus status = EXIT_OK;
    for (bool first = true; status == EXIT_OK; first = false) {
        WatchList watch = {0};
        Project project = {.folder = folder};
        ARRAY_PUSH(watch.files, file_record_of(PROJECT_FILE));
        request->options.watch = &watch;
        status = build_once(request, &project);
        request->options.watch = NULL;
        request->options.rebuild = false;
        project_free(&project);
        if (!(first && status == EXIT_WRONG_CALL) &&
            (status = console_print("Watching for changes; Ctrl+C stops.\n")) == EXIT_OK) {
            await_change(request, &watch);
        }
        ARRAY_FREE(watch.files);
        arena_free(&watch.arena);
    }
    return status;
}

static ExitStatus read_options(Request *request) {
    const char *const *values = request->call.values;
    char *end = NULL;
    long jobs = values[JOBS] ? strtol(values[JOBS], &end, 10) : 0;
    if (end && (*end != '\0' || jobs < 1)) {
        return console_wrong_call("build", "-j takes a number from 1 up, not '%s'", values[JOBS]);
    }
    static const int clashes[][2] = {{VARIANT, ALL_VARIANTS}, {EMULATOR, THEN}, {LIST, WATCH}};
    for (size_t i = 0; i < COUNT_OF(clashes); i++) {
        if (values[clashes[i][0]] && values[clashes[i][1]]) {
            return console_wrong_call("build", "%s and %s do not go together",
                                      BUILD_FLAGS[clashes[i][0]].names,
                                      BUILD_FLAGS[clashes[i][1]].names);
        }
    }
    request->options =
        (BuildOptions){.jobs = jobs < HOST_MOST_WORKERS ? (unsigned)jobs : HOST_MOST_WORKERS,
                       .rebuild = values[REBUILD] != NULL,
                       .explain = values[EXPLAIN] != NULL};
    return EXIT_OK;
}

// Make's own words, by which editors find the files that errors name.
static void announce_folder(const Project *project) {
    if (strcmp(project->folder, project->start_folder) != 0) {
        Buffer line = {0};
        buffer_string(&line, "adder: Entering directory '");
        unicode_append_printable(&line, (Text){project->folder, strlen(project->folder) - 1});
        buffer_string(&line, "'\n");
        (void)host_print(HOST_OUT, buffer_bytes(&line));
        buffer_free(&line);
    }
}

ExitStatus command_build(int count, char **arguments) {
    Request request = {.call = {.command = "build", HELP, BUILD_FLAGS, FLAGS}};
    Project project = {0};
    ExitStatus status = EXIT_OK;
    if (call_read(&request.call, count, arguments, &status) &&
        (status = read_options(&request)) == EXIT_OK) {
        const char *const *values = request.call.values;
        status = EXIT_FAILED;
        if (project_enter(&project, values[FOLDER])) {
            if (!values[LIST]) {
                announce_folder(&project);
            }
            status = values[WATCH] ? watch_project(&request, project.folder)
                                   : build_once(&request, &project);
        }
    }
    project_free(&project);
    call_free(&request.call);
    return status;
}

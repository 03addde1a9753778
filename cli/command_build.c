// adder build: the call, the watching and the program that follows a good build.
#include "base/suggest.h"
#include "base/unicode.h"
#include "cli/command_line.h"
#include "cli/commands.h"
#include "project/build/build.h"

static const char HELP[] =
    "usage: adder build [OPTION...] [TARGET[:VARIANT]...]\n"
    "\n"
    "Makes what is out of date among the targets of adder.yaml, which is looked for in\n"
    "the working folder and above it. With no target, builds the default ones, or all.\n"
    "\n";

enum { MILLISECONDS_BETWEEN_LOOKS = 40, MOST_SETTLING_LOOKS = 25 };

enum { FOLDER, JOBS, VARIANT, ALL_VARIANTS, REBUILD, EXPLAIN, LIST, WATCH, EMULATOR, THEN, FLAGS };

static const Flag BUILD_FLAGS[FLAGS] = {
    [FOLDER] = {"-C", "FOLDER", "look for the project here"},
    [JOBS] = {"-j --jobs", "N", "build up to N targets at once; default: one a processor"},
    [VARIANT] = {"--variant", "NAME", "build this variant of each target that has it"},
    [ALL_VARIANTS] = {"--all-variants", NULL,
                      "build each variant in turn, or each that suits TARGET:VARIANT"},
    [REBUILD] = {"-B --rebuild", NULL, "build even what is up to date"},
    [EXPLAIN] = {"--explain", NULL, "say why each target is built"},
    [LIST] = {"--list", NULL, "list the targets and their variants"},
    [WATCH] = {"--watch", NULL, "build again after each change"},
    [EMULATOR] = {"--emulator", NULL, "after a good build, start the target's emulator"},
    [THEN] = {"--then", "PROGRAM...", "after a good build, start this; it must come last"},
};

typedef ARRAY(Goal) GoalList;

typedef struct Request {
    CommandLine line;
    BuildOptions options;
    const Host *host;   // the project's
    HostChild follower; // the program started after the last good build
    bool follower_restarts_itself;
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

// Whether each target is named with a variant, and none with the one that --variant gives.
static bool all_name_other_variants(const CommandLine *line) {
    bool all = line->names.count > 0;
    for (size_t i = 0; i < line->names.count; i++) {
        const char *colon = strchr(line->names.items[i], ':');
        all &= colon && !(line->values[VARIANT] && strcmp(colon + 1, line->values[VARIANT]) == 0);
    }
    return all;
}

static bool check_choice(const Project *project, Text choice, Problem *problem) {
    Suggestion suggestion = suggestion_for(choice);
    for (size_t i = 0; i < project->variants.count; i++) {
        if (text_is(choice, project->variants.items[i])) {
            return true;
        }
        suggestion_consider(&suggestion, text_of(project->variants.items[i]));
    }
    return suggestion_refuse(suggestion, "there is no variant", problem);
}

// `choices` are those given along with the target's name, or NULL.
static bool add_goal(const Project *project, const CommandLine *line, const Target *target,
                     const char *choices, GoalList *goals, Problem *problem) {
    const Target *first = project->targets.items[target->index];
    if (line->values[ALL_VARIANTS]) {
        for (const Target *each = first; each; each = each->next_variant) {
            if (target_suits(project, each, choices)) {
                ARRAY_PUSH(*goals, (Goal){each->index, each->variant, false});
            }
        }
        return true;
    }
    const char *variant =
        !choices && line->values[VARIANT] ? line->values[VARIANT] : target->variant;
    ARRAY_PUSH(*goals, (Goal){target->index, variant, false});
    return target_suits(project, target_in_variant(first, variant), variant) ||
           FAIL(problem, "no variant of '%s' combines %s", target->name, variant);
}

static bool choose_goals(const Project *project, const CommandLine *line, GoalList *goals,
                         Problem *problem) {
    bool ok = true;
    Text choice;
    for (const char *rest = line->values[VARIANT]; ok && variant_next_choice(&rest, &choice);) {
        ok = check_choice(project, choice, problem);
    }
    for (size_t i = 0; ok && i < line->names.count; i++) {
        const char *colon = strchr(line->names.items[i], ':');
        const Target *target = project_find_target(project, line->names.items[i], NULL, problem);
        ok = target && add_goal(project, line, target, colon ? colon + 1 : NULL, goals, problem);
    }
    for (size_t i = 0; ok && line->names.count == 0 && i < project->defaults.count; i++) {
        ok = add_goal(project, line, project->defaults.items[i], NULL, goals, problem);
    }
    bool everything = goals->count == 0;
    for (size_t i = 0; ok && everything && i < project->targets.count; i++) {
        ok = add_goal(project, line, project->targets.items[i], NULL, goals, problem);
    }
    if (!ok) {
        return false;
    }
    if (line->values[ALL_VARIANTS] && goals->count == line->names.count &&
        all_name_other_variants(line)) {
        console_warning("--all-variants does nothing: each target is named with one variant");
    }
    // Goals that are all in their default variants can be built together.
    bool plain = !line->values[VARIANT];
    for (size_t i = 0; plain && i < goals->count; i++) {
        plain = goals->items[i].variant == project->targets.items[goals->items[i].index]->variant &&
                !(i < line->names.count && strchr(line->names.items[i], ':'));
    }
    for (size_t i = 0; plain && i < goals->count; i++) {
        goals->items[i].variant = NULL;
    }
    return true;
}

// A BBC Micro's target that names none is played by `adder run`, which sees each save for itself.
static const char *const *find_emulator(Request *request, Project *project, const GoalList *goals) {
    const Target *playable = NULL;
    for (size_t i = 0; i < goals->count; i++) {
        const Target *target = target_in_variant(project->targets.items[goals->items[i].index],
                                                 goals->items[i].variant);
        if (target->emulator) {
            return target->emulator;
        }
        if (!playable && !target->command && !job_is_for_chip8(&target->job) &&
            output_makes_volume(&target->job.output)) {
            playable = target;
        }
    }
    const char *adder = host_program_path(request->host, &project->arena);
    if (playable && adder) {
        const char *command[] = {adder, "run", playable->label, NULL};
        request->follower_restarts_itself = true;
        return arena_copy(&project->arena, command, sizeof command);
    }
    (void)console_error("no emulator is named; give the target in " PROJECT_FILE
                        " a key such as 'emulator: [b-em, -autoboot, $(output)]'");
    return NULL;
}

// Lets an interrupt end adder only once the follower has been stopped.
static void release_interrupts(Request *request) {
    if (host_was_interrupted(request->host)) {
        host_stop_child(request->host, &request->follower);
    }
    host_hold_interrupts(request->host, false);
}

static ExitStatus follow_with(Request *request, const char *const *command) {
    const Host *host = request->host;
    HostChild *follower = &request->follower;
    Problem problem;
    if (request->follower_restarts_itself && host_attend_child(host, follower, 0)) {
        return EXIT_OK;
    }
    host_stop_child(host, follower);
    *follower = (HostChild){.arguments = command, .streams = CHILD_SHARES};
    if (!host_start_child(host, follower, &problem)) {
        return console_error("cannot run '%s': %s", command[0], problem.text);
    }
    if (request->line.values[WATCH]) {
        return EXIT_OK;
    }
    host_hold_interrupts(host, true);
    while (host_attend_child(host, follower, MILLISECONDS_BETWEEN_LOOKS) &&
           !host_was_interrupted(host)) {
    }
    release_interrupts(request);
    host_stop_child(host, follower);
    return follower->status == 0
               ? EXIT_OK
               : console_error("'%s' ended with status %d", command[0], follower->status);
}

static ExitStatus build_once(Request *request, Project *project) {
    const CommandLine *line = &request->line;
    if (!project_load(project)) {
        return EXIT_FAILED;
    }
    if (line->values[LIST]) {
        return list_targets(project);
    }
    GoalList goals = {0};
    Problem problem;
    ExitStatus status = EXIT_OK;
    if (!choose_goals(project, line, &goals, &problem)) {
        status = command_line_refuse(line, &problem);
    } else if (!build_goals(project, goals.items, goals.count, &request->options)) {
        status = EXIT_FAILED;
    } else if (line->rest || line->values[EMULATOR]) {
        const char *const *command =
            line->rest ? line->rest : find_emulator(request, project, &goals);
        status = command ? follow_with(request, command) : EXIT_FAILED;
    }
    ARRAY_FREE(goals);
    return status;
}

// Takes the files as they are now. True if any was different.
static bool look_again(const Host *host, WatchList *watch) {
    bool changed = false;
    bool restamped = false;
    for (size_t i = 0; i < watch->files.count; i++) {
        if (!file_record_holds(host, &watch->files.items[i], &restamped)) {
            watch->files.items[i] = file_record_of(host, watch->files.items[i].path);
            changed = true;
        }
    }
    return changed;
}

// Looking by name needs nothing of the system, and is not fooled by an editor that renames.
static void await_change(Request *request, WatchList *watch) {
    do {
        host_hold_interrupts(request->host, true);
        host_sleep(request->host, MILLISECONDS_BETWEEN_LOOKS / 1000.0);
        (void)host_attend_child(request->host, &request->follower, 0);
        release_interrupts(request);
    } while (!look_again(request->host, watch));
    int looks = 0;
    do {
        host_sleep(request->host,
                   MILLISECONDS_BETWEEN_LOOKS / 1000.0); // a save may take several steps
    } while (look_again(request->host, watch) && ++looks < MOST_SETTLING_LOOKS);
}

static ExitStatus watch_project(Request *request) {
    ExitStatus status = EXIT_OK;
    for (bool first = true; status == EXIT_OK; first = false) {
        WatchList watch = {0};
        Project project = {.host = *request->host, .folder = request->host->folder};
        ARRAY_PUSH(watch.files, file_record_of(request->host, PROJECT_FILE));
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

static void warn_of_dropped_flags(const CommandLine *line) {
    if (line->values[LIST] && line->names.count > 0) {
        console_warning("--list shows every target, whichever are named");
    }
    for (size_t i = 0; i < line->given.count; i++) {
        const GivenFlag *flag = &line->given.items[i];
        if (line->values[LIST] && flag->row != LIST && flag->row != FOLDER) {
            console_warning("%.*s does nothing: --list builds nothing", TEXT_ARGS(flag->name));
        } else if (flag->row == VARIANT && all_name_other_variants(line)) {
            console_warning("%.*s does nothing: each target is named with a variant of its own",
                            TEXT_ARGS(flag->name));
        }
    }
}

static ExitStatus read_options(Request *request) {
    const char *const *values = request->line.values;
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
    warn_of_dropped_flags(&request->line);
    request->options =
        (BuildOptions){.jobs = jobs < HOST_MOST_THREADS ? (unsigned)jobs : HOST_MOST_THREADS,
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
        (void)host_print(&NATIVE_HOST, HOST_OUT, buffer_bytes(&line));
        buffer_free(&line);
    }
}

ExitStatus command_build(int count, char **arguments) {
    Request request = {.line = {.command = "build", HELP, BUILD_FLAGS, FLAGS}};
    Project project = {0};
    ExitStatus status = EXIT_OK;
    if (command_line_read(&request.line, count, arguments, &status) &&
        (status = read_options(&request)) == EXIT_OK) {
        const char *const *values = request.line.values;
        status = EXIT_FAILED;
        if (project_find(&project, &NATIVE_HOST, values[FOLDER])) {
            request.host = &project.host;
            if (!values[LIST]) {
                announce_folder(&project);
            }
            status = values[WATCH] ? watch_project(&request) : build_once(&request, &project);
        }
    }
    project_free(&project);
    command_line_free(&request.line);
    return status;
}

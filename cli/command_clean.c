// adder clean
#include "cli/command_line.h"
#include "cli/commands.h"
#include "project/build/clean.h"

static const char HELP[] =
    "usage: adder clean [OPTION...] [TARGET[:VARIANT]...]\n"
    "\n"
    "Removes the files that builds of adder.yaml have written, unless they have been changed\n"
    "since. With no target, cleans them all and removes .adder/.\n"
    "\n";

enum { FOLDER, DRY_RUN, FLAGS };

static const Flag CLEAN_FLAGS[FLAGS] = {
    [FOLDER] = {"-C", "FOLDER", "look for the project here"},
    [DRY_RUN] = {"-n --dry-run", NULL, "list the files, and remove none"},
};

// A name stands for every variant that has the choices given with it.
static bool choose_targets(const Project *project, const StringList *names, TargetList *targets,
                           Problem *problem) {
    for (size_t i = 0; i < names->count; i++) {
        const Target *named = project_find_target(project, names->items[i], NULL, problem);
        if (!named) {
            return false;
        }
        const char *colon = strchr(names->items[i], ':');
        for (const Target *each = named; each; each = each->next_variant) {
            if (target_suits(project, each, colon ? colon + 1 : NULL)) {
                ARRAY_PUSH(*targets, each);
            }
        }
    }
    return true;
}

ExitStatus command_clean(int count, char **arguments) {
    CommandLine line = {.command = "clean", HELP, CLEAN_FLAGS, FLAGS};
    Project project = {0};
    TargetList targets = {0};
    Problem problem;
    ExitStatus status = EXIT_FAILED;
    if (command_line_read(&line, count, arguments, &status) &&
        project_open(&project, &NATIVE_HOST, line.values[FOLDER])) {
        if (!choose_targets(&project, &line.names, &targets, &problem)) {
            status = command_line_refuse(&line, &problem);
        } else if (clean_targets(&project, &targets, line.values[DRY_RUN] != NULL)) {
            status = EXIT_OK;
        }
    }
    ARRAY_FREE(targets);
    project_free(&project);
    command_line_free(&line);
    return status;
}

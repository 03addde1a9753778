// adder clean: removes what a build can make again, and nothing else.
#include "base/unicode.h"
#include "cli/command_line.h"
#include "cli/commands.h"
#include "project/build/project.h"
#include "project/build/state.h"

static const char HELP[] =
    "usage: adder clean [OPTION...] [TARGET[:VARIANT]...]\n"
    "\n"
    "Removes what the targets of adder.yaml make. With no target, cleans them all and\n"
    "removes .adder/. A file that only a SAVE names is kept if it has been changed since.\n"
    "\n";

enum { FOLDER, DRY_RUN, FLAGS };

static const Flag CLEAN_FLAGS[FLAGS] = {
    [FOLDER] = {"-C", "FOLDER", "look for the project here"},
    [DRY_RUN] = {"-n --dry-run", NULL, "list the files, and remove none"},
};

typedef struct Cleaner {
    Project project;
    BuildState state;
    bool dry_run;
    NameTable settled; // paths that are removed already, or must stay
    StringList doomed;
} Cleaner;

static const char *tidy(Cleaner *cleaner, const char *path) {
    return project_tidy_path(&cleaner->project, &cleaner->project.arena, path);
}

static void condemn(Cleaner *cleaner, const char *path) {
    path = tidy(cleaner, path);
    if (host_status(&cleaner->project.host, path).kind == HOST_FILE &&
        !name_table_set(&cleaner->settled, path, cleaner)) {
        ARRAY_PUSH(cleaner->doomed, path);
    }
}

// An output that its own target reads is a disc updated in place, or a source named by mistake.
static void spare_inputs(Cleaner *cleaner, const Target *target, const Record *record) {
    for (size_t i = 0; i < target->outputs.count; i++) {
        const char *path = target->outputs.items[i].text;
        bool read =
            strcmp(path, PROJECT_FILE) == 0 || (record && file_records_find(record->inputs, path));
        for (size_t k = 0; k < target->inputs.count; k++) {
            read |= strcmp(target->inputs.items[k].text, path) == 0;
        }
        if (read) {
            (void)name_table_set(&cleaner->settled, path, cleaner);
        }
    }
}

// Whether the file holds what this target made of it, or what a step then made of that.
static bool is_as_built(Cleaner *cleaner, FileRecord *file) {
    bool ignored = false;
    bool same = file_record_holds(&cleaner->project.host, file, &ignored);
    for (size_t i = 0; !same && i < cleaner->state.records.count; i++) {
        FileRecord *edited =
            file_records_find(cleaner->state.records.items[i]->outputs, tidy(cleaner, file->path));
        same = edited && edited->original == file->digest &&
               file_record_holds(&cleaner->project.host, edited, &ignored);
    }
    return same;
}

static void condemn_recorded(Cleaner *cleaner, const Record *record) {
    for (size_t i = 0; record && i < record->outputs.count; i++) {
        FileRecord *file = &record->outputs.items[i];
        if (file->original == 0 && is_as_built(cleaner, file)) {
            condemn(cleaner, file->path);
        }
    }
}

static void condemn_target(Cleaner *cleaner, const Target *target, bool all_variants) {
    for (; target; target = all_variants ? target->next_variant : NULL) {
        const Record *record = name_table_get(&cleaner->state.by_label, target->label);
        spare_inputs(cleaner, target, record);
        for (size_t i = 0; i < target->outputs.count; i++) {
            condemn(cleaner, target->outputs.items[i].text);
        }
        condemn_recorded(cleaner, record);
    }
}

// Only folders within the project, and only while they are empty.
static void remove_empty_parents(Cleaner *cleaner, const char *path) {
    Arena *arena = &cleaner->project.arena;
    bool inside = path[0] != '/' && !text_starts_with(text_of(path), "../");
    for (Text folder = path_folder(path); inside && folder.length > 1; folder = path_folder(path)) {
        path = arena_string(arena, (Text){folder.chars, folder.length - 1});
        inside = !host_link_target(&cleaner->project.host, arena, path) &&
                 host_remove(&cleaner->project.host, path);
    }
}

static ExitStatus remove_doomed(Cleaner *cleaner) {
    ExitStatus status = EXIT_OK;
    Buffer said = {0};
    for (size_t i = 0; i < cleaner->doomed.count; i++) {
        const char *path = cleaner->doomed.items[i];
        if (!cleaner->dry_run && !host_remove(&cleaner->project.host, path)) {
            status = console_error("cannot remove '%s'", path);
            continue;
        }
        if (!cleaner->dry_run) {
            remove_empty_parents(cleaner, path);
        }
        buffer_string(&said, cleaner->dry_run ? "would remove " : "removed ");
        unicode_append_printable(&said, text_of(path));
        buffer_byte(&said, '\n');
    }
    buffer_string(&said, cleaner->doomed.count == 0 ? "nothing to remove\n" : "");
    status = console_write_and_free(&said) == EXIT_OK ? status : EXIT_FAILED;
    return status;
}

static ExitStatus clean(Cleaner *cleaner, const StringList *names) {
    const Project *project = &cleaner->project;
    for (size_t i = 0; i < names->count; i++) {
        Problem problem;
        const Target *target = project_find_target(project, names->items[i], NULL, &problem);
        if (!target) {
            return console_wrong_call("clean", "%s", problem.text);
        }
        condemn_target(cleaner, target, !strchr(names->items[i], ':'));
    }
    if (names->count > 0) {
        return remove_doomed(cleaner);
    }
    for (size_t i = 0; i < project->targets.count; i++) {
        condemn_target(cleaner, project->targets.items[i], true);
    }
    // Targets that have left the project file have still left their outputs.
    for (size_t i = 0; i < cleaner->state.records.count; i++) {
        condemn_recorded(cleaner, cleaner->state.records.items[i]);
    }
    ExitStatus status = remove_doomed(cleaner);
    if (status == EXIT_OK && !cleaner->dry_run) {
        state_erase(&cleaner->state);
    }
    return status;
}

// A file that some target reads and that none now makes has become a source.
static void spare_sources(Cleaner *cleaner) {
    NameTable made = {0};
    ARRAY(const Target *) targets = {0};
    for (size_t i = 0; i < cleaner->project.targets.count; i++) {
        for (const Target *target = cleaner->project.targets.items[i]; target;
             target = target->next_variant) {
            const Record *record = name_table_get(&cleaner->state.by_label, target->label);
            ARRAY_PUSH(targets, target);
            for (size_t k = 0; k < target->outputs.count; k++) {
                (void)name_table_set(&made, target->outputs.items[k].text, target);
            }
            for (size_t k = 0; record && k < record->outputs.count; k++) {
                (void)name_table_set(&made, tidy(cleaner, record->outputs.items[k].path), target);
            }
        }
    }
    for (size_t i = 0; i < targets.count; i++) {
        const Record *record = name_table_get(&cleaner->state.by_label, targets.items[i]->label);
        for (size_t k = 0; record && k < record->inputs.count; k++) {
            const char *path = tidy(cleaner, record->inputs.items[k].path);
            if (!name_table_get(&made, path)) {
                (void)name_table_set(&cleaner->settled, path, cleaner);
            }
        }
    }
    ARRAY_FREE(targets);
    name_table_free(&made);
}

ExitStatus command_clean(int count, char **arguments) {
    CommandLine line = {.command = "clean", HELP, CLEAN_FLAGS, FLAGS};
    Cleaner cleaner = {0};
    ExitStatus status = EXIT_FAILED;
    if (command_line_read(&line, count, arguments, &status) &&
        project_open(&cleaner.project, &NATIVE_HOST, line.values[FOLDER]) &&
        state_open(&cleaner.state, &cleaner.project.host)) {
        cleaner.dry_run = line.values[DRY_RUN] != NULL;
        spare_sources(&cleaner);
        status = clean(&cleaner, &line.names);
        state_close(&cleaner.state);
    }
    ARRAY_FREE(cleaner.doomed);
    name_table_free(&cleaner.settled);
    project_free(&cleaner.project);
    command_line_free(&line);
    return status;
}

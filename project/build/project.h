// A project: the targets of one adder.yaml, checked and ready to run.
#ifndef ADDER_PROJECT_BUILD_PROJECT_H
#define ADDER_PROJECT_BUILD_PROJECT_H

#include "base/limits.h"
#include "base/name_table.h"
#include "project/job/job.h"

#define PROJECT_FILE "adder.yaml"

enum { PROJECT_FORMAT_VERSION = 1 };

// A path or a name, and where the project file gives it.
typedef struct Mention {
    const char *text;
    Span span;
} Mention;

typedef ARRAY(Mention) MentionList;

// One target in one variant. It either performs `job` or, as a step, runs `command`.
typedef struct Target {
    const char *name;
    const char *variant; // its choice on each axis, with commas between; NULL if it has none
    const char *label;   // "name" or "name:variant"
    size_t index;        // in Project.targets
    Span span;
    struct Target *next_variant;

    Job job;
    Span call_span;              // of job.gen.call
    const char *const *command;  // ends with NULL; NULL unless this is a step
    const char *const *emulator; // ends with NULL, and $(output) is filled in; may be NULL
    uint64_t signature;          // of every setting that bears on what it makes

    // The files that the project file names, tidied by project_tidy_path. A run may use more.
    MentionList inputs;
    MentionList outputs;
    MentionList edits;       // changed in place by a step
    Mention standard_output; // one of a step's outputs; its text may be NULL
    MentionList needs;       // names of targets
} Target;

// All zeros is an empty project.
typedef struct Project {
    Arena arena;
    SourceMap sources;
    Diagnostics diagnostics;
    Host host;                // its paths start from `folder`
    const char *folder;       // absolute, with a final '/'
    const char *start_folder; // where the paths of the caller's host start, likewise
    ARRAY(Target *) targets;  // in the file's order, each in its default variant
    NameTable by_name;
    ARRAY(const Target *) defaults; // from the `default` key
    StringList variants;            // the choices on all the targets' axes
} Project;

// Finds adder.yaml in `folder` (NULL for the host's own) or above it, and loads it. Its targets'
// jobs must be run with project->host, so paths from the command line need path_join with
// start_folder. Prints its errors. Call project_free either way.
bool project_open(Project *project, const Host *host, const char *folder);

// The two halves of project_open.
bool project_find(Project *project, const Host *host, const char *folder);
bool project_load(Project *project);

// Touches no file, and leaves its errors in project->diagnostics.
bool project_parse(Project *project, Bytes contents);

// Prints the diagnostics so far, and forgets them.
void project_report(Project *project);

// The target that "name" or "name:variant" means. With a NULL name, the project's main one: the
// first under `default`, or else the only one that assembles a program. `variant` may be NULL,
// and is for a name that gives none. NULL if there is no such target; the problem says why.
const Target *project_find_target(const Project *project, const char *name, const char *variant,
                                  Problem *problem);

// Of the variants of an item of Project.targets, the first that has the most of the choices in
// `variant`, which may be NULL.
const Target *target_in_variant(const Target *target, const char *variant);

// Whether the target has every choice in `variant` that any of its variants has.
bool target_suits(const Project *project, const Target *target, const char *variant);

// Takes one choice off the front of a variant's name. False when none is left.
bool variant_next_choice(const char **rest, Text *choice);

// One spelling for each file: no "." or "x/..", and relative if it lies within the project.
const char *project_tidy_path(const Project *project, Arena *arena, const char *path);

void project_free(Project *project);

#endif

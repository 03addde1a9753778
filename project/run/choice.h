// What `adder run` and the debugger were asked to run: files, or a target of the project.
#ifndef ADDER_PROJECT_RUN_CHOICE_H
#define ADDER_PROJECT_RUN_CHOICE_H

#include "project/build/project.h"

// It must not move once made.
typedef struct RunChoice {
    Project project;
    const Target *target; // NULL for files
    Job *job;             // which the caller may add settings to
    const Host *host;     // to run the job with
    Text folder;          // where the caller's own paths start, as that host sees it
} RunChoice;

// Whether an argument is a file rather than the name of a target.
bool choice_names_file(const Host *host, const char *argument);

// These two fail with an empty problem if they have printed their own errors. Call choice_free
// either way. The first borrows a job that has sources; a NULL name is the project's main target.
bool choice_of_files(RunChoice *choice, const Host *host, Job *job, Problem *problem);
bool choice_of_target(RunChoice *choice, const Host *host, const char *name, Problem *problem);

// Builds what a target needs. A step is built itself, and is then run by way of the disc or tape
// that it makes, which becomes the source of `spare`. Fails as the others do.
bool choice_build(RunChoice *choice, Job *spare, Problem *problem);
void choice_free(RunChoice *choice);

#endif

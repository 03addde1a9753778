// Building one target, inside a worker.
#ifndef ADDER_CLI_PROJECT_WORK_H
#define ADDER_CLI_PROJECT_WORK_H

#include "cli/project/project.h"
#include "cli/project/record.h"

typedef struct Work {
    Project *project;
    const Target *target;
    const char *variant; // of the whole build; may be NULL
    bool only_look;      // find what it reads, and no more
    // Whether another target has yet to make the file. If so, nothing is written or printed.
    bool (*is_awaited)(const void *context, const char *path);
    const void *context;
} Work;

// Takes a Work, and replies with an encoded Record.
HostWork work_perform;

#endif

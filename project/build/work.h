// Building one target, inside a worker.
#ifndef ADDER_PROJECT_BUILD_WORK_H
#define ADDER_PROJECT_BUILD_WORK_H

#include "project/build/project.h"
#include "project/build/record.h"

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

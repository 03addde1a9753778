// Bringing targets up to date.
#ifndef ADDER_PROJECT_BUILD_BUILD_H
#define ADDER_PROJECT_BUILD_BUILD_H

#include "project/build/project.h"
#include "project/build/record.h"

// Files whose change calls for another build. All zeros is an empty set.
typedef struct WatchList {
    Arena arena;
    ARRAY(FileRecord) files;
} WatchList;

typedef struct BuildOptions {
    unsigned jobs; // 0 for one on each processor
    bool rebuild;
    bool explain;
    bool quiet;       // no line for a target that succeeds
    WatchList *watch; // added to, if it is not NULL
} BuildOptions;

// A target, and the variant that it and all that it needs are built in, where they have it.
typedef struct Goal {
    size_t index; // in Project.targets
    const char *variant;
    bool only_prerequisites;
} Goal;

// Goals of one variant are built together, and the variants in turn. Prints all there is to say.
bool build_goals(Project *project, const Goal *goals, size_t count, const BuildOptions *options);

// Quietly builds every target whose outputs this one may read, for a caller that will then
// assemble target->job itself.
bool build_prerequisites(Project *project, const Target *target);

#endif

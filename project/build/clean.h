// Removing what builds wrote. A file goes only if a record shows that it is still as a build left
// it, so nothing that the user made or changed is lost.
#ifndef ADDER_PROJECT_BUILD_CLEAN_H
#define ADDER_PROJECT_BUILD_CLEAN_H

#include "project/build/project.h"
#include "project/build/state.h"

typedef ARRAY(const Target *) TargetList;

// Cleans these targets or, with none, all that have ever been built, and then the records too.
// Prints all there is to say.
bool clean_targets(Project *project, const TargetList *targets, bool dry_run);

// For a target that has just been built: deals with the files that its `earlier` build wrote and
// this one did not. Those in its output folders are removed, and the rest remembered for a clean.
void clean_after_build(Project *project, BuildState *state, const Target *target,
                       FileRecords earlier, FileRecords now);

#endif

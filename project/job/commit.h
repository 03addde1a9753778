// Writing outputs to the host. They are all checked, then staged beside their places and only then
// renamed, so a refusal, a failure or an interrupt leaves the earlier ones whole.
#ifndef ADDER_PROJECT_JOB_COMMIT_H
#define ADDER_PROJECT_JOB_COMMIT_H

#include "base/name_table.h"
#include "output/outputs.h"
#include "project/job/inputs.h"

// These are bits.
enum {
    COMMIT_TOUCH = 1,    // write even a file that already holds its bytes
    COMMIT_NO_SWEEP = 2, // the caller sees to sweep_temporary_files
};

// Writes them all, or none. Refuses a read-only file, and two outputs that are one file. With
// `inputs`, also refuses any of them that is not marked replaceable, and what overwrite.h protects.
bool outputs_commit(const Host *host, Outputs *outputs, const Inputs *inputs, unsigned flags,
                    Problem *problem);

// A name beside `path` for a file that must not outlast this process.
const char *temporary_path(const Host *host, Arena *arena, const char *path);

// Removes those that killed runs have left beside `path`. `swept` remembers the folders that are
// done.
void sweep_temporary_files(const Host *host, const char *path, NameTable *swept);

#endif

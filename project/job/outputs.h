// Files waiting to be written. They are all staged beside their places and only then renamed, so
// a failure or an interrupt leaves the earlier ones whole.
#ifndef ADDER_PROJECT_JOB_OUTPUTS_H
#define ADDER_PROJECT_JOB_OUTPUTS_H

#include "project/job/inputs.h"

typedef struct Output {
    const char *path; // "-" is standard output
    Bytes contents;
    long space_left;   // bytes free on the disc or in memory; -1 if that means nothing
    bool make_folders; // create missing parent folders
} Output;

// All zeros is an empty set.
typedef struct Outputs {
    Arena arena;
    ARRAY(Output) list;
} Outputs;

// Copies both. A second output with the same path replaces the first.
// The result is valid until the next call.
Output *outputs_add(Outputs *outputs, const char *path, Bytes contents);

bool output_is_standard(const Output *output);

// Writes them all. A file that already holds its bytes is left alone, unless `touch` is set.
// Refuses to replace any of `inputs` (which may be NULL) that is not marked replaceable.
bool outputs_commit(Outputs *outputs, const Inputs *inputs, bool touch, Problem *problem);
void outputs_free(Outputs *outputs);

#endif

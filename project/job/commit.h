// Writing outputs to the host. They are all staged beside their places and only then renamed, so
// a failure or an interrupt leaves the earlier ones whole.
#ifndef ADDER_PROJECT_JOB_COMMIT_H
#define ADDER_PROJECT_JOB_COMMIT_H

#include "output/outputs.h"
#include "project/job/inputs.h"

// Writes them all. A file that already holds its bytes is left alone, unless `touch` is set.
// Refuses to replace any of `inputs` (which may be NULL) that is not marked replaceable.
bool outputs_commit(const Host *host, Outputs *outputs, const Inputs *inputs, bool touch,
                    Problem *problem);

#endif

// A job that is one generator call: `adder gen`, or a target with `gen`.
#ifndef ADDER_PROJECT_JOB_GEN_H
#define ADDER_PROJECT_JOB_GEN_H

#include "project/job/job.h"

// Whether job->gen suits the job's outputs.
bool gen_check(const Job *job, Problem *problem);

// For a job with no outputs, whose result goes to standard output.
bool gen_makes_text(const Job *job);

// In place of job_assemble and job_render. Warnings go to the run's diagnostics.
bool gen_perform(JobRun *run, Problem *problem);

#endif

// Warnings for the parts of a job that will not do what they seem to.
#ifndef ADDER_PROJECT_JOB_ADVICE_H
#define ADDER_PROJECT_JOB_ADVICE_H

#include "project/job/job.h"

// For a program that has assembled: options that change nothing, and names of media that adder
// does not write.
void advise_on_outputs(JobRun *run);

// For one that has not: whether it seems to have been read in the wrong syntax.
void advise_on_syntax(JobRun *run);

#endif

// Warnings for the parts of a job that will not do what they seem to.
#ifndef ADDER_PROJECT_JOB_ADVICE_H
#define ADDER_PROJECT_JOB_ADVICE_H

#include "project/job/options.h"

// For a program that has assembled: options that change nothing, and names of media that adder
// does not write.
void advise_on_outputs(JobRun *run);

// For bytes that are written as they are: whether the path promises some other format.
void advise_on_raw_output(JobRun *run, const char *path);

// Why the option changes nothing when a program is run or debugged; NULL if it may.
const char *why_a_run_ignores(const JobOption *option, bool is_for_6502, bool is_rom);

// For a program that has not assembled: whether it seems to have been read in the wrong syntax.
void advise_on_syntax(JobRun *run);

#endif

// What a BBC Micro is given to run: the disc or tape that a job makes, or the one that it names.
#ifndef ADDER_PROJECT_RUN_BBC_DISC_H
#define ADDER_PROJECT_RUN_BBC_DISC_H

#include "machine/bbc/micro.h"
#include "project/job/job.h"

// Whether the path is that of a disc or a tape.
bool bbc_disc_is_image(const char *path);

// Call before job_assemble.
void bbc_disc_prepare(JobRun *run);

// Makes the job's first disc or tape, or else an .ssd, in memory only. A program that saves nothing
// is saved whole. Fills in the setup's image and assembly; errors go to the run's diagnostics.
bool bbc_disc_make(JobRun *run, BbcSetup *setup);

#endif

// Cartridges and ROMs as the sources of a job.
#ifndef ADDER_PROJECT_JOB_PACKAGED_H
#define ADDER_PROJECT_JOB_PACKAGED_H

#include "project/job/job.h"

bool job_is_packaged(const char *path);

// The run's inputs, where a cartridge or a ROM that is a source reads as the program inside it.
FileSystem job_unwrapping_files(JobRun *run);

// Whether the job only takes the source out of a cartridge; the second then fills run->outputs.
bool job_unpacks_a_cartridge(const Job *job);
bool job_unpack_cartridge(JobRun *run);

#endif

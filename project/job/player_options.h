// The options that a job's CHIP-8 program is played with.
#ifndef ADDER_PROJECT_JOB_PLAYER_OPTIONS_H
#define ADDER_PROJECT_JOB_PLAYER_OPTIONS_H

#include "backends/chip8/options.h"
#include "project/job/job.h"

// Octo's defaults, overridden in turn by the platform, the cartridge that was the source, the
// options file and single options. The problem names the file or the option.
bool player_options(JobRun *run, Chip8Options *options, Problem *problem);

// The job's title or, failing that, the name of the file at `path`.
Text player_title(JobRun *run, const char *path);

// The smallest platform with room for the option maxSize.
Chip8Platform player_platform_by_size(JobRun *run);

#endif

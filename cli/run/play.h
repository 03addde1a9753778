// One game of `adder run`, from loading the program to writing what was asked for.
#ifndef ADDER_CLI_RUN_PLAY_H
#define ADDER_CLI_RUN_PLAY_H

#include "cli/run/request.h"

// If `is_rom`, the job's one source is loaded as it stands. The request's paths start from
// `folder`. Prints its errors.
ExitStatus play_job(const Host *host, const RunRequest *request, const Job *job, bool is_rom,
                    Text folder);

#endif

// The assembler's options as flags of a command.
#ifndef ADDER_CLI_JOB_FLAGS_H
#define ADDER_CLI_JOB_FLAGS_H

#include "cli/command_line.h"
#include "project/job/options.h"

enum { MOST_OWN_FLAGS = MOST_FLAGS - MOST_JOB_OPTIONS };

// Lets a command line take the job's flags after its own. `rows` becomes its table.
void job_add_flags(CommandLine *line, Flag rows[MOST_FLAGS], bool in_help);

// NULL if the flag is one of the command's own.
const JobOption *job_option_given(const CommandLine *line, const GivenFlag *flag);

// A path from the command line as job_respell_path gives it, with a notice if that is a guess.
const char *job_take_path(Job *job, const char *path, OptionPath role);

// Sets the options that such a command line gave. Its paths start from `folder`.
bool job_take_flags(Job *job, const CommandLine *line, Text folder, Problem *problem);

#endif

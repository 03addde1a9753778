// From the names and flags of `adder run` or `adder debug` to the job that they mean.
#ifndef ADDER_CLI_RUN_CHOOSE_H
#define ADDER_CLI_RUN_CHOOSE_H

#include "cli/command_line.h"
#include "project/run/choice.h"

// `given` has the assembler's flags, and the names as its sources. Both print their errors. Call
// choice_free either way.
ExitStatus choose_program(const CommandLine *line, Job *given, RunChoice *choice);

// Builds what a target needs, and adds the flags to its settings.
ExitStatus prepare_choice(const CommandLine *line, Job *given, RunChoice *choice);

#endif

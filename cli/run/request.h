// The command line of `adder run`.
#ifndef ADDER_CLI_RUN_REQUEST_H
#define ADDER_CLI_RUN_REQUEST_H

#include "cli/command_line.h"
#include "project/run/play.h"

// The strings are the arguments themselves, or NULL.
typedef struct RunRequest {
    CommandLine call;
    Flag flags[MOST_FLAGS]; // its table
    Job job;                // the assembler's flags, with the other arguments as its sources
    PlayOptions play;
    bool paused;
} RunRequest;

// As command_line_read. Call request_free either way.
bool request_read(RunRequest *request, int count, char **arguments, ExitStatus *status);
void request_free(RunRequest *request);

#endif

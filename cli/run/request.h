// The command line of `adder run`.
#ifndef ADDER_CLI_RUN_REQUEST_H
#define ADDER_CLI_RUN_REQUEST_H

#include "cli/command_line.h"
#include "project/job/job.h"

typedef enum BreakpointAction {
    BREAKPOINTS_STOP,
    BREAKPOINTS_LOG,
    BREAKPOINTS_IGNORE
} BreakpointAction;

enum { NOT_GIVEN = -1 };

// The strings are the arguments themselves, or NULL.
typedef struct RunRequest {
    CommandLine call;
    Flag flags[MOST_FLAGS]; // its table
    Job job;                // the assembler's flags, with the other arguments as its sources
    int64_t frames;
    int64_t seed;
    int64_t scale;
    StringList keys;
    const char *keys_file;
    const char *record_file;
    const char *screenshot;
    StringList prints;
    StringList assignments;
    StringList breaks;
    BreakpointAction breakpoints;
    bool state;
    bool paused;
} RunRequest;

// As command_line_read. CommandLine request_free either way.
bool request_read(RunRequest *request, int count, char **arguments, ExitStatus *status);
void request_free(RunRequest *request);

#endif

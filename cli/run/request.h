// The command line of `adder run`.
#ifndef ADDER_CLI_RUN_REQUEST_H
#define ADDER_CLI_RUN_REQUEST_H

#include "cli/job.h"

typedef enum BreakpointAction {
    BREAKPOINTS_STOP,
    BREAKPOINTS_LOG,
    BREAKPOINTS_IGNORE
} BreakpointAction;

enum { NOT_GIVEN = -1 };

// The strings are the arguments themselves, or NULL.
typedef struct RunRequest {
    Job job; // the assembler's flags, with the other arguments as its sources
    bool help;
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

// Call request_free either way.
bool request_parse(RunRequest *request, int count, char **arguments, Problem *problem);

// Gives `job` the assembler's flags from the command line, whose paths start from `folder`.
bool request_override(const RunRequest *request, Job *job, Text folder, Problem *problem);
void request_free(RunRequest *request);
void request_describe(Buffer *help);

#endif

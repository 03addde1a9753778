// The options of a job: one table gives the flags, the keys in adder.yaml and the help text.
#ifndef ADDER_PROJECT_JOB_OPTIONS_H
#define ADDER_PROJECT_JOB_OPTIONS_H

#include "project/job/job.h"

typedef enum OptionKind {
    OPTION_SWITCH, // a bool
    OPTION_NUMBER, // a long
    OPTION_STRING,
    OPTION_LIST,  // a StringList; the flag may be repeated
    OPTION_PAIRS, // a StringList of NAME=VALUE
} OptionKind;

typedef enum OptionPath { NOT_A_PATH, INPUT_PATH, OUTPUT_PATH } OptionPath;

typedef struct JobOption {
    const char *flags;    // with spaces between; NULL for the two positional arguments
    const char *key;      // in adder.yaml
    const char *argument; // its name in the help; NULL for a switch
    const char *help;
    OptionKind kind;
    OptionPath path;
    size_t field;                                      // its offset in Job
    bool (*check)(const char *text, Problem *problem); // may be NULL
} JobOption;

enum { MOST_JOB_OPTIONS = 64 };

extern const JobOption JOB_OPTIONS[];
extern const size_t JOB_OPTION_COUNT;

// Checks `text`, then stores a copy or adds it to the list. A switch takes "true" or "false".
bool job_set_option(Job *job, const JobOption *option, const char *text, Problem *problem);

// Whether the options agree with each other and with the syntax.
bool job_check(const Job *job, Problem *problem);

#endif

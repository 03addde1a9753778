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

// NULL if no option has that key.
const JobOption *job_find_option(Text key);

// Its bit in Job.own_options.
static inline uint64_t job_option_bit(const JobOption *option) {
    return (uint64_t)1 << (option - JOB_OPTIONS);
}

typedef enum PathUse {
    PATH_TO_READ,
    PATH_TO_WRITE,   // its folder must exist
    PATH_OF_PROJECT, // neither it nor its folder need exist yet
} PathUse;

// A path that was written for Windows, as this host spells it: with slashes, and in the letter case
// of what is there. It stays as it is if a file has that very name, or if that would not help.
const char *job_respell_path(const Host *host, Arena *arena, const char *path, PathUse use);

// Checks `text`, then stores a copy or adds it to the list. A switch takes "true" or "false".
bool job_set_option(Job *job, const JobOption *option, const char *text, Problem *problem);

// Whether the options agree with each other and with the syntax.
bool job_check(const Job *job, Problem *problem);

#endif

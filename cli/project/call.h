// The command line of a project command, read against a table of flags that also gives its help.
#ifndef ADDER_CLI_PROJECT_CALL_H
#define ADDER_CLI_PROJECT_CALL_H

#include "base/suggest.h"
#include "cli/console.h"

enum { MOST_FLAGS = 16 };

typedef struct Flag {
    const char *names;    // with spaces between
    const char *argument; // NULL for a switch; one that ends in "..." takes the rest of the line
    const char *help;
} Flag;

typedef struct Call {
    const char *command;
    const char *help; // goes above the flags
    const Flag *flags;
    size_t flag_count;

    const char *values[MOST_FLAGS]; // for each flag: NULL if it was not given
    StringList names;               // the arguments that are not flags
    const char **rest;              // ends with NULL; NULL if no flag took the rest
} Call;

// False if the command has no more to do, because of --help or a wrong call.
bool call_read(Call *call, int count, char **arguments, ExitStatus *status);
void call_free(Call *call);

// Sets the problem to "WHAT 'word'; did you mean 'best'?" and gives false.
bool suggestion_refuse(Suggestion suggestion, const char *what, Problem *problem);

#endif

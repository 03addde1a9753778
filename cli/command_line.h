// A command line, read against a table of flags that also gives the command's help.
#ifndef ADDER_CLI_COMMAND_LINE_H
#define ADDER_CLI_COMMAND_LINE_H

#include "cli/console.h"

enum { MOST_FLAGS = 112 };

typedef struct Flag {
    const char *names;    // with spaces between; NULL for a row that does not apply
    const char *argument; // NULL for a switch; one that ends in "..." takes the rest of the line
    const char *help;     // NULL keeps it out of the help
} Flag;

typedef struct GivenFlag {
    size_t row;
    Text name;         // as it was typed
    const char *value; // "" for a switch
} GivenFlag;

typedef struct CommandLine {
    const char *command; // NULL for adder itself
    const char *help;    // goes above the flags
    const Flag *flags;
    size_t flag_count;
    const char *help_end; // goes below them; may be NULL
    bool
        may_repeat[MOST_FLAGS]; // for other rows, a value that a later one overrules gets a warning

    const char *values[MOST_FLAGS]; // for each row, the last value given, or NULL
    ARRAY(GivenFlag) given;         // every flag, in order
    StringList names;               // the arguments that are not flags
    const char **rest;              // ends with NULL; NULL if no flag took the rest
} CommandLine;

// False if the command has no more to do, because of --help or a wrong call.
bool command_line_read(CommandLine *line, int count, char **arguments, ExitStatus *status);
bool command_line_asks_for_help(const char *argument);

// Puts the flag's name in front of the problem with its value, and returns false.
bool command_line_blame(const GivenFlag *flag, Problem *problem);

// For a flag that holds one value: a warning in the arena if a later one with another value takes
// its place, or else NULL.
const char *command_line_overruled(const CommandLine *line, const GivenFlag *flag, Arena *arena);

// Reports a wrong call.
ExitStatus command_line_refuse(const CommandLine *line, const Problem *problem);
void command_line_free(CommandLine *line);

#endif

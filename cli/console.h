// What a command says on the real standard streams, and how it ends.
#ifndef ADDER_CLI_CONSOLE_H
#define ADDER_CLI_CONSOLE_H

#include "base/say.h"
#include "host/native.h"

typedef enum ExitStatus {
    EXIT_OK = 0,
    EXIT_FAILED = 1, // an error in the input, or in writing
    EXIT_WRONG_CALL = 2,
} ExitStatus;

// Whether the stream is a terminal and NO_COLOR is unset.
bool console_has_colour(HostStream stream);

// Writes to standard output. If that fails, says so and returns EXIT_FAILED.
ExitStatus console_write(Bytes bytes);
ExitStatus console_write_and_free(Buffer *text);
ExitStatus console_print(const char *format, ...) PRINTF_LIKE(1);

// One line on standard error, with control codes made harmless.
void console_warning(const char *format, ...) PRINTF_LIKE(1);
ExitStatus console_error(const char *format, ...) PRINTF_LIKE(1); // gives EXIT_FAILED

// The same, then a pointer to `adder COMMAND --help`. `command` may be NULL.
ExitStatus console_wrong_call(const char *command, const char *format, ...) PRINTF_LIKE(2);

#endif

// Parts that are not written yet. Each refuses to run; a real definition takes its place.
#include "cli/commands.h"
#include "cli/formats/formats.h"

#define WEAK __attribute__((weak))

#define UNFINISHED_COMMAND(name)                           \
    WEAK ExitStatus name(int count, char **arguments) {    \
        (void)count;                                       \
        (void)arguments;                                   \
        return console_error(#name " is not written yet"); \
    }

#define UNFINISHED_FORMAT(name)                                                     \
    WEAK bool name(JobRun *run, const char *path) {                                 \
        (void)diagnostics_add(&run->assembly->diagnostics, SEVERITY_ERROR, NO_SPAN, \
                              "%s: " #name " is not written yet", path);            \
        return false;                                                               \
    }

UNFINISHED_COMMAND(command_build)
UNFINISHED_COMMAND(command_clean)
UNFINISHED_COMMAND(command_disk)
UNFINISHED_COMMAND(command_gen)
UNFINISHED_COMMAND(command_init)
UNFINISHED_COMMAND(command_run)
UNFINISHED_COMMAND(command_test)
UNFINISHED_FORMAT(format_volume)
UNFINISHED_FORMAT(format_page)
UNFINISHED_FORMAT(format_plain_octo)
UNFINISHED_FORMAT(format_cartridge)
UNFINISHED_FORMAT(format_listing)
UNFINISHED_FORMAT(format_map)
UNFINISHED_FORMAT(format_symbols)
UNFINISHED_FORMAT(format_source_map)
UNFINISHED_FORMAT(format_dependencies)

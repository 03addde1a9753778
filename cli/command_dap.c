// adder dap
#include "cli/command_line.h"
#include "cli/commands.h"
#include "editor/dap/server.h"

static const char HELP[] =
    "usage: adder dap\n"
    "\n"
    "Serves an editor with the debugger, for CHIP-8, the BBC Micro and tests. It speaks the\n"
    "Debug Adapter Protocol on standard input and output.\n";

ExitStatus command_dap(int count, char **arguments) {
    CommandLine line = {.command = "dap", .help = HELP};
    ExitStatus status = EXIT_OK;
    if (command_line_read(&line, count, arguments, &status)) {
        Host host = NATIVE_HOST;
        host.maps_files = false; // the user will edit the sources meanwhile
        status = line.names.count > 0
                     ? console_wrong_call("dap", "it takes no file: the editor names the program")
                 : dap_serve(&host) ? EXIT_OK
                                    : EXIT_FAILED;
    }
    command_line_free(&line);
    return status;
}

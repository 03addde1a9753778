// adder lsp
#include "cli/command_line.h"
#include "cli/commands.h"
#include "editor/lsp/server.h"

static const char HELP[] =
    "usage: adder lsp\n"
    "\n"
    "Serves an editor with errors, definitions, values and completions, in both syntaxes. It "
    "speaks\n"
    "the Language Server Protocol on standard input and output, and writes no file.\n";

static const Flag FLAGS[] = {
    {"--stdio", NULL, "use standard input and output, as it always does"},
};

ExitStatus command_lsp(int count, char **arguments) {
    CommandLine line = {
        .command = "lsp", .help = HELP, .flags = FLAGS, .flag_count = COUNT_OF(FLAGS)};
    ExitStatus status = EXIT_OK;
    if (command_line_read(&line, count, arguments, &status)) {
        Host host = NATIVE_HOST;
        host.maps_files = false;
        status = line.names.count > 0
                     ? console_wrong_call("lsp", "it takes no file: the editor names those")
                 : lsp_serve(&host, ADDER_VERSION) ? EXIT_OK
                                                   : EXIT_FAILED;
    }
    command_line_free(&line);
    return status;
}

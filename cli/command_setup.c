// adder setup: installs what adder needs in order to run a machine's programs.
#include "cli/command_line.h"
#include "cli/commands.h"
#include "machine/bbc/install.h"
#include "machine/bbc/micro.h"

static const char HELP[] =
    "usage: adder setup bbc\n"
    "\n"
    "Has npm install the emulator that 'adder run' and 'adder test' use, in your data folder.\n"
    "Assembling never needs it. ADDER_JSBEEB names another copy.\n"
    "\n"
    "  bbc                   jsbeeb " JSBEEB_VERSION
    ", with Acorn's ROMs; it needs Node.js 20 or later\n";

// Switching it on shows that Node can run it.
static ExitStatus set_up_bbc(void) {
    Arena arena = {0};
    Problem problem;
    const char *folder = host_variable(&NATIVE_HOST, "ADDER_JSBEEB")
                             ? install_find_jsbeeb(&NATIVE_HOST, &arena, &problem)
                             : install_jsbeeb(&NATIVE_HOST, &arena, &problem);
    Machine *machine = folder ? bbc_micro_new(&NATIVE_HOST, &(BbcSetup){0}, &problem) : NULL;
    ExitStatus status = machine ? console_print("jsbeeb is ready in %s\n", folder)
                                : console_error("%s", problem.text);
    machine_free(machine);
    arena_free(&arena);
    return status;
}

ExitStatus command_setup(int count, char **arguments) {
    CommandLine line = {.command = "setup", .help = HELP};
    ExitStatus status = EXIT_OK;
    if (command_line_read(&line, count, arguments, &status)) {
        status = line.names.count == 1 && strcmp(line.names.items[0], "bbc") == 0
                     ? set_up_bbc()
                     : console_wrong_call("setup", "give bbc; only the BBC Micro needs setting up");
    }
    command_line_free(&line);
    return status;
}

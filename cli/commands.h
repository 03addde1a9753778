// The commands. Each takes the arguments after its own name.
#ifndef ADDER_CLI_COMMANDS_H
#define ADDER_CLI_COMMANDS_H

#include "cli/console.h"

typedef ExitStatus Command(int count, char **arguments);

Command command_assemble;
Command command_build;
Command command_clean;
Command command_dap;
Command command_debug;
Command command_disassemble;
Command command_disk;
Command command_gen;
Command command_init;
Command command_lsp;
Command command_run;
Command command_setup;
Command command_test;

#endif

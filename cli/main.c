#include "cli/commands.h"

static const struct {
    const char *name;
    Command *run;
} COMMANDS[] = {
    {"build", command_build},
    {"clean", command_clean},
    {"dap", command_dap},
    {"debug", command_debug},
    {"disassemble", command_disassemble},
    {"disk", command_disk},
    {"gen", command_gen},
    {"init", command_init},
    {"lsp", command_lsp},
    {"run", command_run},
    {"setup", command_setup},
    {"test", command_test},
};

int main(int count, char **arguments) {
    native_start(&count, &arguments);
    for (size_t i = 0; count > 1 && i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(arguments[1], COMMANDS[i].name) == 0) {
            return (int)COMMANDS[i].run(count - 2, arguments + 2);
        }
    }
    return (int)command_assemble(count - 1, arguments + 1);
}

// Finding jsbeeb, and installing it. It carries Acorn's ROMs, so adder does not ship it.
#ifndef ADDER_MACHINE_BBC_INSTALL_H
#define ADDER_MACHINE_BBC_INSTALL_H

#include "base/host.h"

#define JSBEEB_VERSION "1.13.1"

// The package's absolute folder: the one that ADDER_JSBEEB names, or else the one that
// install_jsbeeb makes. NULL if it is not there, and the problem says what to run.
const char *install_find_jsbeeb(const Host *host, Arena *arena, Problem *problem);

// Has npm put the package in the user's data folder, unless it is there. Gives its folder, or NULL.
const char *install_jsbeeb(const Host *host, Arena *arena, Problem *problem);

// Adds advice to the problem of starting `node` or `npm`, and gives false.
bool install_explain_no_node(const char *program, Problem *problem);

#endif

// The debug adapter. docs/debugging.md lists what it answers.
#ifndef ADDER_EDITOR_DAP_SERVER_H
#define ADDER_EDITOR_DAP_SERVER_H

#include "base/host.h"

// Serves on the host's standard streams until the client leaves. False if a reply could not be
// sent.
bool dap_serve(const Host *host);

#endif

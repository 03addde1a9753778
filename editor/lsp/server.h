// The language server: Language Server Protocol 3.17 on a host's standard streams.
#ifndef ADDER_EDITOR_LSP_SERVER_H
#define ADDER_EDITOR_LSP_SERVER_H

#include "base/host.h"

// Serves one editor until it says `exit` or its input ends. False if it had not asked to shut down.
bool lsp_serve(const Host *host, const char *version);

#endif

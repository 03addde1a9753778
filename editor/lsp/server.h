// The language server: Language Server Protocol 3.17 on a host's standard streams.
#ifndef ADDER_EDITOR_LSP_SERVER_H
#define ADDER_EDITOR_LSP_SERVER_H

#include "base/host.h"

// Serves one editor until it says `exit` or its input ends. False if it had not asked to shut down.
bool lsp_serve(const Host *host, const char *version);

// The same in steps, for a caller that has the input. Replies are printed on the host.
typedef struct LanguageServer LanguageServer;

LanguageServer *lsp_open(const Host *host, const char *version);

// Answers the messages that these bytes complete, and then sends any diagnostics that are due.
void lsp_take(LanguageServer *server, Bytes bytes);
void lsp_close(LanguageServer *server);

#endif

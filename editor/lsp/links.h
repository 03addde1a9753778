// Strings that name files.
#ifndef ADDER_EDITOR_LSP_LINKS_H
#define ADDER_EDITOR_LSP_LINKS_H

#include "editor/lsp/request.h"

// The URI of the file that the string at the request's position names, or NULL.
const char *link_at_position(Request *request);

// The folders that a path in the request's file may start from, each with a final '/'.
void link_folders(Request *request, StringList *folders);

#endif

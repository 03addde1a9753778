// Sends the errors and warnings of the active programs.
#ifndef ADDER_EDITOR_LSP_DIAGNOSTICS_H
#define ADDER_EDITOR_LSP_DIAGNOSTICS_H

#include "editor/lsp/request.h"

typedef struct Publisher {
    void (*send)(void *context, const char *method, json_t *params); // takes `params`
    void *context;
    json_t *published; // for each URI, the list that the editor has; may be NULL
} Publisher;

// Sends the lists that have changed. `request` need only have its workspace and its client.
void diagnostics_publish(Publisher *publisher, Request *request);

#endif

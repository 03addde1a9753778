// The files that the editor has open, whose text may differ from what is saved.
#ifndef ADDER_EDITOR_LSP_DOCUMENTS_H
#define ADDER_EDITOR_LSP_DOCUMENTS_H

#include "asm/assemble.h"
#include "base/json.h"

typedef struct Document {
    Arena arena;
    const char *uri;
    const char *path; // absolute; made up for text that has never been saved
    Syntax syntax;    // unless its program says otherwise
    Buffer text;
    json_int_t version;
    bool needs_diagnostics;   // they are sent after each edit, even if they are the same
    struct Analysis *program; // the one that it is part of; NULL for a project file
    struct Analysis *guess;   // for want of a project: the program that the includes suggest
} Document;

typedef ARRAY(Document *) Documents;

// These give NULL if there is none.
Document *documents_find(const Documents *documents, const char *uri);
Document *documents_find_path(const Documents *documents, const char *path);

// `path` is where it is saved. Takes a TextDocumentItem, which must have a URI.
Document *documents_open(Documents *documents, const json_t *item, const char *path);

// Takes a TextDocumentContentChangeEvent. False, and no change, if it is malformed or too large.
bool document_change(Document *document, const json_t *change);
void documents_close(Documents *documents, Document *document);

#endif

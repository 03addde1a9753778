// All the places that must be spelt alike. A name in a macro may mean one thing in one call and
// another in the next, and a file may be part of several programs, so this follows both until it
// finds no more.
#ifndef ADDER_EDITOR_LSP_NAMESAKES_H
#define ADDER_EDITOR_LSP_NAMESAKES_H

#include "editor/lsp/request.h"

typedef struct Namesake {
    const char *path; // absolute; NULL in the library or in computed text
    size_t offset;
    Analysis *program;
    const Occurrence *occurrence;
} Namesake;

typedef ARRAY(Namesake) Namesakes;

// Starts from the name at `offset` in `path`. The result is in order of path and offset, and has a
// place once for each program and meaning. The programs must be up to date.
void namesakes_find(const Analyses *programs, Text name, const char *path, size_t offset,
                    Namesakes *found);

// Whether it is at another place than the one before it.
bool namesake_is_new_place(const Namesakes *list, size_t index);

// The request's program and the project's other targets, in all their variants if asked, up to
// date. False, with the request's error set, if that was interrupted.
bool request_programs(Request *request, bool all_variants, Analyses *programs);

#endif

// Which program each open file is part of: a target in the nearest adder.yaml, or else whatever the
// includes around it suggest.
#ifndef ADDER_EDITOR_LSP_WORKSPACE_H
#define ADDER_EDITOR_LSP_WORKSPACE_H

#include "editor/lsp/analysis.h"
#include "project/build/project.h"

typedef ARRAY(Analysis *) Analyses;

void analyses_free(Analyses *list);

typedef struct KnownProject {
    Arena arena;
    const char *folder; // with a final '/'
    const char *path;   // of its adder.yaml
    HostStatus status;
    bool is_current;
    Project *working;  // the last version without errors, or NULL
    Project *broken;   // the present version, if it has errors
    Analyses programs; // each target in each variant, the chosen ones first; then see test_code.h
    size_t chosen;     // how many those are
} KnownProject;

// Set `surroundings`, and leave the rest zero.
typedef struct Workspace {
    Surroundings surroundings;
    Arena arena;
    StringList folders;       // those that the editor has open, with a final '/'
    StringList spelt_folders; // the same, before symbolic links were followed
    Buffer target;            // the user's choices; either may be empty
    Buffer variant;

    ARRAY(KnownProject *) projects;
    Analyses guesses;
    Analyses active; // those that open files are part of
    bool is_current;
} Workspace;

// Does nothing if `uri` is NULL or names no folder on disc.
void workspace_add_folder(Workspace *workspace, const char *uri);

// The name that the editor has, or would have, for a file.
const char *workspace_uri(const Workspace *workspace, Arena *arena, const char *path);

// Tell it of each document that is opened, edited or about to be closed.
void workspace_note_edit(Workspace *workspace, const char *path);

// Includes may have been added or removed, so programs that have errors are guessed at afresh.
void workspace_forget_guesses(Workspace *workspace);
void workspace_choose(Workspace *workspace, Text target, Text variant);
void workspace_check_files(Workspace *workspace);

// Gives each open document a program, and brings those up to date. False if that was interrupted.
bool workspace_update(Workspace *workspace);

// Adds the targets of the projects in the editor's folders to those that are active, until the next
// update.
void workspace_activate_folders(Workspace *workspace);

// The project in whose folder the file is, or NULL.
KnownProject *workspace_project_of(Workspace *workspace, const char *path);
void workspace_free(Workspace *workspace);

#endif

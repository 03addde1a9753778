// The records of a project's last builds, kept in .adder/ under its folder.
#ifndef ADDER_PROJECT_BUILD_STATE_H
#define ADDER_PROJECT_BUILD_STATE_H

#include "base/name_table.h"
#include "project/build/record.h"

// Set for a step's program, to the folder of the project that runs it.
#define STEP_VARIABLE "ADDER_PROJECT"

// All zeros is an empty state.
typedef struct BuildState {
    const Host *host;
    Arena arena;
    ARRAY(Record *) records;
    NameTable by_label;
    bool damaged;    // it was there but could not be used
    bool dirty;      // it differs from what is stored
    bool unwritable; // and that has been said
    HostLock lock;
} BuildState;

// Waits for any other build of the project, then loads the state. False, after printing why, if
// this process is a step of that build.
bool state_open(BuildState *state, const Host *project_host);

// Makes .adder/, if it is not there, with a file that keeps it out of git.
bool state_make_folder(BuildState *state);

// Stores it if it is dirty. A failure is only a warning: the next build does more work.
void state_save(BuildState *state);

// Saves, unlocks and frees.
void state_close(BuildState *state);

// Removes .adder/.
void state_erase(BuildState *state);

// Copies the record's fields over any with its label. Its lists must be in state->arena.
Record *state_put(BuildState *state, const Record *record);

// These touch no file. Decoding gives false, and an empty state, for damage or another version.
void state_encode(const BuildState *state, Buffer *out);
bool state_decode(BuildState *state, Bytes stored);
void state_free(BuildState *state);

#endif

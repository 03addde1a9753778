// The host's files as a FileSystem, with a record of every path that was asked for.
#ifndef ADDER_PROJECT_JOB_INPUTS_H
#define ADDER_PROJECT_JOB_INPUTS_H

#include "base/hash.h"
#include "base/host.h"

typedef struct Input {
    const char *path;
    FileStatus status;
    HostFile file;       // if it was read
    const char *failure; // if it was not
    bool replaceable;    // an output may take its place, as when a disc image is updated
} Input;

// A search for a path in any letter case.
typedef struct CaseSearch {
    const char *asked;
    const char *found; // may be NULL
} CaseSearch;

typedef struct Inputs {
    const Host *host;
    FileSystem files; // each path is read once, so a run sees one version of it
    Arena arena;
    HashTable by_path;
    ARRAY(Input *) list; // in order of first use, missing files included
    ARRAY(CaseSearch) searches;
    HostLock lock;
} Inputs;

// `inputs` must not move afterwards.
void inputs_init(Inputs *inputs, const Host *host);
Input *inputs_get(Inputs *inputs, const char *path);

// Before reading a file that will be replaced by a changed copy: waits for any other run that is
// doing the same to it, and keeps others waiting until inputs_free. For one file at most.
void inputs_lock(Inputs *inputs, const char *path);

// The problem reads "cannot read 'PATH': why".
bool inputs_read(Inputs *inputs, const char *path, Bytes *contents, Problem *problem);
void inputs_free(Inputs *inputs);

// The path that exists and differs from `path` at most in letter case, or NULL.
const char *find_in_any_case(const Host *host, Arena *arena, const char *path);

#endif

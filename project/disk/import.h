// The host's files and folders, on their way to a volume.
#ifndef ADDER_PROJECT_DISK_IMPORT_H
#define ADDER_PROJECT_DISK_IMPORT_H

#include "disk/inf.h"
#include "project/job/commit.h"

typedef struct HostEntry {
    const char *path;
    Inf inf; // with the contents, and a name that includes its directories
} HostEntry;

// Host files on their way to a volume. All zeros, with `inputs` set, is an empty one.
typedef struct Import {
    Inputs *inputs; // owns the names and the contents
    ARRAY(HostEntry) entries;
    VolumeSide sides[2]; // from the sides' own sidecars; the title is NULL if there was none
    HashTable seen;      // paths
} Import;

// The path of the file's .inf, or NULL if it has none.
const char *import_sidecar_of(Import *import, const char *path);

// Takes a file, or all that is in a folder. A file with no sidecar keeps its host name.
bool import_add(Import *import, const char *path, Problem *problem);

// Puts the files of a tape back in the order that their sidecars record.
void import_restore_order(Import *import);
void import_free(Import *import);

#endif

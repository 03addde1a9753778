// Volumes to and from the host's folders.
#ifndef ADDER_CLI_DISK_FOLDER_H
#define ADDER_CLI_DISK_FOLDER_H

#include "disk/inf.h"
#include "project/job/outputs.h"

// Adds the chosen files (NULL for all) and their sidecars to `outputs`, and the paths of the
// directories to `folders`, which may be NULL. Fails if a symbolic link would lead one elsewhere.
bool folder_export(Volume *volume, const bool *chosen, const char *folder, Outputs *outputs,
                   StringList *folders, Problem *problem);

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

// Takes a file, or all that is in a folder. A file with no sidecar keeps its host name.
bool folder_import(Import *import, const char *path, Problem *problem);

// Puts the files of a tape back in the order that their sidecars record.
void folder_restore_order(Import *import);
void folder_import_free(Import *import);

#endif

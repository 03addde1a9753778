// A volume laid out as host files with .inf sidecars.
#ifndef ADDER_DISK_EXPORT_H
#define ADDER_DISK_EXPORT_H

#include "disk/volume.h"

typedef struct Exported {
    const char *path; // relative, and made only of names that every host can keep apart
    Bytes contents;
    bool is_folder;
} Exported;

typedef ARRAY(Exported) ExportList;

// Lists the chosen files, or with NULL all of them and the sides' settings. A file's path does
// not depend on what else is chosen. The list borrows from the volume.
void export_volume(Volume *volume, const bool *chosen, ExportList *list);

#endif

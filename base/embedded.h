// Files built into the program by cmake/Embed.cmake.
#ifndef ADDER_BASE_EMBEDDED_H
#define ADDER_BASE_EMBEDDED_H

#include "base/text.h"

// A table of these is in order of path, and ends with a NULL path.
typedef struct EmbeddedFile {
    const char *path;
    Bytes contents;
} EmbeddedFile;

static inline const EmbeddedFile *embedded_find(const EmbeddedFile *table, const char *path) {
    while (table->path && strcmp(table->path, path) != 0) {
        table++;
    }
    return table->path ? table : NULL;
}

#endif

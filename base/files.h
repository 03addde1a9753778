// How everything below cli/ reads files. Tests and editors supply their own.
#ifndef ADDER_BASE_FILES_H
#define ADDER_BASE_FILES_H

#include "base/problem.h"
#include "base/text.h"

typedef enum FileStatus {
    FILE_READ,
    FILE_MISSING,
    FILE_UNREADABLE, // it is there, and the problem says why it cannot be used
} FileStatus;

typedef struct FileSystem {
    void *context;
    // The contents stay valid for as long as the file system does.
    FileStatus (*read)(void *context, const char *path, Bytes *contents, Problem *problem);
    // The path that exists and differs from `path` only in letter case, or NULL. May be NULL.
    const char *(*match_case)(void *context, const char *path);
} FileSystem;

#endif

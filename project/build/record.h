// What one build of a target read and wrote, and whether those files still hold the same.
#ifndef ADDER_PROJECT_BUILD_RECORD_H
#define ADDER_PROJECT_BUILD_RECORD_H

#include "base/host.h"

// Any other digest is a hash of a file's bytes, or of the names in a folder.
enum {
    DIGEST_MISSING,
    DIGEST_STREAM,  // a pipe or a device, which may give anything next time
    DIGEST_UNKNOWN, // matches nothing
};

// In place of FileRecord.original, marks a search for `path` in any letter case. The digest is then
// of the path that it found.
enum { ORIGINAL_OF_SEARCH = DIGEST_UNKNOWN };

typedef struct FileRecord {
    const char *path;
    uint64_t digest;
    // A hash of the file's size, number and times. While it holds, the file need not be read.
    // 0 if the file was so new that another edit could have left the times as they were.
    uint64_t stamp;
    uint64_t original; // of a file that a step edits: its digest before that; otherwise 0
    uint64_t size;
    int64_t space_left; // these two are as in Output
    int64_t low_space_left;
} FileRecord;

typedef enum BuildOutcome {
    OUTCOME_BUILT,
    OUTCOME_FAILED,
} BuildOutcome;

typedef struct FileRecords {
    FileRecord *items;
    size_t count;
} FileRecords;

typedef struct Record {
    const char *label;
    BuildOutcome outcome;
    uint64_t signature; // Target.signature
    uint64_t tool;      // adder itself, and the environment that it heeds
    FileRecords inputs;
    FileRecords outputs;
} Record;

// The file as it is now. The path is borrowed.
FileRecord file_record_of(const Host *host, const char *path);

// A file whose `contents` were read or written at some time since `since` (host_wall_time).
FileRecord file_record_of_contents(const Host *host, const char *path, Bytes contents,
                                   int64_t since);

// A search that found that path, or with NULL nothing.
FileRecord file_record_of_search(const char *asked, const char *found);

// Whether the file still holds what was recorded. If so, may improve the stamp, and then sets
// *restamped.
bool file_record_holds(const Host *host, FileRecord *file, bool *restamped);

// NULL if the path is not among them.
FileRecord *file_records_find(FileRecords files, const char *path);

void record_encode(const Record *record, Buffer *out);

// Takes one record off the front of `rest`. NULL if it is damaged.
Record *record_decode(Arena *arena, Bytes *rest);

#endif

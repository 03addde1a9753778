// Finds the files that a program names: on the host, along the include path, or in the library.
#ifndef ADDER_MACROS_LOADER_H
#define ADDER_MACROS_LOADER_H

#include "base/files.h"
#include "base/source.h"

typedef struct Loader {
    const FileSystem *files;
    StringList include_paths;
    const char *library_extension; // tried when "adder/NAME" has none
    Arena *arena;
    SourceMap *sources;
} Loader;

typedef enum SearchOrder {
    SEARCH_WORKING_FOLDER_FIRST, // as BeebAsm does; then beside the file that asks
    SEARCH_BESIDE_FIRST,
} SearchOrder;

typedef struct LoadedFile {
    const char *path; // as found
    Bytes contents;
    bool in_library;
    const char *warning; // if only another spelling of the path exists
} LoadedFile;

// `beside` is the path of the file that asks.
bool loader_find(const Loader *loader, const char *path, const char *beside, SearchOrder order,
                 LoadedFile *file, Problem *problem);

// Reads exactly this path, as for a source named on the command line.
bool loader_read(const Loader *loader, const char *path, LoadedFile *file, Problem *problem);

// Decodes the file as text and gives it positions. NULL, with a problem, past the limit.
SourceFile *loader_add_source(const Loader *loader, const LoadedFile *file, Span origin,
                              Problem *problem);

bool loader_is_library_path(const char *path);

#endif

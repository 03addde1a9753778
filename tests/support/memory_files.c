#include "tests/support/memory_files.h"

static FileStatus read_file(void *context, const char *path, Bytes *contents, Problem *problem) {
    const EmbeddedFile *file = embedded_find(context, path);
    if (!file) {
        problem_set(problem, "no such file or directory");
        return FILE_MISSING;
    }
    *contents = file->contents;
    return FILE_READ;
}

FileSystem memory_files(const EmbeddedFile *table) {
    return (FileSystem){.context = (void *)table, .read = read_file};
}

#include "macros/loader.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "macros/library.h"

static const char LIBRARY_FOLDER[] = "<adder>/";

bool loader_is_library_path(const char *path) {
    return text_starts_with(text_of(path), LIBRARY_FOLDER);
}

static FileStatus read_path(const Loader *loader, const char *path, LoadedFile *file,
                            Problem *problem) {
    FileStatus status = loader->files->read(loader->files->context, path, &file->contents, problem);
    file->path = path;
    if (status != FILE_READ) {
        problem_set(problem, "cannot read '%s': %s", path, problem->text);
    }
    return status;
}

bool loader_read(const Loader *loader, const char *path, LoadedFile *file, Problem *problem) {
    *file = (LoadedFile){0};
    return read_path(loader, path, file, problem) == FILE_READ;
}

static bool find_in_library(const Loader *loader, const char *path, LoadedFile *file,
                            Problem *problem) {
    const char *name = path + strlen(LIBRARY_PREFIX);
    if (!strchr(name, '.')) {
        name = arena_format(loader->arena, "%s%s", name, loader->library_extension);
    }
    const EmbeddedFile *found = embedded_find(LIBRARY_FILES, name);
    if (found) {
        *file = (LoadedFile){path_join(loader->arena, text_of(LIBRARY_FOLDER), name),
                             found->contents, true, NULL};
        return true;
    }
    Suggestion suggestion = suggestion_for(text_of(name));
    for (found = LIBRARY_FILES; found->path; found++) {
        suggestion_consider(&suggestion, text_of(found->path));
    }
    if (suggestion.best.chars) {
        problem_set(problem, "the library has no '%s'; did you mean '%s%s'?", path, LIBRARY_PREFIX,
                    suggestion.best.chars);
        problem_correct(problem, text_of(path + strlen(LIBRARY_PREFIX)), suggestion.best);
        return false;
    }
    return FAIL(problem, "the library has no '%s'", path);
}

// The folders to try are numbered: two fixed ones, then the include path.
static Text search_folder(const Loader *loader, const char *beside, SearchOrder order,
                          size_t index) {
    if (index >= 2) {
        return text_of(loader->include_paths.items[index - 2]);
    }
    bool working = index == 0 && order == SEARCH_WORKING_FOLDER_FIRST;
    return working || loader_is_library_path(beside) ? text_of("") : path_folder(beside);
}

// Projects written on Windows spell paths with backslashes, and in any letter case.
static const char *respell(const Loader *loader, Text folder, const char *path) {
    char *slashed = arena_string(loader->arena, text_of(path));
    for (char *at = strchr(slashed, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    const char *joined = path_join(loader->arena, folder, slashed);
    const FileSystem *files = loader->files;
    const char *matched = files->match_case ? files->match_case(files->context, joined) : NULL;
    return matched ? matched : joined;
}

static FileStatus search(const Loader *loader, const char *path, const char *beside,
                         SearchOrder order, bool loosely, LoadedFile *file, Problem *problem) {
    FileStatus status = FILE_MISSING;
    for (size_t i = 0; i < loader->include_paths.count + 2 && status == FILE_MISSING; i++) {
        Text folder = search_folder(loader, beside, order, i);
        const char *candidate =
            loosely ? respell(loader, folder, path) : path_join(loader->arena, folder, path);
        status = read_path(loader, candidate, file, problem);
    }
    return status;
}

bool loader_find(const Loader *loader, const char *path, const char *beside, SearchOrder order,
                 LoadedFile *file, Problem *problem) {
    *file = (LoadedFile){0};
    if (path[0] == '\0') {
        return FAIL(problem, "the file name is empty");
    }
    FileStatus status = search(loader, path, beside, order, false, file, problem);
    // A program called "adder" in the working folder makes that path missing, not unreadable.
    if (status == FILE_MISSING && text_starts_with(text_of(path), LIBRARY_PREFIX)) {
        return find_in_library(loader, path, file, problem);
    }
    if (status == FILE_MISSING) {
        status = search(loader, path, beside, order, true, file, problem);
        file->warning =
            arena_format(loader->arena, "there is no '%s'; using '%s'", path, file->path);
    }
    if (status == FILE_MISSING) {
        Text folder = search_folder(loader, beside, SEARCH_BESIDE_FIRST, 1);
        bool elsewhere =
            folder.length > 0 && order == SEARCH_BESIDE_FIRST && !path_is_absolute(path);
        return FAIL(problem, "cannot find '%s'%s%.*s", path, elsewhere ? " in " : "",
                    elsewhere ? (int)folder.length : 0, folder.chars);
    }
    return status == FILE_READ;
}

SourceFile *loader_add_source(const Loader *loader, const LoadedFile *file, Span origin,
                              Problem *problem) {
    Text text = unicode_decode(loader->arena, file->contents);
    SourceFile *source = source_add(loader->sources, file->path, text, origin);
    if (!source) {
        problem_set(problem, "the program passes the source size limit of %d MB",
                    LIMIT_SOURCE_BYTES >> 20);
    }
    return source;
}

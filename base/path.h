// File paths as text. Nothing here looks at a disc.
#ifndef ADDER_BASE_PATH_H
#define ADDER_BASE_PATH_H

#include "base/arena.h"

// "a/b.png" gives "a/"; a bare name gives "".
Text path_folder(const char *path);

// "a/b.png" gives "b.png".
const char *path_name(const char *path);

// "a/b.png" gives "b".
Text path_stem(const char *path);

// `extension` includes the dot. Letter case is ignored.
static inline bool path_has_extension(const char *path, const char *extension) {
    return text_ends_with_nocase(text_of(path), extension);
}

// `path` as seen from `folder`, which may be empty. An absolute path stays as it is.
const char *path_join(Arena *arena, Text folder, const char *path);

#endif

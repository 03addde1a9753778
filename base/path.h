// File paths as text. Nothing here looks at a disc.
#ifndef ADDER_BASE_PATH_H
#define ADDER_BASE_PATH_H

#include "base/arena.h"

// The build gives PATH_SEPARATORS: "/", and where paths may have drive letters, a backslash too.
// It has no more than those two, so its first and its last are all.
static inline bool path_is_separator(char c) {
    return c == PATH_SEPARATORS[0] || c == PATH_SEPARATORS[sizeof PATH_SEPARATORS - 2];
}

// Those systems also take two paths that differ only in letter case for one.
#define PATHS_IGNORE_CASE path_is_separator('\\')

static inline bool path_equal(const char *a, const char *b) {
    return PATHS_IGNORE_CASE ? text_equal_nocase(text_of(a), text_of(b)) : strcmp(a, b) == 0;
}

// The length of a leading "/", "C:/", "C:" or "//server/share/". 0 for a relative path.
size_t path_root_length(const char *path);

static inline bool path_is_absolute(const char *path) {
    return path_root_length(path) > 0;
}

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

// "a/b.png" gives ".png", and "a/b" gives "".
Text path_extension(const char *path);

// `extensions` has spaces between.
bool path_has_extension_among(const char *path, const char *extensions);

// `path` as seen from `folder`, which may be empty. An absolute path stays as it is.
const char *path_join(Arena *arena, Text folder, const char *path);

// The same path with no "." or "x/.." in it. That may leave it empty.
const char *path_tidy(Arena *arena, const char *path);

#endif

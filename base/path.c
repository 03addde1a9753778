#include "base/path.h"

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Text path_folder(const char *path) {
    return (Text){path, (size_t)(path_name(path) - path)};
}

Text path_stem(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? (Text){name, (size_t)(dot - name)} : text_of(name);
}

const char *path_join(Arena *arena, Text folder, const char *path) {
    if (folder.length == 0 || path[0] == '/') {
        return arena_string(arena, text_of(path));
    }
    while (path[0] == '.' && path[1] == '/') {
        path += 2;
    }
    const char *separator = folder.chars[folder.length - 1] == '/' ? "" : "/";
    return arena_format(arena, "%.*s%s%s", TEXT_ARGS(folder), separator, path);
}

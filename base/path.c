#include "base/path.h"

size_t path_root_length(const char *path) {
    bool has_drives = path_is_separator('\\');
    if (has_drives && ascii_is_letter(path[0]) && path[1] == ':') {
        return 2 + path_is_separator(path[2]);
    }
    if (!has_drives || !path_is_separator(path[0]) || !path_is_separator(path[1])) {
        return path_is_separator(path[0]);
    }
    size_t length = 2;
    for (int parts = 0; parts < 2; parts++) {
        length += strcspn(path + length, PATH_SEPARATORS);
        length += path[length] != '\0';
    }
    return length;
}

const char *path_name(const char *path) {
    const char *name = path + path_root_length(path);
    for (const char *at = name; *at; at++) {
        name = path_is_separator(*at) ? at + 1 : name;
    }
    return name;
}

Text path_folder(const char *path) {
    return (Text){path, (size_t)(path_name(path) - path)};
}

Text path_stem(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? (Text){name, (size_t)(dot - name)} : text_of(name);
}

Text path_extension(const char *path) {
    return text_from(text_of(path_name(path)), path_stem(path).length);
}

bool path_has_extension_among(const char *path, const char *extensions) {
    Text extension = path_extension(path);
    for (Text rest = text_of(extensions), each; text_next_word(&rest, &each);) {
        if (text_equal_nocase(extension, each)) {
            return true;
        }
    }
    return false;
}

const char *path_join(Arena *arena, Text folder, const char *path) {
    if (folder.length == 0 || path_is_absolute(path)) {
        return arena_string(arena, text_of(path));
    }
    while (path[0] == '.' && path_is_separator(path[1]) && !path_is_separator(path[2])) {
        path += 2;
    }
    const char *separator = path_is_separator(folder.chars[folder.length - 1]) ? "" : "/";
    return arena_format(arena, "%.*s%s%s", TEXT_ARGS(folder), separator, path);
}

const char *path_tidy(Arena *arena, const char *path) {
    char *tidy = arena_alloc(arena, strlen(path) + 2);
    size_t length = path_root_length(path);
    memcpy(tidy, path, length);
    path += length;
    size_t fixed = length; // the root, and leading ".." parts, cannot be taken back
    while (*path) {
        Text part = {path, strcspn(path, PATH_SEPARATORS)};
        size_t whole = part.length + (path[part.length] != '\0');
        if (text_is(part, "..") && length > fixed) {
            do {
                length--;
            } while (length > fixed && tidy[length - 1] != '/');
        } else if (part.length > 0 && !text_is(part, ".")) {
            memcpy(tidy + length, path, part.length);
            tidy[length + part.length] = '/';
            length += whole;
            fixed = text_is(part, "..") ? length : fixed;
        }
        path += whole;
    }
    tidy[length] = '\0';
    return tidy;
}

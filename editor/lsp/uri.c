#include "editor/lsp/uri.h"

#include "base/buffer.h"
#include "base/path.h"

static const char SCHEME[] = "file:";

const char *uri_to_path(Arena *arena, const char *uri) {
    if (!text_starts_with(text_of(uri), SCHEME)) {
        return NULL;
    }
    const char *at = uri + strlen(SCHEME);
    if (text_starts_with(text_of(at), "///") || text_starts_with(text_of(at), "//localhost/")) {
        at = strchr(at + 2, '/');
    }
    Buffer decoded = {0};
    for (; *at; at++) {
        int high = at[0] == '%' ? ascii_hex_value(at[1]) : -1;
        int low = high >= 0 ? ascii_hex_value(at[2]) : -1;
        buffer_byte(&decoded, low >= 0 ? (unsigned)(high << 4 | low) : (uint8_t)*at);
        at += low >= 0 ? 2 : 0;
    }
    char *path = (char *)buffer_keep(&decoded, arena).chars;
    // A drive comes as /c:/, in either letter case.
    if (path[0] == '/' && path[1] != '/' && path_is_absolute(path + 1)) {
        path++;
        path[0] = ascii_upper(path[0]);
    }
    return path_is_absolute(path) ? path_tidy(arena, path) : NULL;
}

const char *uri_of_path(Arena *arena, const char *path) {
    Buffer uri = {0};
    buffer_format(&uri, "%s%s", SCHEME, path[0] != '/' ? "///" : path[1] == '/' ? "" : "//");
    for (; *path; path++) {
        if (ascii_is_letter(*path) || ascii_is_digit(*path) || strchr("/-._~:", *path)) {
            buffer_byte(&uri, (uint8_t)*path);
        } else {
            buffer_byte(&uri, '%');
            buffer_hex(&uri, (uint8_t)*path, 2);
        }
    }
    return buffer_keep(&uri, arena).chars;
}

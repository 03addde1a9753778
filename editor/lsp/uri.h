// The names that an editor gives files.
#ifndef ADDER_EDITOR_LSP_URI_H
#define ADDER_EDITOR_LSP_URI_H

#include "base/arena.h"

// The files of the library are inside adder, and have URIs of this form.
#define LIBRARY_URI "adder-library:/"

// The tidy absolute path that a file: URI names, or NULL if it is another kind.
const char *uri_to_path(Arena *arena, const char *uri);
const char *uri_of_path(Arena *arena, const char *path);

#endif

#include "base/arena.h"

#include <stdio.h>

enum { SMALLEST_CHUNK = 16 * 1024, LARGEST_CHUNK = 128 * 1024 };

typedef struct ArenaChunk {
    struct ArenaChunk *next;
    double storage[];
} ArenaChunk;

static char *add_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = memory_resize(NULL, sizeof *chunk + size);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->reserved += size;
    return (char *)chunk->storage;
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t size) {
    size_t chunk_size = arena->reserved < SMALLEST_CHUNK  ? SMALLEST_CHUNK
                        : arena->reserved > LARGEST_CHUNK ? LARGEST_CHUNK
                                                          : arena->reserved;
    // A big block gets a chunk to itself, so that the rest of the current one is not wasted.
    if (size > chunk_size / 4) {
        return add_chunk(arena, size);
    }
    char *block = add_chunk(arena, chunk_size);
    arena->next = block + size;
    arena->room = chunk_size - size;
    return block;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(Arena *arena, Text text) {
    char *string = arena_alloc(arena, text.length + 1);
    if (text.length > 0) {
        memcpy(string, text.chars, text.length);
    }
    string[text.length] = '\0';
    return string;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = (size_t)(length < 0 ? 0 : length) + 1;
    char *string = arena_zeroed(arena, size);
    (void)vsnprintf(string, size, format, arguments);
    return string;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *next = arena->chunks->next;
        free(arena->chunks);
        arena->chunks = next;
    }
    *arena = (Arena){0};
}

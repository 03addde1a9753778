// Memory that is handed out piece by piece and released all at once.
#ifndef ADDER_BASE_ARENA_H
#define ADDER_BASE_ARENA_H

#include <stdarg.h>

#include "base/memory.h"
#include "base/text.h"

// All zeros is an empty arena.
typedef struct Arena {
    struct ArenaChunk *chunks;
    char *next;
    size_t room;
    size_t reserved; // bytes taken from the heap, for enforcing limits
} Arena;

enum { ARENA_ALIGNMENT = 8 };

void *arena_alloc_in_new_chunk(Arena *arena, size_t size);

// Uninitialised, and never NULL.
static inline void *arena_alloc(Arena *arena, size_t size) {
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (size >= arena->room) {
        return arena_alloc_in_new_chunk(arena, size);
    }
    void *block = arena->next;
    arena->next += size;
    arena->room -= size;
    return block;
}

static inline void *arena_zeroed(Arena *arena, size_t size) {
    return memset(arena_alloc(arena, size), 0, size);
}

#define ARENA_NEW(arena, Type) ((Type *)arena_zeroed(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_zeroed(arena, sizeof(Type) * (count)))

void *arena_copy(Arena *arena, const void *data, size_t size);

// These return NUL-terminated strings.
char *arena_string(Arena *arena, Text text);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(Arena *arena, const char *format, va_list arguments);

// Leaves the arena empty and ready for more use.
void arena_free(Arena *arena);

#endif

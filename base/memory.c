#include "base/memory.h"

enum { FIRST_CAPACITY = 16 };

void *memory_zeroed(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size ? size : 1);
    if (!block) {
        abort();
    }
    return block;
}

void *memory_resize(void *block, size_t size) {
    void *resized = realloc(block, size ? size : 1);
    if (!resized) {
        abort();
    }
    return resized;
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t grown = *capacity ? *capacity * 2 : FIRST_CAPACITY;
    *capacity = grown < needed ? needed : grown;
    return memory_resize(items, *capacity * item_size);
}

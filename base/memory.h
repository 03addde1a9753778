// Heap allocation that cannot return NULL, and growable arrays on top of it.
#ifndef ADDER_BASE_MEMORY_H
#define ADDER_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__GNUC__) && !defined(__clang__)
// Plain "printf" would mean the dialect of the system's own library, which may lack %zu.
#define PRINTF_LIKE(format_index) \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

// The limits in limits.h bound every allocation, so exhaustion aborts. Release with free().
void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *block, size_t size);

// Returns `items`, moved if need be, with room for at least `needed` of them.
void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

// A growable array; all zeros is an empty one.
#define ARRAY(Type)      \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

#define ARRAY_RESERVE(array, needed)                                                      \
    ((needed) > (array).capacity || !(array).items                                        \
         ? (void)((array).items = memory_grow((array).items, &(array).capacity, (needed), \
                                              sizeof *(array).items))                     \
         : (void)0)

// The value is variadic so that it may be a compound literal. It must not read the array.
#define ARRAY_PUSH(array, ...)                      \
    do {                                            \
        ARRAY_RESERVE(array, (array).count + 1);    \
        (array).items[(array).count] = __VA_ARGS__; \
        (array).count++;                            \
    } while (0)

#define ARRAY_LAST(array) ((array).items[(array).count - 1])

#define ARRAY_FREE(array) \
    (free((void *)(array).items), (array).items = NULL, (array).count = (array).capacity = 0)

typedef ARRAY(const char *) StringList;

#endif

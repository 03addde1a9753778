// Hashing, and a table from hashes to positions in an array that the caller keeps.
#ifndef ADDER_BASE_HASH_H
#define ADDER_BASE_HASH_H

#include "base/text.h"

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return (hash ^ (hash >> 32)) + 0x632BE59BD9B4E019U;
}

// Fast, and not proof against a deliberate collision. Depends on the host's byte order.
uint64_t hash_bytes(uint64_t seed, const void *data, size_t length);

// Maps a hash to every item added under it. All zeros is an empty table.
typedef struct HashTable {
    struct HashSlot {
        uint64_t hash;
        void *item; // NULL marks a free slot
    } * slots;
    size_t count;
    size_t capacity;
} HashTable;

void hash_table_add(HashTable *table, uint64_t hash, void *item);

// Steps through the items under `hash`, then gives NULL. Start with *cursor = 0.
void *hash_table_next(const HashTable *table, uint64_t hash, size_t *cursor);
void hash_table_free(HashTable *table);

#endif

#include "base/hash.h"

#include "base/memory.h"

enum { FIRST_CAPACITY = 64 };

uint64_t hash_bytes(uint64_t seed, const void *data, size_t length) {
    const uint8_t *bytes = data;
    uint64_t hash = hash_mix(seed, length);
    uint64_t word = 0;
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_mix(hash, word);
    }
    word = 0;
    for (size_t i = 0; i < length; i++) {
        word = word << 8 | bytes[i];
    }
    return hash_mix(hash, word);
}

// The low bits of a hash are not enough: those of small whole numbers, as doubles, are all alike.
static size_t first_slot(const HashTable *table, uint64_t hash) {
    return (size_t)((hash * 0x9E3779B97F4A7C15U >> 32) * table->capacity >> 32);
}

static void place(HashTable *table, uint64_t hash, void *item) {
    size_t slot = first_slot(table, hash);
    while (table->slots[slot].item) {
        slot = (slot + 1) & (table->capacity - 1);
    }
    table->slots[slot] = (struct HashSlot){hash, item};
    table->count++;
}

void hash_table_add(HashTable *table, uint64_t hash, void *item) {
    if (table->count * 2 >= table->capacity) {
        HashTable old = *table;
        table->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
        table->slots = memory_zeroed(table->capacity, sizeof *table->slots);
        table->count = 0;
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.slots[i].item) {
                place(table, old.slots[i].hash, old.slots[i].item);
            }
        }
        free(old.slots);
    }
    place(table, hash, item);
}

void *hash_table_next(const HashTable *table, uint64_t hash, size_t *cursor) {
    size_t first = first_slot(table, hash);
    while (*cursor < table->capacity) {
        const struct HashSlot *slot = &table->slots[(first + (*cursor)++) & (table->capacity - 1)];
        if (!slot->item || slot->hash == hash) {
            return slot->item;
        }
    }
    return NULL;
}

void hash_table_free(HashTable *table) {
    free(table->slots);
    *table = (HashTable){0};
}

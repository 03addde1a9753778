#include "base/name_table.h"

typedef struct Entry {
    const char *name;
    void *item;
} Entry;

static uint64_t hash_of(const NameTable *table, const char *name) {
    if (!table->ignores_case) {
        return hash_bytes(0, name, strlen(name));
    }
    uint64_t hash = 0;
    for (; *name; name++) {
        hash = hash_mix(hash, (uint8_t)ascii_lower(*name));
    }
    return hash;
}

static Entry *find(const NameTable *table, const char *name, uint64_t hash) {
    size_t cursor = 0;
    Entry *entry = hash_table_next(&table->entries, hash, &cursor);
    while (entry && !(table->ignores_case ? text_equal_nocase : text_equal)(text_of(entry->name),
                                                                            text_of(name))) {
        entry = hash_table_next(&table->entries, hash, &cursor);
    }
    return entry;
}

void *name_table_get(const NameTable *table, const char *name) {
    const Entry *entry = find(table, name, hash_of(table, name));
    return entry ? entry->item : NULL;
}

void *name_table_set(NameTable *table, const char *name, const void *item) {
    uint64_t hash = hash_of(table, name);
    Entry *entry = find(table, name, hash);
    if (!entry) {
        entry = ARENA_NEW(&table->arena, Entry);
        hash_table_add(&table->entries, hash, entry);
    }
    void *earlier = entry->item;
    *entry = (Entry){name, (void *)item};
    return earlier;
}

void name_table_free(NameTable *table) {
    hash_table_free(&table->entries);
    arena_free(&table->arena);
}

// A table from strings to pointers.
#ifndef ADDER_BASE_NAME_TABLE_H
#define ADDER_BASE_NAME_TABLE_H

#include "base/arena.h"
#include "base/hash.h"
#include "base/path.h"

// All zeros is an empty table. It borrows the names.
typedef struct NameTable {
    Arena arena;
    HashTable entries;
    bool ignores_case;
} NameTable;

// An empty table whose names are paths.
#define PATH_TABLE ((NameTable){.ignores_case = PATHS_IGNORE_CASE})

// NULL if the name is not there.
void *name_table_get(const NameTable *table, const char *name);

// Gives the item that this one replaces, or NULL.
void *name_table_set(NameTable *table, const char *name, const void *item);
void name_table_free(NameTable *table);

#endif

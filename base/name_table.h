// A table from strings to pointers.
#ifndef ADDER_BASE_NAME_TABLE_H
#define ADDER_BASE_NAME_TABLE_H

#include "base/arena.h"
#include "base/hash.h"

// All zeros is an empty table. It borrows the names.
typedef struct NameTable {
    Arena arena;
    HashTable entries;
} NameTable;

// NULL if the name is not there.
void *name_table_get(const NameTable *table, const char *name);

// Gives the item that this one replaces, or NULL.
void *name_table_set(NameTable *table, const char *name, const void *item);
void name_table_free(NameTable *table);

#endif

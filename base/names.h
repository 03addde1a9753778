// Interned names: equal spellings share one Name, so comparing and looking up cost a pointer.
#ifndef ADDER_BASE_NAMES_H
#define ADDER_BASE_NAMES_H

#include "base/arena.h"
#include "base/hash.h"

typedef struct Name {
    Text text;                  // followed by a NUL
    struct Name *in_next_space; // NULL until names_in_next_space makes it

    // Slots for the layers above, so that none of them needs a table of its own.
    struct Binding *binding; // the engine's: the innermost binding in view
    struct Meaning *meaning; // Octo's parser's: what it has been defined as
    uint32_t sought;         // the engine's: when a look-up last depended on what lies below
    uint32_t parameter_of;   // BeebAsm's parser's: the last macro header to list it, from 1
    uint16_t outer_read;     // the engine's: where a function's last look-up of it may be kept
    uint8_t keyword;         // Octo's parser's: the keyword that it spells, from 1
    bool is_macro_name;      // BeebAsm's parser's: some MACRO statement has it
} Name;

// All zeros is an empty table.
typedef struct Names {
    Arena arena;
    HashTable table;
} Names;

Name *names_intern(Names *names, Text text);

// NULL if that spelling has not been interned.
Name *names_find(const Names *names, Text text);

// A name that no spelling finds. It borrows `text`.
Name *names_private(Names *names, Text text);

// The same spelling in another name space. BeebAsm's macros are one space on from its symbols;
// Octo's constants are one on from its labels, and its aliases two.
static inline Name *names_in_next_space(Names *names, Name *name) {
    if (!name->in_next_space) {
        name->in_next_space = names_private(names, name->text);
    }
    return name->in_next_space;
}

void names_free(Names *names);

#endif

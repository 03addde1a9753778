// Names that both Octo and c-octo read as names. adder allows more than either: a label may be
// called `inf` or `constructor`, or take a space from the name of an image.
#ifndef ADDER_OUTPUT_OCTO_NAMES_H
#define ADDER_OUTPUT_OCTO_NAMES_H

#include "base/arena.h"
#include "base/hash.h"

// All zeros is an empty set.
typedef struct OctoNames {
    Arena arena;
    HashTable taken;
    size_t renamed;
} OctoNames;

// Takes `name` if it is portable and still free. It must outlive the set.
bool octo_names_take(OctoNames *names, const char *name);

// Takes a free, portable name as like `wanted` as can be.
const char *octo_names_take_like(OctoNames *names, const char *wanted);
void octo_names_free(OctoNames *names);

#endif

// Joining values into one list. A function that builds a list by recursion adds a little to one end
// of it thousands of times, so a list that is joined again gets spare room at both ends, and the
// next join writes there instead of copying. No list changes: each sees only its own numbers.
#ifndef ADDER_BASE_DATA_JOIN_H
#define ADDER_BASE_DATA_JOIN_H

#include "base/value.h"

// How many numbers joining them would give, at most.
size_t data_join_size(const Value *values, size_t count);

// Labels and tile boundaries are kept. A string gives the codes of its characters.
Data *data_join(Arena *arena, const Value *values, size_t count);

// The same, but each value becomes one tile.
Data *data_join_as_tiles(Arena *arena, const Value *values, size_t count);

// The codes of a string's characters. A pound sign in source text is the BBC Micro's.
Data *data_of_string(Arena *arena, Value string);

#endif

// Which lines of source have run, over any number of programs, as an lcov tracefile.
#ifndef ADDER_MACHINE_COVERAGE_H
#define ADDER_MACHINE_COVERAGE_H

#include "machine/game.h"

// How often each placement of one program has run, in any number of games.
typedef struct PlacementCounts {
    const Game *game;
    uint64_t *counts;
} PlacementCounts;

// Counts what the game runs from now on. It must have a source. Release `counts` with free().
void coverage_count(PlacementCounts *counts, Game *game);

// All zeros is an empty one.
typedef struct Coverage {
    Arena arena;
    ARRAY(struct CoveredLine) lines;
    uint32_t program_count;
} Coverage;

// Gives the path to write for a source, in the arena, or NULL to leave it out.
typedef const char *CoveragePath(void *context, Arena *arena, const char *path);

void coverage_add(Coverage *coverage, const AddressIndex *index, const uint64_t *counts,
                  CoveragePath *path_of, void *context);
void coverage_write(Coverage *coverage, Buffer *out);
void coverage_free(Coverage *coverage);

#endif

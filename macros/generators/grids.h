// Cutting grids up, for the generators that do so on the way to something else.
#ifndef ADDER_MACROS_GENERATORS_GRIDS_H
#define ADDER_MACROS_GENERATORS_GRIDS_H

#include "macros/generators/marks.h"

typedef struct Tiling {
    const Data *grid;
    size_t width; // of a tile
    size_t height;
    size_t gap;
    bool by_columns;
    bool pads;     // the last tiles may reach past the grid
    size_t across; // these two are set by grids_measure
    size_t down;
} Tiling;

// Fails unless the tiles cover the grid exactly, or may be padded.
bool grids_measure(BoundCall *call, Tiling *tiling);

// Where the tile with that number lies.
TileFacts grids_locate(const Tiling *tiling, size_t number);

// Fills a tile of `sheet`, a rearrangement of the grid, from the cells at x, y onwards.
// The part that lies outside the grid is left as it is.
void grids_copy(Data *sheet, size_t tile, const Data *grid, size_t x, size_t y);

#endif

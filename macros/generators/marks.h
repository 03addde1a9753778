// Labels and tile boundaries, carried from a value to one that is made of it.
#ifndef ADDER_MACROS_GENERATORS_MARKS_H
#define ADDER_MACROS_GENERATORS_MARKS_H

#include "macros/generators/call.h"

// For a result in which every `from_size` items have become `to_size`. A label that would fall
// inside an item is an error; tile boundaries that would are forgotten.
void marks_rescale(BoundCall *call, Data *to, const Data *from, size_t to_size, size_t from_size);

// What a label's template may say about a tile.
typedef struct TileFacts {
    size_t number;
    size_t column;
    size_t row;
    size_t x;
    size_t y;
    const char *path; // NULL if it came from no file
} TileFacts;

// If the call has labels=, gives a tile of `sheet` the label that the template makes.
// Tiles must be labelled in order.
void marks_label_tile(BoundCall *call, Data *sheet, size_t tile, TileFacts facts);

#endif

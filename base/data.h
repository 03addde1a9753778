// Lists, grids and sheets: the numbers that generators make, and where each one came from.
#ifndef ADDER_BASE_DATA_H
#define ADDER_BASE_DATA_H

#include "base/arena.h"

typedef enum DataShape { DATA_LIST, DATA_GRID, DATA_SHEET } DataShape;

// A label that is defined when the item at `index` is emitted.
typedef struct DataLabel {
    const char *name;
    size_t index;
} DataLabel;

typedef struct Data {
    DataShape shape;
    size_t count;
    double *items; // a grid row by row; a sheet grid by grid
    size_t width;  // of a grid, or of each grid in a sheet
    size_t height;
    DataLabel *labels; // in order of index
    size_t label_count;
} Data;

// `count` zeros.
Data *data_new_list(Arena *arena, size_t count);
Data *data_of_bytes(Arena *arena, Bytes bytes);

// Where an item came from, such as "monsters.csv, line 3, column 2"; failing that, "item 7".
const char *data_describe_item(Arena *arena, const Data *data, size_t index);

#endif

// Lists, grids and sheets: the numbers that generators make, and where each one came from.
// A value never changes once made, and borrows from those that it was made of.
#ifndef ADDER_BASE_DATA_H
#define ADDER_BASE_DATA_H

#include "base/arena.h"

typedef enum DataShape { DATA_LIST, DATA_GRID, DATA_SHEET } DataShape;

// A label that is defined when the item at `index` is emitted.
typedef struct DataLabel {
    const char *name;
    size_t index;
} DataLabel;

typedef enum DataOriginKind {
    ORIGIN_NONE,
    ORIGIN_PIXELS,     // of the picture at `path`, which has the grid's shape
    ORIGIN_BYTES,      // of the file at `path`, from `offset` on
    ORIGIN_CELLS,      // of the map at `path`, which has the grid's shape
    ORIGIN_TEXT,       // at `places` in the file at `path`
    ORIGIN_OBJECTS,    // of the map at `path`: `places` hold an object's id and a field
    ORIGIN_CHARACTERS, // of a string: the items are their codes
    ORIGIN_JSON,       // of what `query` finds in the file at `path`
    ORIGIN_PARTS,      // other values, end to end, from `offset` on or rearranged by `from`
} DataOriginKind;

typedef struct DataPlace {
    uint32_t line;   // from 1
    uint32_t column; // from 1: a character, or a cell of a table
} DataPlace;

typedef struct DataPart {
    const struct Data *data; // NULL for a number or a string
    size_t count;
} DataPart;

// In DataOrigin.from: the item is padding.
#define DATA_NO_ITEM UINT32_MAX

// An item is traced back only when an error asks, so origins cost little until then.
typedef struct DataOrigin {
    DataOriginKind kind;
    const char *path;
    const char *query;
    size_t offset;
    DataPlace *places;
    const DataPart *parts;
    size_t part_count;
    uint32_t *from; // for each item, its index in the parts; NULL if they are in order
} DataOrigin;

typedef struct Data {
    DataShape shape;
    size_t count;
    double *items; // a grid row by row; a sheet grid by grid
    size_t width;  // of a grid, or of each grid in a sheet
    size_t height;
    DataLabel *labels; // in order of index
    size_t label_count;
    size_t *tile_starts; // in a list that was made from tiles: see data_tile_start
    size_t tile_count;
    size_t tile_shift; // to be added to each of those; it may wrap round
    DataOrigin origin;

    // Memory around the items and the tile starts that data_join.c may grow into; or NULL.
    struct DataRoom *item_room;
    struct DataRoom *tile_room;

    // For previews; the pointers may be NULL.
    bool is_teletext;
    const struct Palette *palette;
    const struct Bitmap *bitmap; // how a list of bytes holds pixels
    const struct Sound *sound;
} Data;

// These are full of zeros.
Data *data_new_list(Arena *arena, size_t count);
Data *data_new_grid(Arena *arena, size_t width, size_t height);
Data *data_new_sheet(Arena *arena, size_t width, size_t height, size_t tiles);

Data *data_of_bytes(Arena *arena, Bytes bytes);

// Records that the items of `data` stand for those of `parent`, index for index.
void data_derive(Arena *arena, Data *data, const Data *parent);

// A list of some of the parent's numbers, which it shares. It has no labels and no tiles.
Data *data_view(Arena *arena, const Data *parent, size_t start, size_t count);

// Records that `data` is a rearrangement of `parent`. Fill it with data_take; the rest is padding.
void data_rearrange(Arena *arena, Data *data, const Data *parent);

static inline void data_take(Data *data, size_t index, size_t parent_index) {
    data->items[index] = data->origin.parts->data->items[parent_index];
    data->origin.from[index] = (uint32_t)parent_index;
}

// How many tiles a sheet has, or a list was made from. A grid is one.
size_t data_tile_count(const Data *data);
size_t data_tile_start(const Data *data, size_t tile);

// The file that an item came from, or NULL.
const char *data_item_path(const Data *data, size_t index);

// Where an item came from, such as "monsters.csv, line 3, column 2"; failing that, "item 7".
const char *data_describe_item(Arena *arena, const Data *data, size_t index);

#endif

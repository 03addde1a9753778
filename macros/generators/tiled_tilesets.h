// The tiles that the objects of a Tiled map show. A tileset is read when one of its tiles is
// needed.
#ifndef ADDER_MACROS_GENERATORS_TILED_TILESETS_H
#define ADDER_MACROS_GENERATORS_TILED_TILESETS_H

#include "base/hash.h"
#include "macros/generators/element.h"

typedef struct TiledTileset {
    const Element *reference; // the <tileset> of the map or template
    const char *path;         // NULL if the reference holds the tileset itself
    uint32_t first;           // the map's number for its first tile
    bool was_read;
    const Element *definition; // NULL if its file is missing
    HashTable tiles;           // its <tile> elements, by id
} TiledTileset;

typedef struct TiledTilesets {
    BoundCall *call;
    const Element *map;
    ARRAY(TiledTileset) list;
} TiledTilesets;

typedef struct TiledTile {
    uint32_t number;        // as the map counts tiles; 0 if there is no tile
    const Element *tileset; // may be NULL
    const Element *details; // the tile's class, properties and picture; may be NULL
} TiledTile;

TiledTilesets tiled_tilesets_of(BoundCall *call, const Element *map);
void tiled_tilesets_free(TiledTilesets *tilesets);

// The tile that an object shows. The object is in the map, or in a template, which numbers tiles
// its own way.
TiledTile tiled_tile_of(TiledTilesets *tilesets, const Element *object);

// `side` is "width" or "height". 0 if it is not known.
double tiled_tile_size(BoundCall *call, const TiledTile *tile, const char *side);

#endif

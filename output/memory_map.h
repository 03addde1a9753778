// Where a program's bytes went: the facts behind both forms of --map.
#ifndef ADDER_OUTPUT_MEMORY_MAP_H
#define ADDER_OUTPUT_MEMORY_MAP_H

#include "output/render.h"

// From one top-level label to the next, or to the end of the region.
typedef struct MapBlock {
    const char *name; // NULL for bytes before a region's first label
    uint32_t start;
    uint32_t size;
    PlacementKind kind; // of most of its bytes
    size_t region;      // counted in the order of assembly
    size_t order;
} MapBlock;

typedef enum MapAreaKind { AREA_USED, AREA_FREE, AREA_GUARD } MapAreaKind;

// A region, which is bytes assembled one after another, or what lies between regions.
typedef struct MapArea {
    MapAreaKind kind;
    uint32_t start;
    uint32_t size;
    bool overlays; // it shares addresses with an area before it
    const MapBlock *blocks;
    size_t block_count;
} MapArea;

typedef struct MemoryMap {
    const char *hex_prefix;
    ARRAY(MapArea) areas; // in order of address
    ARRAY(MapBlock) blocks;
    uint32_t used; // addresses, so an overlay counts once
    uint32_t free;
    uint32_t end;             // of the last area
    uint32_t limit;           // the first address that the program may not use
    const char *limit_reason; // NULL if nothing but the end of memory stops it
    uint32_t excess;          // how far it runs past the limit
    bool has_low_limit;       // CHIP-8 memory goes on past 0x1000, where code cannot follow
    long low_room;            // how much more code fits below that; negative if there is too much
} MemoryMap;

void memory_map_build(MemoryMap *map, const Assembly *assembly, const OutputContext *context);
void memory_map_free(MemoryMap *map);

// Such as "1200 bytes used, 2032 free below 0x0EA0, the limit for CHIP-8".
void memory_map_summarise(const MemoryMap *map, Buffer *out);
void memory_map_draw(const MemoryMap *map, Buffer *svg);

#endif

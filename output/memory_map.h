// Where a program's bytes went: the facts behind both forms of --map.
#ifndef ADDER_OUTPUT_MEMORY_MAP_H
#define ADDER_OUTPUT_MEMORY_MAP_H

#include "output/render.h"

// From one top-level label to the next or to the end of the region; in a pool, one reservation.
typedef struct MapBlock {
    const char *name; // NULL for bytes before a region's first label
    uint32_t start;
    uint32_t size;
    const char *kind; // of most of its bytes: "code", "data", "space" or "copy"; or "shared"
    size_t group;     // its region or its pool; this and the next are for sorting
    size_t order;
} MapBlock;

typedef enum MapAreaKind { AREA_USED, AREA_FREE, AREA_GUARD } MapAreaKind;

// A region, which is bytes assembled or reserved one after another, or what lies between regions.
typedef struct MapArea {
    MapAreaKind kind;
    uint32_t start;
    uint32_t size;
    bool overlays; // it shares addresses with an area before it
    const MapBlock *blocks;
    size_t block_count;
} MapArea;

typedef enum MapPartKind { PART_MAIN, PART_SECTION, PART_POOL, PART_DEFAULT_POOL } MapPartKind;

// The main image, a section or a pool. Each has its own addresses and its own free space.
typedef struct MapPart {
    MapPartKind kind;
    const char *name;     // NULL for the main image
    ARRAY(MapArea) areas; // in order of address
    uint32_t used;        // addresses, so an overlay counts once
    uint32_t free;
    uint32_t excess;          // how many bytes do not fit
    uint32_t end;             // of the last area
    uint32_t limit;           // the first address that it may not use
    const char *limit_reason; // NULL for a pool, or if only the end of memory stops it
    bool has_low_limit;       // CHIP-8 memory goes on past 0x1000, where code cannot follow
    long low_room;            // how much more code fits below that; negative if there is too much
} MapPart;

typedef struct MemoryMap {
    const char *hex_prefix;
    ARRAY(MapPart) parts; // the main image, each section, then each pool
    ARRAY(MapBlock) blocks;
    ARRAY(MapBlock) reservations;
} MemoryMap;

void memory_map_build(MemoryMap *map, const Assembly *assembly, const OutputContext *context);
void memory_map_free(MemoryMap *map);

// Such as "1200 bytes used, 2032 free below 0x0EA0, the limit for CHIP-8".
void memory_map_summarise(const MemoryMap *map, const MapPart *part, Buffer *out);
void memory_map_draw(const MemoryMap *map, Buffer *svg);

// ---- For the files that build a map

// Sets the part's limit, given where its bytes end. `section` is NULL for the main image.
// `guard` is the first that its code ran into or that lies after it; otherwise MEMORY_SIZE.
void map_find_limit(MapPart *part, const Assembly *assembly, const OutputContext *context,
                    const Section *section, uint32_t guard, uint32_t end);

// For the main image of a CHIP-8 program, once it has its areas.
long map_room_for_code(const MapPart *part, const Assembly *assembly);
void map_add_pools(MemoryMap *map, const Assembly *assembly);
int map_compare_blocks(const void *first, const void *second);

#endif

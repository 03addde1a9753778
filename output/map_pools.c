// The pools' part of the memory map.
#include "output/memory_map.h"

static int compare_areas(const void *first, const void *second) {
    const MapArea *a = first;
    const MapArea *b = second;
    return (a->start > b->start) - (a->start < b->start);
}

// Reservations that touch or overlap make one area.
static void add_reservation(MapPart *part, const MapBlock *block) {
    if (part->areas.count == 0 || block->start > part->end) {
        ARRAY_PUSH(part->areas, (MapArea){AREA_USED, block->start, .blocks = block});
        part->end = block->start;
    }
    uint32_t end = block->start + block->size;
    uint32_t growth = end > part->end ? end - part->end : 0;
    ARRAY_LAST(part->areas).block_count++;
    ARRAY_LAST(part->areas).size += growth;
    part->used += growth;
    part->end += growth;
}

static void add_free(MapPart *part, uint32_t start, uint32_t end) {
    if (start < end) {
        ARRAY_PUSH(part->areas, (MapArea){AREA_FREE, start, end - start, .blocks = NULL});
        part->free += end - start;
        part->end = end > part->end ? end : part->end;
    }
}

static void add_free_areas(MapPart *part, const Pool *pool) {
    size_t used_areas = part->areas.count;
    uint32_t capacity = 0;
    for (size_t i = 0; i < pool->range_count; i++) {
        AddressRange range = pool->ranges[i];
        capacity += range.end - range.start;
        for (size_t j = 0; j < used_areas && part->areas.items[j].start < range.end; j++) {
            MapArea area = part->areas.items[j];
            add_free(part, range.start, area.start);
            range.start =
                area.start + area.size > range.start ? area.start + area.size : range.start;
        }
        add_free(part, range.start, range.end);
    }
    if (pool->range_count > 0) {
        part->excess = part->used - (capacity - part->free);
        qsort(part->areas.items, part->areas.count, sizeof(MapArea), compare_areas);
    }
}

void map_add_pools(MemoryMap *map, const Assembly *assembly) {
    ARRAY_RESERVE(map->reservations, assembly->reservations.count);
    for (size_t i = 0; i < assembly->reservations.count; i++) {
        const Reservation *reserved = &assembly->reservations.items[i];
        if (reserved->size > 0) {
            ARRAY_PUSH(map->reservations,
                       (MapBlock){reserved->name, reserved->address, reserved->size,
                                  reserved->shared ? "shared" : "space", reserved->pool, i});
        }
    }
    qsort(map->reservations.items, map->reservations.count, sizeof(MapBlock), map_compare_blocks);
    size_t next = 0;
    for (size_t i = 0; i < assembly->pools.count; i++) {
        const Pool *pool = &assembly->pools.items[i];
        MapPart part = {.kind = pool->span.start ? PART_POOL : PART_DEFAULT_POOL,
                        .name = pool->name};
        ARRAY_RESERVE(part.areas, 1);
        for (; next < map->reservations.count && map->reservations.items[next].group == i; next++) {
            add_reservation(&part, &map->reservations.items[next]);
        }
        add_free_areas(&part, pool);
        ARRAY_PUSH(map->parts, part);
    }
}

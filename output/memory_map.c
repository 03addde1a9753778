// Sorts placements into regions, and labels into blocks. The work grows with those, and not with
// the size of memory, since a program may have a thousand sections.
#include "output/memory_map.h"

#include "base/plural.h"
#include "base/unicode.h"
#include "output/report_common.h"

#define NONE SIZE_MAX

typedef struct Region {
    uint32_t section;
    uint32_t start;
    uint32_t end;
    size_t first; // placement
    size_t first_block;
    size_t block_count;
} Region;

// For each placement: its region, and its neighbours in the same section, or NONE.
typedef struct Link {
    size_t region;
    size_t previous;
    size_t next;
} Link;

typedef struct Builder {
    const Assembly *assembly; // with Octo's jump to main as its first placement
    MemoryMap *map;
    Arena arena;
    Link *links;
    size_t *first_of_section;
    ARRAY(Region) regions;
} Builder;

static int compare_numbers(size_t a, size_t b) {
    return (a > b) - (a < b);
}

int map_compare_blocks(const void *first, const void *second) {
    const MapBlock *a = first;
    const MapBlock *b = second;
    if (a->group != b->group) {
        return compare_numbers(a->group, b->group);
    }
    return a->start != b->start ? compare_numbers(a->start, b->start)
                                : compare_numbers(a->order, b->order);
}

static int compare_regions(const void *first, const void *second) {
    const Region *a = first;
    const Region *b = second;
    if (a->section != b->section) {
        return compare_numbers(a->section, b->section);
    }
    return a->start != b->start ? compare_numbers(a->start, b->start)
                                : compare_numbers(a->first, b->first);
}

static int compare_addresses(const void *first, const void *second) {
    return compare_numbers(*(const uint32_t *)first, *(const uint32_t *)second);
}

static uint32_t end_of(const Placement *placement) {
    return placement->address + (uint32_t)placement->bytes.length;
}

// An entry for the main image and for each section, all NONE.
static size_t *new_section_table(Builder *builder) {
    size_t count = builder->assembly->sections.count + 1;
    return memset(ARENA_ARRAY(&builder->arena, size_t, count), 0xFF, count * sizeof(size_t));
}

// ---- Regions and blocks

static void find_regions(Builder *builder) {
    const Assembly *assembly = builder->assembly;
    size_t *latest = new_section_table(builder);
    builder->first_of_section = new_section_table(builder);
    builder->links = ARENA_ARRAY(&builder->arena, Link, assembly->placements.count);
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        size_t previous = latest[placement->section];
        bool goes_on =
            previous != NONE && end_of(&assembly->placements.items[previous]) == placement->address;
        if (!goes_on) {
            ARRAY_PUSH(builder->regions,
                       (Region){placement->section, placement->address, .first = i});
        }
        size_t region = goes_on ? builder->links[previous].region : builder->regions.count - 1;
        builder->regions.items[region].end = end_of(placement);
        builder->links[i] = (Link){region, previous, NONE};
        *(previous != NONE ? &builder->links[previous].next
                           : &builder->first_of_section[placement->section]) = i;
        latest[placement->section] = i;
    }
}

static size_t region_holding(const Builder *builder, size_t placement, uint32_t address) {
    if (placement == NONE) {
        return NONE;
    }
    const Region *region = &builder->regions.items[builder->links[placement].region];
    return address >= region->start && address < region->end ? builder->links[placement].region
                                                             : NONE;
}

// Overlays share addresses, so a label goes with the placements just before and after it.
// NONE if it only marks the end of a region, or lies outside both.
static size_t region_of_label(const Builder *builder, size_t before, size_t after,
                              uint32_t address) {
    const Placement *placements = builder->assembly->placements.items;
    bool starts_next = after != NONE && placements[after].address == address;
    if (!starts_next && before != NONE && end_of(&placements[before]) == address) {
        return NONE;
    }
    size_t region = region_holding(builder, after, address);
    return region != NONE ? region : region_holding(builder, before, address);
}

static void add_labels(Builder *builder) {
    const Assembly *assembly = builder->assembly;
    size_t *latest = new_section_table(builder);
    size_t passed = 0;
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        MapBlock block = {.name = symbol->name, .order = i + 1};
        if (symbol->kind != SYMBOL_LABEL || !symbol->top_level ||
            !report_symbol_address(symbol, &block.start)) {
            continue;
        }
        for (; passed < symbol->next_placement + assembly->has_entry_jump &&
               passed < assembly->placements.count;
             passed++) {
            latest[assembly->placements.items[passed].section] = passed;
        }
        size_t before = latest[symbol->section];
        size_t after = before != NONE ? builder->links[before].next
                                      : builder->first_of_section[symbol->section];
        block.group = region_of_label(builder, before, after, block.start);
        if (block.group != NONE) {
            ARRAY_PUSH(builder->map->blocks, block);
        }
    }
}

// Moves *next on to the placement that holds the block's last byte.
static const char *commonest_kind(const Builder *builder, const MapBlock *block, size_t *next) {
    uint32_t counts[PLACED_COPY + 1] = {0};
    PlacementKind commonest = PLACED_INSTRUCTION;
    for (uint32_t at = block->start, end = at + block->size; at < end;) {
        const Placement *placement = &builder->assembly->placements.items[*next];
        if (end_of(placement) <= at) {
            *next = builder->links[*next].next;
            continue;
        }
        uint32_t stop = end_of(placement) < end ? end_of(placement) : end;
        counts[placement->kind] += stop - at;
        commonest = counts[placement->kind] > counts[commonest] ? placement->kind : commonest;
        at = stop;
    }
    return block->size > 0 ? report_kind_name(commonest) : "";
}

static void find_blocks(Builder *builder) {
    MemoryMap *map = builder->map;
    ARRAY_RESERVE(map->blocks, builder->regions.count);
    for (size_t i = 0; i < builder->regions.count; i++) {
        ARRAY_PUSH(map->blocks, (MapBlock){.start = builder->regions.items[i].start, .group = i});
    }
    add_labels(builder);
    qsort(map->blocks.items, map->blocks.count, sizeof(MapBlock), map_compare_blocks);
    size_t placement = 0;
    for (size_t i = 0; i < map->blocks.count; i++) {
        MapBlock *block = &map->blocks.items[i];
        Region *region = &builder->regions.items[block->group];
        bool is_last = i + 1 == map->blocks.count || block[1].group != block->group;
        block->size = (is_last ? region->end : block[1].start) - block->start;
        if ((block->name || block->size > 0) && region->block_count++ == 0) {
            region->first_block = i;
            placement = region->first;
        }
        block->kind = commonest_kind(builder, block, &placement);
    }
}

// ---- Parts

// One section's regions and guards, or the main image's, each in order of address.
typedef struct Contents {
    const Section *section;
    const Region *regions;
    size_t region_count;
    const uint32_t *guards;
    size_t guard_count;
} Contents;

static void extend(MapPart *part, MapAreaKind kind, uint32_t end) {
    if (end <= part->end) {
        return;
    }
    if (part->areas.count == 0 || ARRAY_LAST(part->areas).kind != kind) {
        ARRAY_PUSH(part->areas, (MapArea){.kind = kind, .start = part->end});
    }
    ARRAY_LAST(part->areas).size += end - part->end;
    if (kind == AREA_FREE && part->end < part->limit) {
        part->free += (end < part->limit ? end : part->limit) - part->end;
    }
    part->end = end;
}

// Adds the free space and the guards up to `end`, and takes those guards out of the contents.
static void add_gap(MapPart *part, Contents *contents, uint32_t end) {
    for (; contents->guard_count > 0 && contents->guards[0] < end; contents->guard_count--) {
        uint32_t guard = *contents->guards++;
        extend(part, AREA_FREE, guard);
        extend(part, AREA_GUARD, guard + 1);
    }
    extend(part, AREA_FREE, end);
}

static bool has_error(const Assembly *assembly, DiagnosticCode code) {
    for (size_t i = 0; i < assembly->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = assembly->diagnostics.list.items[i];
        if (diagnostic->severity == SEVERITY_ERROR && diagnostic->code == code) {
            return true;
        }
    }
    return false;
}

// The guard that stops the code, or MEMORY_SIZE. *end becomes the end of the bytes that it stops.
// Unless there was an error, a guard among the bytes was cleared before they came.
static uint32_t find_guard(const Builder *builder, const Contents *contents, uint32_t *end) {
    bool was_passed = has_error(builder->assembly, CODE_GUARD);
    size_t next = 0;
    for (size_t i = 0; i < contents->region_count; i++) {
        const Region *region = &contents->regions[i];
        while (next < contents->guard_count && contents->guards[next] < region->start) {
            next++;
        }
        if (was_passed && next < contents->guard_count && contents->guards[next] < region->end) {
            *end = region->end;
            return contents->guards[next];
        }
        *end = region->end > *end ? region->end : *end;
    }
    while (next < contents->guard_count && contents->guards[next] < *end) {
        next++;
    }
    return next < contents->guard_count ? contents->guards[next] : MEMORY_SIZE;
}

static void fill_part(const Builder *builder, MapPart *part, Contents contents,
                      const OutputContext *context) {
    uint32_t end = contents.section ? contents.section->origin : 0;
    part->end = contents.section ? contents.section->origin : MEMORY_SIZE;
    uint32_t guard = find_guard(builder, &contents, &end);
    map_find_limit(part, builder->assembly, context, contents.section, guard, end);
    part->excess = end > part->limit ? end - part->limit : 0;
    for (size_t i = 0; i < contents.region_count; i++) {
        const Region *region = &contents.regions[i];
        part->end = i == 0 && region->start < part->end ? region->start : part->end;
        add_gap(part, &contents, region->start);
        ARRAY_PUSH(part->areas, (MapArea){AREA_USED, region->start, region->end - region->start,
                                          region->start < part->end,
                                          builder->map->blocks.items + region->first_block,
                                          region->block_count});
        if (region->end > part->end) {
            part->used += region->end - part->end;
            part->end = region->end;
        }
    }
    add_gap(part, &contents, part->limit);
    part->low_room = part->has_low_limit ? map_room_for_code(part, builder->assembly) : 0;
}

static void add_parts(Builder *builder, const OutputContext *context) {
    const Assembly *assembly = builder->assembly;
    qsort(builder->regions.items, builder->regions.count, sizeof(Region), compare_regions);
    size_t next = 0;
    for (size_t number = 0; number <= assembly->sections.count; number++) {
        const Section *section = number > 0 ? &assembly->sections.items[number - 1] : NULL;
        size_t guard_count = section ? section->guard_count : assembly->guards.count;
        uint32_t *guards = ARENA_ARRAY(&builder->arena, uint32_t, guard_count + 1);
        for (size_t i = 0; i < guard_count; i++) {
            guards[i] = section ? section->guards[i] : assembly->guards.items[i];
        }
        qsort(guards, guard_count, sizeof *guards, compare_addresses);
        Contents contents = {section, builder->regions.items + next, 0, guards, guard_count};
        for (; next < builder->regions.count && builder->regions.items[next].section == number;
             next++) {
            contents.region_count++;
        }
        MapPart part = {.kind = section ? PART_SECTION : PART_MAIN,
                        .name = section ? section->name : NULL};
        if (section || contents.region_count > 0) {
            fill_part(builder, &part, contents, context);
        }
        ARRAY_PUSH(builder->map->parts, part);
    }
}

void memory_map_build(MemoryMap *map, const Assembly *assembly, const OutputContext *context) {
    Assembly ordered = report_with_main_jump_first(assembly);
    *map = (MemoryMap){.hex_prefix = assembly->hex_prefix};
    Builder builder = {.assembly = &ordered, .map = map};
    ARRAY_RESERVE(builder.regions, 1);
    find_regions(&builder);
    find_blocks(&builder);
    add_parts(&builder, context);
    map_add_pools(map, assembly);
    ARRAY_FREE(ordered.placements);
    ARRAY_FREE(builder.regions);
    arena_free(&builder.arena);
}

void memory_map_free(MemoryMap *map) {
    for (size_t i = 0; i < map->parts.count; i++) {
        ARRAY_FREE(map->parts.items[i].areas);
    }
    ARRAY_FREE(map->parts);
    ARRAY_FREE(map->blocks);
    ARRAY_FREE(map->reservations);
}

void memory_map_summarise(const MemoryMap *map, const MapPart *part, Buffer *out) {
    if (part->kind != PART_MAIN) {
        buffer_string(out, part->kind == PART_SECTION ? "section " : "pool ");
        unicode_append_printable(out, text_of(part->name));
        buffer_string(out, ": ");
    }
    buffer_format(out, "%u byte%s used", part->used, plural_s(part->used));
    if (part->kind == PART_DEFAULT_POOL) {
        buffer_string(out, " at default addresses, since there is no such @pool");
        return;
    }
    buffer_format(out, ", %u %s", part->excess > 0 ? part->excess : part->free,
                  part->excess > 0 ? "too many to fit" : "free");
    if (part->limit_reason) {
        buffer_format(out, " below %s%04X, %s", map->hex_prefix, part->limit, part->limit_reason);
    }
    if (part->has_low_limit) {
        buffer_format(out, "; %ld %s for code below 0x1000", labs(part->low_room),
                      part->low_room < 0 ? "too many" : "free");
    }
}

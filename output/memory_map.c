#include "output/memory_map.h"

#include "base/plural.h"
#include "output/report_common.h"

enum { BBC_RAM_END = 0x8000, BBC_SIDEWAYS_END = 0xC000 };

typedef struct Region {
    uint32_t start;
    uint32_t end;
    size_t first; // placement
    size_t first_block;
    size_t block_count;
} Region;

// A placement that starts at some address, chained to the one before it that does too.
typedef struct Start {
    const struct Start *other;
    size_t region;
    uint32_t position; // in the source
    uint32_t previous; // the position of the region's placement before it, or 0
} Start;

typedef struct Address {
    const Start *starts;
    size_t owner; // the last region to use it, plus one
    bool ends_region;
    bool is_guard;
} Address;

typedef struct Builder {
    const Assembly *assembly;
    MemoryMap *map;
    Arena arena;
    Address *addresses;
    bool passed_guard; // otherwise a guard among the bytes was cleared before they came
    ARRAY(Region) regions;
} Builder;

static void find_regions(Builder *builder) {
    const Assembly *assembly = builder->assembly;
    uint32_t previous = 0;
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        uint32_t end = placement->address + (uint32_t)placement->bytes.length;
        if (placement->bytes.length == 0 || end > MEMORY_SIZE) {
            continue;
        }
        if (builder->regions.count == 0 || ARRAY_LAST(builder->regions).end != placement->address) {
            ARRAY_PUSH(builder->regions, (Region){.start = placement->address, .first = i});
            previous = 0;
        }
        ARRAY_LAST(builder->regions).end = end;
        Start *start = ARENA_NEW(&builder->arena, Start);
        *start = (Start){builder->addresses[placement->address].starts, builder->regions.count - 1,
                         report_outermost_span(assembly, placement).start, previous};
        previous = start->position;
        builder->addresses[placement->address].starts = start;
        for (uint32_t at = placement->address; at < end; at++) {
            builder->addresses[at].owner = builder->regions.count;
        }
    }
    for (size_t i = 0; i < builder->regions.count; i++) {
        builder->addresses[builder->regions.items[i].end].ends_region = true;
    }
}

// Of overlays that share the label's address, it belongs to the one that follows it most closely in
// the source. False if it only marks the end of a region, or lies outside them all.
static bool find_region_of_label(const Builder *builder, const Symbol *label, uint32_t address,
                                 size_t *region) {
    enum { MOST_OVERLAYS_COMPARED = 256 };
    const Address *place = &builder->addresses[address];
    const Start *best = place->starts;
    uint32_t position = label->span.start;
    int compared = 0;
    for (const Start *start = best; start && compared++ < MOST_OVERLAYS_COMPARED;
         start = start->other) {
        if (start->position - position < best->position - position) {
            best = start;
        }
    }
    *region = best ? best->region : place->owner - 1;
    bool leads_to_best = best && (best->previous > best->position ||
                                  (best->previous <= position && position <= best->position));
    return leads_to_best || (place->owner > 0 && !place->ends_region);
}

static int compare_numbers(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int compare_blocks(const void *first, const void *second) {
    const MapBlock *a = first;
    const MapBlock *b = second;
    if (a->region != b->region) {
        return compare_numbers(a->region, b->region);
    }
    return a->start != b->start ? compare_numbers(a->start, b->start)
                                : compare_numbers(a->order, b->order);
}

static int compare_regions(const void *first, const void *second) {
    const Region *a = first;
    const Region *b = second;
    return a->start != b->start ? compare_numbers(a->start, b->start)
                                : compare_numbers(a->first, b->first);
}

static void find_blocks(Builder *builder) {
    MemoryMap *map = builder->map;
    for (size_t i = 0; i < builder->regions.count; i++) {
        ARRAY_PUSH(map->blocks, (MapBlock){.start = builder->regions.items[i].start, .region = i});
    }
    for (size_t i = 0; i < builder->assembly->symbols.count; i++) {
        const Symbol *symbol = &builder->assembly->symbols.items[i];
        MapBlock block = {.name = symbol->name, .order = i + 1};
        if (symbol->kind == SYMBOL_LABEL && symbol->top_level &&
            report_symbol_address(symbol, &block.start) &&
            find_region_of_label(builder, symbol, block.start, &block.region)) {
            ARRAY_PUSH(map->blocks, block);
        }
    }
    qsort(map->blocks.items, map->blocks.count, sizeof(MapBlock), compare_blocks);
    for (size_t i = 0; i < map->blocks.count; i++) {
        MapBlock *block = &map->blocks.items[i];
        Region *region = &builder->regions.items[block->region];
        bool is_last = i + 1 == map->blocks.count || block[1].region != block->region;
        block->size = (is_last ? region->end : block[1].start) - block->start;
        if ((block->name || block->size > 0) && region->block_count++ == 0) {
            region->first_block = i;
        }
    }
}

static void classify_blocks(Builder *builder, const Region *region) {
    const Placement *placement = &builder->assembly->placements.items[region->first];
    for (size_t i = 0; i < region->block_count; i++) {
        MapBlock *block = &builder->map->blocks.items[region->first_block + i];
        uint32_t counts[PLACED_COPY + 1] = {0};
        for (uint32_t at = block->start; at < block->start + block->size; at++) {
            while (placement->bytes.length == 0 ||
                   at >= placement->address + placement->bytes.length) {
                placement++;
            }
            if (++counts[placement->kind] > counts[block->kind]) {
                block->kind = placement->kind;
            }
        }
    }
}

// Adds the free space and the guards from the end of the map up to `end`.
static void add_gap(Builder *builder, uint32_t end) {
    MemoryMap *map = builder->map;
    for (; map->end < end; map->end++) {
        MapAreaKind kind = builder->addresses[map->end].is_guard ? AREA_GUARD : AREA_FREE;
        if (ARRAY_LAST(map->areas).kind != kind) {
            ARRAY_PUSH(map->areas, (MapArea){.kind = kind, .start = map->end});
        }
        ARRAY_LAST(map->areas).size++;
        map->free += kind == AREA_FREE && map->end < map->limit;
    }
}

static void add_region(Builder *builder, const Region *region) {
    MemoryMap *map = builder->map;
    classify_blocks(builder, region);
    add_gap(builder, region->start);
    ARRAY_PUSH(map->areas, (MapArea){AREA_USED, region->start, region->end - region->start,
                                     region->start < map->end,
                                     map->blocks.items + region->first_block, region->block_count});
    if (region->end > map->end) {
        map->used += region->end - map->end;
        map->end = region->end;
    }
}

// The declared platform, or else the first that has the room and the instructions.
static Chip8Platform platform_of(const Assembly *assembly, const OutputContext *context) {
    if (context->platform_given) {
        return context->player.platform;
    }
    int platform = PLATFORM_CHIP8;
    while (platform < PLATFORM_XOCHIP &&
           assembly->rom.length > chip8_platform_capacity((Chip8Platform)platform)) {
        platform++;
    }
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        if (placement->kind == PLACED_INSTRUCTION) {
            const uint8_t *bytes = placement->bytes.data;
            int needed = (int)chip8_platform_needed((uint16_t)(bytes[0] << 8 | bytes[1]));
            platform = needed > platform ? needed : platform;
        }
    }
    return (Chip8Platform)platform;
}

static void find_chip8_limit(Builder *builder, const OutputContext *context) {
    static const char *const REASONS[] = {"the limit for CHIP-8", "the limit for SUPER-CHIP",
                                          "the limit for XO-CHIP"};
    MemoryMap *map = builder->map;
    Chip8Platform platform = platform_of(builder->assembly, context);
    uint32_t capacity = (uint32_t)chip8_platform_capacity(platform);
    bool by_option = context->player.max_size_given &&
                     (!context->platform_given || context->player.max_size < capacity);
    map->limit = CHIP8_PROGRAM_START + (by_option ? context->player.max_size : capacity);
    map->limit = map->limit < MEMORY_SIZE ? map->limit : MEMORY_SIZE;
    map->limit_reason = by_option ? "the limit that maxSize sets" : REASONS[platform];
    map->has_low_limit = map->limit > CHIP8_SHORT_ADDRESS_END;
}

// The first guard that the code ran into, or else the first after it, or else the end of the RAM.
static void find_bbc_limit(Builder *builder, uint32_t end) {
    MemoryMap *map = builder->map;
    map->limit = 0;
    while (
        map->limit < MEMORY_SIZE &&
        !(builder->addresses[map->limit].is_guard &&
          (map->limit >= end || (builder->passed_guard && builder->addresses[map->limit].owner)))) {
        map->limit++;
    }
    if (map->limit < MEMORY_SIZE) {
        map->limit_reason = "a guard";
    } else if (end <= BBC_SIDEWAYS_END) {
        map->limit = end <= BBC_RAM_END ? BBC_RAM_END : BBC_SIDEWAYS_END;
        map->limit_reason = end <= BBC_RAM_END ? "the end of RAM" : "the end of a sideways bank";
    }
}

// One past the last byte that has to stay below 0x1000: code, and whatever a short address names.
static uint32_t end_of_low_bytes(const Assembly *assembly) {
    uint32_t end = 0;
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        if (placement->kind != PLACED_INSTRUCTION) {
            continue;
        }
        uint16_t word = (uint16_t)(placement->bytes.data[0] << 8 | placement->bytes.data[1]);
        uint32_t named = chip8_decode(word) == C8_SET_I ? (word & 0xFFFU) + 1 : 0;
        uint32_t after = placement->address + (uint32_t)placement->bytes.length;
        end = named > end ? named : end;
        end = after > end ? after : end;
    }
    return end;
}

// The gaps below 0x1000, and in a region that crosses it, the data that more code would push over.
static long room_for_code(const Builder *builder) {
    const MemoryMap *map = builder->map;
    long room = 0;
    for (size_t i = 0; i < map->areas.count && map->areas.items[i].start < CHIP8_SHORT_ADDRESS_END;
         i++) {
        const MapArea *area = &map->areas.items[i];
        uint32_t end = area->start + area->size;
        if (area->kind == AREA_FREE) {
            room += (end < CHIP8_SHORT_ADDRESS_END ? end : CHIP8_SHORT_ADDRESS_END) - area->start;
        } else if (end > CHIP8_SHORT_ADDRESS_END) {
            uint32_t kept = end_of_low_bytes(builder->assembly);
            long spare = CHIP8_SHORT_ADDRESS_END - (long)(kept > area->start ? kept : area->start);
            room = spare < 0 ? spare : room + (kept > area->start ? spare : 0);
        }
    }
    return room;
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

static void add_areas(Builder *builder, const OutputContext *context) {
    MemoryMap *map = builder->map;
    uint32_t end = 0;
    for (size_t i = 0; i < builder->regions.count; i++) {
        end = builder->regions.items[i].end > end ? builder->regions.items[i].end : end;
    }
    if (builder->assembly->instruction_set == INSTRUCTIONS_CHIP8) {
        find_chip8_limit(builder, context);
    } else {
        find_bbc_limit(builder, end);
    }
    if (map->limit < end) {
        size_t owner =
            builder->addresses[map->limit].is_guard ? builder->addresses[map->limit].owner : 0;
        map->excess = (owner ? builder->regions.items[owner - 1].end : end) - map->limit;
    }
    qsort(builder->regions.items, builder->regions.count, sizeof(Region), compare_regions);
    map->end = builder->regions.items[0].start;
    for (size_t i = 0; i < builder->regions.count; i++) {
        add_region(builder, &builder->regions.items[i]);
    }
    add_gap(builder, map->limit);
    map->low_room = map->has_low_limit ? room_for_code(builder) : 0;
}

void memory_map_build(MemoryMap *map, const Assembly *assembly, const OutputContext *context) {
    Assembly ordered = report_with_main_jump_first(assembly);
    *map = (MemoryMap){.hex_prefix = assembly->hex_prefix};
    Builder builder = {
        .assembly = &ordered, .map = map, .passed_guard = has_error(assembly, CODE_GUARD)};
    builder.addresses = ARENA_ARRAY(&builder.arena, Address, MEMORY_SIZE + 1);
    for (size_t i = 0; i < assembly->guards.count; i++) {
        builder.addresses[assembly->guards.items[i] % MEMORY_SIZE].is_guard = true;
    }
    find_regions(&builder);
    if (builder.regions.count > 0) {
        find_blocks(&builder);
        add_areas(&builder, context);
    }
    ARRAY_FREE(ordered.placements);
    ARRAY_FREE(builder.regions);
    arena_free(&builder.arena);
}

void memory_map_free(MemoryMap *map) {
    ARRAY_FREE(map->areas);
    ARRAY_FREE(map->blocks);
}

void memory_map_summarise(const MemoryMap *map, Buffer *out) {
    buffer_format(out, "%u byte%s used, %u %s", map->used, plural_s(map->used),
                  map->excess > 0 ? map->excess : map->free,
                  map->excess > 0 ? "too many to fit" : "free");
    if (map->limit_reason) {
        buffer_format(out, " below %s%04X, %s", map->hex_prefix, map->limit, map->limit_reason);
    }
    if (map->has_low_limit) {
        buffer_format(out, "; %ld %s for code below 0x1000", labs(map->low_room),
                      map->low_room < 0 ? "too many" : "free");
    }
}

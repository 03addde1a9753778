// What stops the main image or a section from growing.
#include "output/memory_map.h"

enum { BBC_RAM_END = 0x8000, BBC_SIDEWAYS_END = 0xC000 };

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

static void find_chip8_limit(MapPart *part, const Assembly *assembly,
                             const OutputContext *context) {
    static const char *const REASONS[] = {"the limit for CHIP-8", "the limit for SUPER-CHIP",
                                          "the limit for XO-CHIP"};
    Chip8Platform platform = platform_of(assembly, context);
    uint32_t capacity = (uint32_t)chip8_platform_capacity(platform);
    bool by_option = context->player.max_size_given &&
                     (!context->platform_given || context->player.max_size < capacity);
    part->limit = CHIP8_PROGRAM_START + (by_option ? context->player.max_size : capacity);
    part->limit = part->limit < MEMORY_SIZE ? part->limit : MEMORY_SIZE;
    part->limit_reason = by_option ? "the limit that maxSize sets" : REASONS[platform];
    part->has_low_limit = part->limit > CHIP8_SHORT_ADDRESS_END;
}

static void set_limit(MapPart *part, uint32_t limit, const char *reason) {
    part->limit = limit;
    part->limit_reason = reason;
}

void map_find_limit(MapPart *part, const Assembly *assembly, const OutputContext *context,
                    const Section *section, uint32_t guard, uint32_t end) {
    bool is_chip8 = assembly->instruction_set == INSTRUCTIONS_CHIP8;
    // An empty section still has to be somewhere.
    end = section && end <= section->origin ? section->origin + 1 : end;
    if (section && section->has_limit && section->limit <= guard) {
        set_limit(part, section->limit, "its limit");
    } else if (guard < MEMORY_SIZE) {
        set_limit(part, guard, "a guard");
    } else if (is_chip8 && !section) {
        find_chip8_limit(part, assembly, context);
    } else if (is_chip8 && end <= CHIP8_SHORT_ADDRESS_END) {
        set_limit(part, CHIP8_SHORT_ADDRESS_END, "the reach of a jump");
    } else if (!is_chip8 && end <= BBC_RAM_END) {
        set_limit(part, BBC_RAM_END, "the end of RAM");
    } else if (!is_chip8 && end <= BBC_SIDEWAYS_END) {
        set_limit(part, BBC_SIDEWAYS_END, "the end of a sideways bank");
    } else {
        set_limit(part, MEMORY_SIZE, NULL);
    }
}

// One past the last byte that has to stay below 0x1000: code, and whatever a short address names.
// In a program that assembles, instructions above that are meant to be there, to be copied down.
static uint32_t end_of_low_bytes(const Assembly *assembly) {
    uint32_t end = 0;
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        if (placement->kind != PLACED_INSTRUCTION || placement->section ||
            (placement->address >= CHIP8_SHORT_ADDRESS_END && assembly->diagnostics.errors == 0)) {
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
// A section that runs above the code takes the place of 0x1000.
long map_room_for_code(const MapPart *part, const Assembly *assembly) {
    uint32_t kept = end_of_low_bytes(assembly);
    uint32_t ceiling = CHIP8_SHORT_ADDRESS_END;
    for (size_t i = 0; i < assembly->sections.count; i++) {
        uint32_t origin = assembly->sections.items[i].origin;
        ceiling = origin >= kept && origin < ceiling ? origin : ceiling;
    }
    long room = 0;
    for (size_t i = 0; i < part->areas.count && part->areas.items[i].start < ceiling; i++) {
        const MapArea *area = &part->areas.items[i];
        uint32_t end = area->start + area->size;
        if (area->kind == AREA_FREE) {
            room += (end < ceiling ? end : ceiling) - area->start;
        } else if (end > ceiling && kept > area->start) {
            room = (kept > ceiling ? 0 : room) + (long)ceiling - (long)kept;
        }
    }
    return room;
}

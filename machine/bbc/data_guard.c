#include "machine/bbc/data_guard.h"

#include "base/bytes.h"

enum {
    SHORT_DATA = 3,
    LONG_DATA = 128, // may be a whole program, whose jumps could go anywhere
    INSTRUCTIONS_READ = 32,
    BYTES_COMPARED = 8,
    VECTOR_PAGE = 0x02,
    ROM_START = 0x8000,
};

static void fill(bool *marks, const Placement *placement, bool value) {
    for (size_t i = 0; i < placement->bytes.length && placement->address + i < MEMORY_SIZE; i++) {
        marks[placement->address + i] = value;
    }
}

void data_guard_init(DataGuard *guard, const Assembly *assembly) {
    memset(guard, 0, sizeof *guard);
    guard->assembly = assembly;
    const Placement *placements = assembly ? assembly->placements.items : NULL;
    size_t count = assembly ? assembly->placements.count : 0;
    for (size_t i = 0; i < count; i++) {
        fill(guard->used, &placements[i], true);
        if (placements[i].kind == PLACED_DATA && placements[i].bytes.length > 0) {
            fill(guard->guarded, &placements[i], true);
            guard->starts_short_data[placements[i].address] =
                placements[i].bytes.length <= SHORT_DATA;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (placements[i].kind == PLACED_INSTRUCTION || placements[i].kind == PLACED_COPY) {
            fill(guard->guarded, &placements[i], false);
        }
    }
}

// NULL if something else has been put there, such as a ROM or code that was made while running.
static const Placement *loaded_data(const DataGuard *guard, const uint8_t *memory,
                                    uint16_t address) {
    for (size_t i = 0; i < guard->assembly->placements.count; i++) {
        const Placement *placement = &guard->assembly->placements.items[i];
        size_t offset = address - placement->address;
        if (placement->kind != PLACED_DATA || address < placement->address ||
            offset >= placement->bytes.length) {
            continue;
        }
        size_t rest = placement->bytes.length - offset;
        if (memcmp(memory + address, placement->bytes.data + offset,
                   rest < BYTES_COMPARED ? rest : BYTES_COMPARED) == 0) {
            return placement;
        }
    }
    return NULL;
}

static bool is_likely_target(const DataGuard *guard, Mos6502Instruction jump,
                             const uint8_t *operand) {
    unsigned target = little_endian(operand, 2);
    return guard->used[target] ||
           (jump.mode == MODE_ABSOLUTE ? target >= ROM_START : target >> 8 == VECTOR_PAGE);
}

// Follows the instructions from `*address` until they leave the data in a way that code would.
static bool reads_as_code(const DataGuard *guard, const Mos6502Decoder *decoder,
                          const uint8_t *memory, const Placement *data, uint32_t *address) {
    for (int count = 0; count < INSTRUCTIONS_READ && *address + SHORT_DATA <= MEMORY_SIZE;
         count++) {
        if (!guard->guarded[*address]) {
            return guard->used[*address];
        }
        const uint8_t *bytes = memory + *address;
        Mos6502Instruction instruction = decoder->instructions[bytes[0]];
        bool is_usual = instruction.cycles > 0 && instruction.mnemonic < FIRST_EXTRA_MNEMONIC;
        if (!is_usual && !guard->starts_short_data[*address]) {
            return false;
        }
        if (instruction.cycles == 0) {
            return count == 0; // its length is unknown; if it jams, that is reported next
        }
        *address += mos6502_size((AddressMode)instruction.mode);
        switch (instruction.mnemonic) {
        case M_BRK:
            return bytes[2] >= ' ' && bytes[2] <= '~'; // an error and its message
        case M_RTS:
        case M_RTI:
            return true;
        case M_JMP:
        case M_JSR:
            return data->bytes.length >= LONG_DATA ||
                   is_likely_target(guard, instruction, bytes + 1);
        default:
            break;
        }
    }
    return true;
}

bool data_guard_allows(DataGuard *guard, const Mos6502Decoder *decoder, const uint8_t *memory,
                       uint16_t address) {
    const Placement *data = loaded_data(guard, memory, address);
    uint32_t end = address;
    if (data && !reads_as_code(guard, decoder, memory, data, &end)) {
        return false;
    }
    if (data) {
        fill(guard->guarded, data, false);
    } else {
        end = (address | 0xFFU) + 1; // what has taken the data's place is unlikely to be short
    }
    memset(guard->guarded + address, false, end - address);
    return true;
}

#include "backends/mos6502/disassemble.h"

static bool is_relative(AddressMode mode) {
    return mode == MODE_RELATIVE || mode == MODE_BIT_RELATIVE;
}

uint16_t mos6502_operand(Mos6502Instruction instruction, uint16_t address, const uint8_t *bytes) {
    unsigned size = mos6502_size((AddressMode)instruction.mode);
    if (is_relative((AddressMode)instruction.mode)) {
        return (uint16_t)(address + size + bytes[size - 1] - (bytes[size - 1] & 0x80U) * 2);
    }
    return (uint16_t)((size > 2 ? bytes[2] << 8 : 0) | (size > 1 ? bytes[1] : 0));
}

// For a few characters, this is quicker than measuring and copying them.
static inline void append_short(Buffer *out, const char *string) {
    for (; *string; string++) {
        buffer_byte(out, (uint8_t)*string);
    }
}

void mos6502_disassemble(Mos6502Instruction instruction, uint16_t address, const uint8_t *bytes,
                         const char *name, Buffer *out) {
    AddressMode mode = (AddressMode)instruction.mode;
    if (instruction.cycles == 0) {
        buffer_format(out, "EQUB &%02X", bytes[0]);
        return;
    }
    buffer_append(out, mos6502_mnemonic_name((Mnemonic)instruction.mnemonic), MNEMONIC_LENGTH);
    append_short(out, mode == MODE_IMPLIED ? "" : " ");
    if (mode == MODE_BIT || mode == MODE_BIT_RELATIVE) {
        buffer_format(out, "%u,", mos6502_bit_of(bytes[0]));
    }
    if (mode == MODE_BIT_RELATIVE) {
        buffer_format(out, "&%02X,", bytes[1]);
    }
    append_short(out, mos6502_mode_prefix(mode));
    if (name) {
        buffer_string(out, name);
    } else if (mos6502_size(mode) > 1) {
        buffer_byte(out, '&');
        buffer_hex(out, mos6502_operand(instruction, address, bytes),
                   mos6502_size(mode) == 3 || is_relative(mode) ? 4 : 2);
    }
    append_short(out, mos6502_mode_suffix(mode));
}

void mos6502_append_cycles(Mos6502Instruction instruction, uint16_t address, const uint8_t *bytes,
                           Buffer *out) {
    if (is_relative((AddressMode)instruction.mode)) {
        uint16_t next = (uint16_t)(address + mos6502_size((AddressMode)instruction.mode));
        uint16_t target = mos6502_operand(instruction, address, bytes);
        if (instruction.mnemonic != M_BRA) {
            buffer_format(out, "%d/", instruction.cycles);
        }
        buffer_format(out, "%d", instruction.cycles + ((next ^ target) > 0xFF ? 2 : 1));
        return;
    }
    bool may_cross = instruction.page_penalty && (instruction.mode == MODE_INDIRECT_Y || bytes[1]);
    buffer_format(out, "%d%s", instruction.cycles, may_cross ? "+" : "");
}

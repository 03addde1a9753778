#include "backends/mos6502/opcodes.h"

#include "base/memory.h"

// Short names keep each instruction to a few lines of the table.
enum {
    IMP = MODE_IMPLIED,
    ACC = MODE_ACCUMULATOR,
    IMM = MODE_IMMEDIATE,
    ZP = MODE_ZERO_PAGE,
    ZPX = MODE_ZERO_PAGE_X,
    ZPY = MODE_ZERO_PAGE_Y,
    ABS = MODE_ABSOLUTE,
    ABX = MODE_ABSOLUTE_X,
    ABY = MODE_ABSOLUTE_Y,
    IND = MODE_INDIRECT,
    INX = MODE_INDIRECT_X,
    INY = MODE_INDIRECT_Y,
    JIN = MODE_JUMP_INDIRECT,
    JIX = MODE_JUMP_INDIRECT_X,
    REL = MODE_RELATIVE,
    BIT = MODE_BIT,
    BRL = MODE_BIT_RELATIVE,
};

enum { ON_ALL = (1 << CPU_COUNT) - 1, ON_CMOS = 1 << CPU_65C02 | 1 << CPU_R65C02 };

// clang-format off
#define NMOS(mode, code, cycles)   [mode] = {code, cycles, ON_ALL, false}
#define NMOS_P(mode, code, cycles) [mode] = {code, cycles, ON_ALL, true}
#define CMOS(mode, code, cycles)   [mode] = {code, cycles, ON_CMOS, false}
#define CMOS_P(mode, code, cycles) [mode] = {code, cycles, ON_CMOS, true}
#define NMOSX(mode, code, cycles)   [mode] = {code, cycles, 1 << CPU_6502X, false}
#define NMOSX_P(mode, code, cycles) [mode] = {code, cycles, 1 << CPU_6502X, true}
#define ROCKWELL(mode, code, cycles) [mode] = {code, cycles, 1 << CPU_R65C02, (int)(mode) == BRL}

// Six of the undocumented instructions have the same modes, at the same distances from `first`.
#define READ_MODIFY_WRITE(first) \
    {NMOSX(INX, first, 8), NMOSX(ZP, (first) + 0x04, 5), NMOSX(ABS, (first) + 0x0C, 6), \
     NMOSX(INY, (first) + 0x10, 8), NMOSX(ZPX, (first) + 0x14, 6), NMOSX(ABY, (first) + 0x18, 7), \
     NMOSX(ABX, (first) + 0x1C, 7)}

// A branch takes one cycle more than stated when it is taken.
static const Mos6502Opcode OPCODES[MNEMONIC_COUNT][MODE_COUNT + 1] = {
    [M_ADC] = {NMOS(IMM, 0x69, 2), NMOS(ZP, 0x65, 3), NMOS(ZPX, 0x75, 4),
               NMOS(ABS, 0x6D, 4), NMOS_P(ABX, 0x7D, 4), NMOS_P(ABY, 0x79, 4),
               CMOS(IND, 0x72, 5), NMOS(INX, 0x61, 6), NMOS_P(INY, 0x71, 5)},
    [M_AND] = {NMOS(IMM, 0x29, 2), NMOS(ZP, 0x25, 3), NMOS(ZPX, 0x35, 4),
               NMOS(ABS, 0x2D, 4), NMOS_P(ABX, 0x3D, 4), NMOS_P(ABY, 0x39, 4),
               CMOS(IND, 0x32, 5), NMOS(INX, 0x21, 6), NMOS_P(INY, 0x31, 5)},
    [M_ASL] = {NMOS(ACC, 0x0A, 2), NMOS(ZP, 0x06, 5), NMOS(ZPX, 0x16, 6),
               NMOS(ABS, 0x0E, 6), NMOS(ABX, 0x1E, 7)},
    [M_BCC] = {NMOS_P(REL, 0x90, 2)},
    [M_BCS] = {NMOS_P(REL, 0xB0, 2)},
    [M_BEQ] = {NMOS_P(REL, 0xF0, 2)},
    [M_BIT] = {CMOS(IMM, 0x89, 2), NMOS(ZP, 0x24, 3), CMOS(ZPX, 0x34, 4),
               NMOS(ABS, 0x2C, 4), CMOS_P(ABX, 0x3C, 4)},
    [M_BMI] = {NMOS_P(REL, 0x30, 2)},
    [M_BNE] = {NMOS_P(REL, 0xD0, 2)},
    [M_BPL] = {NMOS_P(REL, 0x10, 2)},
    [M_BRA] = {CMOS_P(REL, 0x80, 2)},
    [M_BRK] = {NMOS(IMP, 0x00, 7)},
    [M_BVC] = {NMOS_P(REL, 0x50, 2)},
    [M_BVS] = {NMOS_P(REL, 0x70, 2)},
    [M_CLC] = {NMOS(IMP, 0x18, 2)},
    [M_CLD] = {NMOS(IMP, 0xD8, 2)},
    [M_CLI] = {NMOS(IMP, 0x58, 2)},
    [M_CLR] = {CMOS(ZP, 0x64, 3), CMOS(ZPX, 0x74, 4), CMOS(ABS, 0x9C, 4),
               CMOS(ABX, 0x9E, 5)},
    [M_CLV] = {NMOS(IMP, 0xB8, 2)},
    [M_CMP] = {NMOS(IMM, 0xC9, 2), NMOS(ZP, 0xC5, 3), NMOS(ZPX, 0xD5, 4),
               NMOS(ABS, 0xCD, 4), NMOS_P(ABX, 0xDD, 4), NMOS_P(ABY, 0xD9, 4),
               CMOS(IND, 0xD2, 5), NMOS(INX, 0xC1, 6), NMOS_P(INY, 0xD1, 5)},
    [M_CPX] = {NMOS(IMM, 0xE0, 2), NMOS(ZP, 0xE4, 3), NMOS(ABS, 0xEC, 4)},
    [M_CPY] = {NMOS(IMM, 0xC0, 2), NMOS(ZP, 0xC4, 3), NMOS(ABS, 0xCC, 4)},
    [M_DEA] = {CMOS(IMP, 0x3A, 2)},
    [M_DEC] = {CMOS(ACC, 0x3A, 2), NMOS(ZP, 0xC6, 5), NMOS(ZPX, 0xD6, 6),
               NMOS(ABS, 0xCE, 6), NMOS(ABX, 0xDE, 7)},
    [M_DEX] = {NMOS(IMP, 0xCA, 2)},
    [M_DEY] = {NMOS(IMP, 0x88, 2)},
    [M_EOR] = {NMOS(IMM, 0x49, 2), NMOS(ZP, 0x45, 3), NMOS(ZPX, 0x55, 4),
               NMOS(ABS, 0x4D, 4), NMOS_P(ABX, 0x5D, 4), NMOS_P(ABY, 0x59, 4),
               CMOS(IND, 0x52, 5), NMOS(INX, 0x41, 6), NMOS_P(INY, 0x51, 5)},
    [M_INA] = {CMOS(IMP, 0x1A, 2)},
    [M_INC] = {CMOS(ACC, 0x1A, 2), NMOS(ZP, 0xE6, 5), NMOS(ZPX, 0xF6, 6),
               NMOS(ABS, 0xEE, 6), NMOS(ABX, 0xFE, 7)},
    [M_INX] = {NMOS(IMP, 0xE8, 2)},
    [M_INY] = {NMOS(IMP, 0xC8, 2)},
    [M_JMP] = {NMOS(ABS, 0x4C, 3), NMOS(JIN, 0x6C, 5), CMOS(JIX, 0x7C, 6)},
    [M_JSR] = {NMOS(ABS, 0x20, 6)},
    [M_LDA] = {NMOS(IMM, 0xA9, 2), NMOS(ZP, 0xA5, 3), NMOS(ZPX, 0xB5, 4),
               NMOS(ABS, 0xAD, 4), NMOS_P(ABX, 0xBD, 4), NMOS_P(ABY, 0xB9, 4),
               CMOS(IND, 0xB2, 5), NMOS(INX, 0xA1, 6), NMOS_P(INY, 0xB1, 5)},
    [M_LDX] = {NMOS(IMM, 0xA2, 2), NMOS(ZP, 0xA6, 3), NMOS(ZPY, 0xB6, 4),
               NMOS(ABS, 0xAE, 4), NMOS_P(ABY, 0xBE, 4)},
    [M_LDY] = {NMOS(IMM, 0xA0, 2), NMOS(ZP, 0xA4, 3), NMOS(ZPX, 0xB4, 4),
               NMOS(ABS, 0xAC, 4), NMOS_P(ABX, 0xBC, 4)},
    [M_LSR] = {NMOS(ACC, 0x4A, 2), NMOS(ZP, 0x46, 5), NMOS(ZPX, 0x56, 6),
               NMOS(ABS, 0x4E, 6), NMOS(ABX, 0x5E, 7)},
    [M_NOP] = {NMOS(IMP, 0xEA, 2), NMOSX(IMM, 0x80, 2), NMOSX(ZP, 0x04, 3),
               NMOSX(ZPX, 0x14, 4), NMOSX(ABS, 0x0C, 4), NMOSX_P(ABX, 0x1C, 4)},
    [M_ORA] = {NMOS(IMM, 0x09, 2), NMOS(ZP, 0x05, 3), NMOS(ZPX, 0x15, 4),
               NMOS(ABS, 0x0D, 4), NMOS_P(ABX, 0x1D, 4), NMOS_P(ABY, 0x19, 4),
               CMOS(IND, 0x12, 5), NMOS(INX, 0x01, 6), NMOS_P(INY, 0x11, 5)},
    [M_PHA] = {NMOS(IMP, 0x48, 3)},
    [M_PHP] = {NMOS(IMP, 0x08, 3)},
    [M_PHX] = {CMOS(IMP, 0xDA, 3)},
    [M_PHY] = {CMOS(IMP, 0x5A, 3)},
    [M_PLA] = {NMOS(IMP, 0x68, 4)},
    [M_PLP] = {NMOS(IMP, 0x28, 4)},
    [M_PLX] = {CMOS(IMP, 0xFA, 4)},
    [M_PLY] = {CMOS(IMP, 0x7A, 4)},
    [M_ROL] = {NMOS(ACC, 0x2A, 2), NMOS(ZP, 0x26, 5), NMOS(ZPX, 0x36, 6),
               NMOS(ABS, 0x2E, 6), NMOS(ABX, 0x3E, 7)},
    [M_ROR] = {NMOS(ACC, 0x6A, 2), NMOS(ZP, 0x66, 5), NMOS(ZPX, 0x76, 6),
               NMOS(ABS, 0x6E, 6), NMOS(ABX, 0x7E, 7)},
    [M_RTI] = {NMOS(IMP, 0x40, 6)},
    [M_RTS] = {NMOS(IMP, 0x60, 6)},
    [M_SBC] = {NMOS(IMM, 0xE9, 2), NMOS(ZP, 0xE5, 3), NMOS(ZPX, 0xF5, 4),
               NMOS(ABS, 0xED, 4), NMOS_P(ABX, 0xFD, 4), NMOS_P(ABY, 0xF9, 4),
               CMOS(IND, 0xF2, 5), NMOS(INX, 0xE1, 6), NMOS_P(INY, 0xF1, 5)},
    [M_SEC] = {NMOS(IMP, 0x38, 2)},
    [M_SED] = {NMOS(IMP, 0xF8, 2)},
    [M_SEI] = {NMOS(IMP, 0x78, 2)},
    [M_STA] = {NMOS(ZP, 0x85, 3), NMOS(ZPX, 0x95, 4), NMOS(ABS, 0x8D, 4),
               NMOS(ABX, 0x9D, 5), NMOS(ABY, 0x99, 5), CMOS(IND, 0x92, 5),
               NMOS(INX, 0x81, 6), NMOS(INY, 0x91, 6)},
    [M_STX] = {NMOS(ZP, 0x86, 3), NMOS(ZPY, 0x96, 4), NMOS(ABS, 0x8E, 4)},
    [M_STY] = {NMOS(ZP, 0x84, 3), NMOS(ZPX, 0x94, 4), NMOS(ABS, 0x8C, 4)},
    [M_STZ] = {CMOS(ZP, 0x64, 3), CMOS(ZPX, 0x74, 4), CMOS(ABS, 0x9C, 4),
               CMOS(ABX, 0x9E, 5)},
    [M_TAX] = {NMOS(IMP, 0xAA, 2)},
    [M_TAY] = {NMOS(IMP, 0xA8, 2)},
    [M_TRB] = {CMOS(ZP, 0x14, 5), CMOS(ABS, 0x1C, 6)},
    [M_TSB] = {CMOS(ZP, 0x04, 5), CMOS(ABS, 0x0C, 6)},
    [M_TSX] = {NMOS(IMP, 0xBA, 2)},
    [M_TXA] = {NMOS(IMP, 0x8A, 2)},
    [M_TXS] = {NMOS(IMP, 0x9A, 2)},
    [M_TYA] = {NMOS(IMP, 0x98, 2)},

    [M_ANC] = {NMOSX(IMM, 0x0B, 2)},
    [M_ARR] = {NMOSX(IMM, 0x6B, 2)},
    [M_ASR] = {NMOSX(IMM, 0x4B, 2)},
    [M_DCP] = READ_MODIFY_WRITE(0xC3),
    [M_ISB] = READ_MODIFY_WRITE(0xE3),
    [M_LAX] = {NMOSX(ZP, 0xA7, 3), NMOSX(ZPY, 0xB7, 4), NMOSX(ABS, 0xAF, 4),
               NMOSX_P(ABY, 0xBF, 4), NMOSX(INX, 0xA3, 6), NMOSX_P(INY, 0xB3, 5)},
    [M_LDS] = {NMOSX_P(ABY, 0xBB, 4)},
    [M_RLA] = READ_MODIFY_WRITE(0x23),
    [M_RRA] = READ_MODIFY_WRITE(0x63),
    [M_SAX] = {NMOSX(ZP, 0x87, 3), NMOSX(ZPY, 0x97, 4), NMOSX(ABS, 0x8F, 4),
               NMOSX(INX, 0x83, 6)},
    [M_SBX] = {NMOSX(IMM, 0xCB, 2)},
    [M_SLO] = READ_MODIFY_WRITE(0x03),
    [M_SRE] = READ_MODIFY_WRITE(0x43),

    [M_BBR] = {ROCKWELL(BRL, 0x0F, 5)},
    [M_BBS] = {ROCKWELL(BRL, 0x8F, 5)},
    [M_RMB] = {ROCKWELL(BIT, 0x07, 5)},
    [M_SMB] = {ROCKWELL(BIT, 0x87, 5)},
};
// clang-format on

static const char NAMES[MNEMONIC_COUNT][4] = {
#define X(name) #name,
    MOS6502_MNEMONICS(X) MOS6502_EXTRA_MNEMONICS(X)
#undef X
};

static const struct {
    char name[4];
    Mnemonic mnemonic;
} OTHER_EXTRA_NAMES[] = {{"ALR", M_ASR}, {"AXS", M_SBX}, {"DCM", M_DCP}, {"INS", M_ISB},
                         {"ISC", M_ISB}, {"LAE", M_LDS}, {"LAS", M_LDS}};

static const char *const CPU_NAMES[CPU_COUNT] = {"6502", "65c02", "6502x", "r65c02"};

static const struct {
    uint8_t size;
    char prefix[2];
    char suffix[4];
} MODES[MODE_COUNT] = {
    [IMP] = {1, "", ""},   [ACC] = {1, "A", ""},    [IMM] = {2, "#", ""},
    [ZP] = {2, "", ""},    [ZPX] = {2, "", ",X"},   [ZPY] = {2, "", ",Y"},
    [ABS] = {3, "", ""},   [ABX] = {3, "", ",X"},   [ABY] = {3, "", ",Y"},
    [IND] = {2, "(", ")"}, [INX] = {2, "(", ",X)"}, [INY] = {2, "(", "),Y"},
    [JIN] = {3, "(", ")"}, [JIX] = {3, "(", ",X)"}, [REL] = {2, "", ""},
    [BIT] = {2, "", ""},   [BRL] = {3, "", ""},
};

const Mos6502Opcode *mos6502_opcode(Mnemonic mnemonic, AddressMode mode, Mos6502Cpu cpu) {
    const Mos6502Opcode *opcode = &OPCODES[mnemonic][mode];
    return opcode->cpus >> cpu & 1 ? opcode : NULL;
}

const char *mos6502_cpu_name(Mos6502Cpu cpu) {
    return CPU_NAMES[cpu];
}

Mos6502Cpu mos6502_find_cpu(Text name) {
    int cpu = 0;
    while (cpu < CPU_COUNT && !text_equal_nocase(name, text_of(CPU_NAMES[cpu]))) {
        cpu++;
    }
    return (Mos6502Cpu)cpu;
}

// The 65C02 spends a cycle on mending JMP (abs), and saves one on most indexed shifts.
static void apply_65c02_timing(Mos6502Instruction *instruction) {
    Mnemonic mnemonic = (Mnemonic)instruction->mnemonic;
    bool is_shift =
        mnemonic == M_ASL || mnemonic == M_LSR || mnemonic == M_ROL || mnemonic == M_ROR;
    if (instruction->mode == MODE_JUMP_INDIRECT) {
        instruction->cycles++;
    } else if (is_shift && instruction->mode == MODE_ABSOLUTE_X) {
        instruction->cycles--;
        instruction->page_penalty = true;
    }
}

Mos6502Instruction mos6502_instruction(Mnemonic mnemonic, AddressMode mode, Mos6502Cpu cpu) {
    const Mos6502Opcode *opcode = &OPCODES[mnemonic][mode];
    Mos6502Instruction instruction = {(uint8_t)mnemonic, (uint8_t)mode, opcode->cycles,
                                      opcode->page_penalty};
    if (mos6502_base_cpu(cpu) == CPU_65C02) {
        apply_65c02_timing(&instruction);
    }
    return instruction;
}

void mos6502_decoder_init(Mos6502Decoder *decoder, Mos6502Cpu cpu) {
    *decoder = (Mos6502Decoder){0};
    for (int mnemonic = 0; mnemonic < MNEMONIC_COUNT; mnemonic++) {
        bool is_other_name = mnemonic == M_CLR || mnemonic == M_DEA || mnemonic == M_INA;
        for (int mode = 0; mode < MODE_COUNT && !is_other_name; mode++) {
            const Mos6502Opcode *opcode =
                mos6502_opcode((Mnemonic)mnemonic, (AddressMode)mode, cpu);
            if (!opcode) {
                continue;
            }
            Mos6502Instruction *instruction = &decoder->instructions[opcode->code];
            *instruction = mos6502_instruction((Mnemonic)mnemonic, (AddressMode)mode, cpu);
            for (int bit = 1; bit < MOS6502_BITS && mode >= MODE_BIT; bit++) {
                instruction[bit << MOS6502_BIT_SHIFT] = *instruction;
            }
        }
    }
}

const char *mos6502_mnemonic_name(Mnemonic mnemonic) {
    return NAMES[mnemonic];
}

// Clearing bit 5 makes a letter upper case, and makes nothing else a letter.
static unsigned packed(const char *letters) {
    const uint8_t *bytes = (const uint8_t *)letters;
    return ((unsigned)bytes[2] << 16 | (unsigned)bytes[1] << 8 | bytes[0]) & 0xDFDFDFU;
}

Mnemonic mos6502_find_mnemonic(Text text) {
    for (int i = 0; text.length >= MNEMONIC_LENGTH && i < FIRST_EXTRA_MNEMONIC; i++) {
        if (packed(NAMES[i]) == packed(text.chars)) {
            return (Mnemonic)i;
        }
    }
    return MNEMONIC_COUNT;
}

Mnemonic mos6502_recall_mnemonic(MnemonicCache *cache, Text text) {
    if (text.length < MNEMONIC_LENGTH) {
        return MNEMONIC_COUNT;
    }
    // No entry is 0 once it has been set.
    uint32_t key = packed(text.chars) << 1 | 1;
    size_t slot = (uint32_t)(key * 0x9E3779B1U) >> (32 - MNEMONIC_CACHE_BITS);
    if (cache->keys[slot] != key) {
        cache->keys[slot] = key;
        cache->mnemonics[slot] = (uint8_t)mos6502_find_mnemonic(text);
    }
    return (Mnemonic)cache->mnemonics[slot];
}

Mnemonic mos6502_find_extra_mnemonic(Text word) {
    unsigned wanted = word.length == MNEMONIC_LENGTH ? packed(word.chars) : 0;
    for (int i = FIRST_EXTRA_MNEMONIC; wanted != 0 && i < MNEMONIC_COUNT; i++) {
        if (packed(NAMES[i]) == wanted) {
            return (Mnemonic)i;
        }
    }
    for (size_t i = 0; wanted != 0 && i < COUNT_OF(OTHER_EXTRA_NAMES); i++) {
        if (packed(OTHER_EXTRA_NAMES[i].name) == wanted) {
            return OTHER_EXTRA_NAMES[i].mnemonic;
        }
    }
    return MNEMONIC_COUNT;
}

bool mos6502_has_mnemonic(Mnemonic mnemonic, Mos6502Cpu cpu) {
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        if (mos6502_opcode(mnemonic, (AddressMode)mode, cpu)) {
            return true;
        }
    }
    return false;
}

unsigned mos6502_size(AddressMode mode) {
    return MODES[mode].size;
}

const char *mos6502_mode_prefix(AddressMode mode) {
    return MODES[mode].prefix;
}

const char *mos6502_mode_suffix(AddressMode mode) {
    return MODES[mode].suffix;
}

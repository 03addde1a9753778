// The instructions of the 6502 family: one table for encoding, cycle counts and the simulator.
#ifndef ADDER_BACKENDS_MOS6502_OPCODES_H
#define ADDER_BACKENDS_MOS6502_OPCODES_H

#include "base/text.h"

// clang-format off
#define MOS6502_MNEMONICS(X) \
    X(ADC) X(AND) X(ASL) X(BCC) X(BCS) X(BEQ) X(BIT) X(BMI) X(BNE) X(BPL) X(BRA) X(BRK) X(BVC) \
    X(BVS) X(CLC) X(CLD) X(CLI) X(CLR) X(CLV) X(CMP) X(CPX) X(CPY) X(DEA) X(DEC) X(DEX) X(DEY) \
    X(EOR) X(INA) X(INC) X(INX) X(INY) X(JMP) X(JSR) X(LDA) X(LDX) X(LDY) X(LSR) X(NOP) X(ORA) \
    X(PHA) X(PHP) X(PHX) X(PHY) X(PLA) X(PLP) X(PLX) X(PLY) X(ROL) X(ROR) X(RTI) X(RTS) X(SBC) \
    X(SEC) X(SED) X(SEI) X(STA) X(STX) X(STY) X(STZ) X(TAX) X(TAY) X(TRB) X(TSB) X(TSX) X(TXA) \
    X(TXS) X(TYA)
// The NMOS chip's stable undocumented instructions, and Rockwell's bit instructions.
#define MOS6502_EXTRA_MNEMONICS(X) \
    X(ANC) X(ARR) X(ASR) X(DCP) X(ISB) X(LAX) X(LDS) X(RLA) X(RRA) X(SAX) X(SBX) X(SLO) X(SRE) \
    X(BBR) X(BBS) X(RMB) X(SMB)
// clang-format on

// The standard ones are in alphabetical order. CLR, DEA and INA are other names for STZ, DEC A and
// INC A.
typedef enum Mnemonic {
#define X(name) M_##name,
    MOS6502_MNEMONICS(X) MOS6502_EXTRA_MNEMONICS(X)
#undef X
        MNEMONIC_COUNT
} Mnemonic;

enum { FIRST_EXTRA_MNEMONIC = M_ANC, MNEMONIC_LENGTH = 3 };

typedef enum AddressMode {
    MODE_IMPLIED,
    MODE_ACCUMULATOR,
    MODE_IMMEDIATE,
    MODE_ZERO_PAGE,
    MODE_ZERO_PAGE_X,
    MODE_ZERO_PAGE_Y,
    MODE_ABSOLUTE,
    MODE_ABSOLUTE_X,
    MODE_ABSOLUTE_Y,
    MODE_INDIRECT,        // (zp)
    MODE_INDIRECT_X,      // (zp,X)
    MODE_INDIRECT_Y,      // (zp),Y
    MODE_JUMP_INDIRECT,   // (abs)
    MODE_JUMP_INDIRECT_X, // (abs,X)
    MODE_RELATIVE,
    MODE_BIT,          // bit, zp
    MODE_BIT_RELATIVE, // bit, zp, target
    MODE_COUNT
} AddressMode;

// The first two are numbered as BeebAsm's CPU directive numbers them. The others add the extra
// instructions to those two.
typedef enum Mos6502Cpu { CPU_6502, CPU_65C02, CPU_6502X, CPU_R65C02, CPU_COUNT } Mos6502Cpu;

// CPU_6502 or CPU_65C02: the chip whose timing and quirks this one has.
static inline Mos6502Cpu mos6502_base_cpu(Mos6502Cpu cpu) {
    return cpu == CPU_65C02 || cpu == CPU_R65C02 ? CPU_65C02 : CPU_6502;
}

// As in @cpu("6502x").
const char *mos6502_cpu_name(Mos6502Cpu cpu);

// Matches in any letter case. CPU_COUNT if there is none.
Mos6502Cpu mos6502_find_cpu(Text name);

typedef struct Mos6502Opcode {
    uint8_t code;      // in the two bit modes, for bit 0
    uint8_t cycles;    // on the first CPU that has it
    uint8_t cpus;      // a bit for each Mos6502Cpu that has it
    bool page_penalty; // one more cycle when indexing, or a taken branch, crosses a page
} Mos6502Opcode;

// In the two bit modes, the opcode holds the number of the bit.
enum { MOS6502_BIT_SHIFT = 4, MOS6502_BITS = 8 };

static inline unsigned mos6502_bit_of(uint8_t opcode) {
    return (unsigned)(opcode >> MOS6502_BIT_SHIFT) % MOS6502_BITS;
}

// NULL if the CPU has no such instruction, or the mode is MODE_COUNT.
const Mos6502Opcode *mos6502_opcode(Mnemonic mnemonic, AddressMode mode, Mos6502Cpu cpu);

// What an opcode means, and how long it takes, on one CPU.
typedef struct Mos6502Instruction {
    uint8_t mnemonic; // a Mnemonic; from a decoder, never one of the other names
    uint8_t mode;     // an AddressMode
    uint8_t cycles;   // 0 if this CPU has no such instruction
    bool page_penalty;
} Mos6502Instruction;

// The CPU must have the instruction.
Mos6502Instruction mos6502_instruction(Mnemonic mnemonic, AddressMode mode, Mos6502Cpu cpu);

// The table turned inside out, to be indexed by opcode.
typedef struct Mos6502Decoder {
    Mos6502Instruction instructions[256];
} Mos6502Decoder;

void mos6502_decoder_init(Mos6502Decoder *decoder, Mos6502Cpu cpu);

const char *mos6502_mnemonic_name(Mnemonic mnemonic);

// Matches the first three characters, in any letter case, with the standard mnemonics.
// MNEMONIC_COUNT if they are none.
Mnemonic mos6502_find_mnemonic(Text text);

enum { MNEMONIC_CACHE_BITS = 10 };

// Earlier answers of that function. All zeros is an empty one.
typedef struct MnemonicCache {
    uint32_t keys[1 << MNEMONIC_CACHE_BITS];
    uint8_t mnemonics[1 << MNEMONIC_CACHE_BITS];
} MnemonicCache;

// Gives the same answers, for a parser that asks on every line.
Mnemonic mos6502_recall_mnemonic(MnemonicCache *cache, Text text);

// Matches the extra ones and their other names, but only as a whole word.
Mnemonic mos6502_find_extra_mnemonic(Text word);
bool mos6502_has_mnemonic(Mnemonic mnemonic, Mos6502Cpu cpu);

// Whether its operand is the address of code that it may go to.
static inline bool mos6502_has_target(Mnemonic mnemonic, AddressMode mode) {
    return mode == MODE_RELATIVE || mode == MODE_BIT_RELATIVE ||
           (mode == MODE_ABSOLUTE && (mnemonic == M_JMP || mnemonic == M_JSR));
}

// The size of an instruction in this mode, opcode included.
unsigned mos6502_size(AddressMode mode);

// What stands before and after the operand in source, such as "(" and "),Y".
const char *mos6502_mode_prefix(AddressMode mode);
const char *mos6502_mode_suffix(AddressMode mode);

#endif

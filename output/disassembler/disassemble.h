// Machine code in, source out. The source assembles to the same bytes, in BeebAsm or Octo too.
#ifndef ADDER_OUTPUT_DISASSEMBLER_DISASSEMBLE_H
#define ADDER_OUTPUT_DISASSEMBLER_DISASSEMBLE_H

#include "asm/assemble.h"
#include "backends/mos6502/opcodes.h"

typedef struct NamedAddress {
    const char *name; // any text: it is respelt if the syntax would misread it
    uint32_t address;
} NamedAddress;

typedef ARRAY(NamedAddress) NamedAddresses;
typedef ARRAY(uint32_t) Addresses;

// A program, and what is known of it.
typedef struct Binary {
    InstructionSet instruction_set;
    Bytes bytes;
    uint32_t origin;      // where the first byte runs; CHIP8_PROGRAM_START for CHIP-8
    Addresses entries;    // where code starts; a CHIP-8 ROM's and a sideways ROM's own are added
    NamedAddresses names; // of two for one address, the first counts

    // For the 6502.
    Mos6502Cpu cpu;
    const char *file_name; // these three are for SAVE
    uint32_t load;
    uint32_t exec;
} Binary;

// Fails if the bytes do not fit in memory, or an entry lies outside them.
bool disassemble(const Binary *binary, Buffer *source, Problem *problem);

// Whether the text is just what `disassemble` once wrote, so that nothing is lost by replacing it.
bool is_unedited_disassembly(Text source);

// Where 6502 code seems to run: the place at which the most calls land just after an RTS. False
// unless one place stands out.
bool guess_origin(Bytes bytes, uint32_t *origin);

// Whether the bytes start with the header of a sideways ROM, which runs at SIDEWAYS_START.
bool is_sideways_rom(Bytes bytes);
enum { SIDEWAYS_START = 0x8000 };

#endif

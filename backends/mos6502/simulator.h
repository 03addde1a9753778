// A 6502 or 65C02 with 64 KB of plain memory, run one instruction at a time.
#ifndef ADDER_BACKENDS_MOS6502_SIMULATOR_H
#define ADDER_BACKENDS_MOS6502_SIMULATOR_H

#include "backends/mos6502/opcodes.h"

enum { MOS6502_MEMORY_SIZE = 0x10000, MOS6502_STACK_PAGE = 0x100, MOS6502_BREAK_VECTOR = 0xFFFE };

typedef enum Mos6502Flag {
    FLAG_CARRY = 0x01,
    FLAG_ZERO = 0x02,
    FLAG_INTERRUPT = 0x04,
    FLAG_DECIMAL = 0x08,
    FLAG_OVERFLOW = 0x40,
    FLAG_NEGATIVE = 0x80,
} Mos6502Flag;

typedef struct Mos6502 {
    Mos6502Cpu cpu;
    uint16_t pc;
    uint8_t a;
    uint8_t x;
    uint8_t y;
    uint8_t s;
    uint8_t flags; // only the bits of Mos6502Flag: the other two exist only on the stack
    uint64_t cycles;
    uint16_t operand; // the address that the last instruction worked on, if it had one
    Mos6502Decoder decoder;
    uint8_t memory[MOS6502_MEMORY_SIZE];
} Mos6502;

// Memory, registers and flags are zero, and the stack is empty.
void mos6502_init(Mos6502 *machine, Mos6502Cpu cpu);

// False, with nothing changed, if the opcode at pc is undocumented.
bool mos6502_step(Mos6502 *machine);

// What JSR and RTS do to the stack and to pc, for a caller that stands in for code. They take no
// cycles.
void mos6502_call(Mos6502 *machine, uint16_t target, uint16_t return_to);
void mos6502_return(Mos6502 *machine);

static inline void mos6502_set_flag(Mos6502 *machine, Mos6502Flag flag, bool on) {
    machine->flags = (uint8_t)(on ? machine->flags | flag : machine->flags & ~flag);
}

#endif

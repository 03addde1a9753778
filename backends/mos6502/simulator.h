// A 6502 or 65C02 that runs one instruction at a time, and reaches memory only through a bus.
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

// Only the accesses that an instruction means to make are made: there are no dummy reads.
typedef struct Mos6502Bus {
    void *context;
    uint8_t (*fetch)(void *context, uint16_t address); // a byte of the instruction itself
    uint8_t (*read)(void *context, uint16_t address);
    void (*write)(void *context, uint16_t address, uint8_t byte);
} Mos6502Bus;

// A bus with nothing on it but these MOS6502_MEMORY_SIZE bytes.
Mos6502Bus mos6502_plain_bus(uint8_t *memory);

typedef struct Mos6502 {
    Mos6502Cpu cpu;
    uint16_t pc;
    uint8_t a;
    uint8_t x;
    uint8_t y;
    uint8_t s;
    uint8_t flags; // only the bits of Mos6502Flag: the other two exist only on the stack
    uint64_t cycles;
    int32_t stored_at; // where the last instruction stored its result, or -1
    Mos6502Decoder decoder;
    Mos6502Bus bus;
} Mos6502;

// Registers and flags are zero, and the stack is empty.
void mos6502_init(Mos6502 *machine, Mos6502Cpu cpu, Mos6502Bus bus);

// False, with nothing changed, if the opcode at pc is not one of this CPU's.
bool mos6502_step(Mos6502 *machine);

// What JSR and RTS do to the stack and to pc, for a caller that stands in for code. They take no
// cycles.
void mos6502_call(Mos6502 *machine, uint16_t target, uint16_t return_to);
void mos6502_return(Mos6502 *machine);

static inline void mos6502_set_flag(Mos6502 *machine, Mos6502Flag flag, bool on) {
    machine->flags = (uint8_t)(on ? machine->flags | flag : machine->flags & ~flag);
}

#endif

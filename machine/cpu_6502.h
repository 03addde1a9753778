// What the machines with a 6502 have in common, beyond MOS6502_CPU.
#ifndef ADDER_MACHINE_CPU_6502_H
#define ADDER_MACHINE_CPU_6502_H

#include "backends/mos6502/simulator.h"
#include "machine/machine.h"

enum {
    // Where a routine that is called from outside the program returns to. No code can start here:
    // it is the last byte of the interrupt vector.
    OUTSIDE_ADDRESS = 0xFFFF,
    BANK_SELECT_ADDRESS = 0xFE30,
    BANK_COPY_ADDRESS = 0xF4, // where the operating system keeps the bank's number
};

// The bit of the flags that a register from REGISTER_CARRY to REGISTER_NEGATIVE stands for.
Mos6502Flag mos6502_flag_of(size_t index);

// Reads the calls off the stack: a pair of bytes that points at the end of a JSR is taken for one.
// `interrupts`, which may be NULL, has 256 items: true where S stood just after an interrupt that
// has not returned.
void mos6502_find_callers(Machine *machine, const bool *interrupts, Callers *callers);

// Says why the BRK at `address` is there. On a BBC Micro, an error's number and text follow it.
void mos6502_explain_break(const uint8_t *memory, uint16_t address, Problem *problem);

#endif

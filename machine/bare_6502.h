// A 6502 with 64 KB of memory, sixteen sideways banks, and a stand-in for the BBC Micro's operating
// system. It has no display and no interrupts.
#ifndef ADDER_MACHINE_BARE_6502_H
#define ADDER_MACHINE_BARE_6502_H

#include "machine/cpu_6502.h"

// Every bank starts with what `initial` has at SIDEWAYS_START. No routine is running.
Machine *bare_6502_new(Mos6502Cpu cpu, const uint8_t *initial);

#endif

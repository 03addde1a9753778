// The BBC Micro's operating system calls: their names, and stand-ins for the bare 6502.
#ifndef ADDER_MACHINE_BBC_OS_H
#define ADDER_MACHINE_BBC_OS_H

#include "machine/cpu_6502.h"

// The name of the call at this address, or NULL.
const char *bbc_os_call_name(uint16_t address);

// The address of the call with this name, in either letter case, or -1.
int bbc_os_find_call(Text name);

// Gives the system's variables their usual values, unless the program has something there.
void bbc_os_set_variables(uint8_t *memory, Mos6502Cpu cpu);

// Does what the call at the CPU's pc would do, but for returning. It takes from the machine's
// input and adds to its output.
bool bbc_os_call(Machine *machine, Mos6502 *cpu, KeySet keys, Problem *problem);

#endif

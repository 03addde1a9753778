// Tells when a program runs into its data. Programs also write instructions with EQUB and bring in
// code with INCBIN, so the data is first read as code, and is let through if that makes sense.
#ifndef ADDER_MACHINE_BBC_DATA_GUARD_H
#define ADDER_MACHINE_BBC_DATA_GUARD_H

#include "asm/assemble.h"
#include "backends/mos6502/opcodes.h"

// All zeros guards nothing.
typedef struct DataGuard {
    const Assembly *assembly;
    bool guarded[MEMORY_SIZE]; // no statement puts anything but data here
    bool used[MEMORY_SIZE];
    bool starts_short_data[MEMORY_SIZE]; // a statement no longer than an instruction
} DataGuard;

// The assembly may be NULL.
void data_guard_init(DataGuard *guard, const Assembly *assembly);

// Whether to let the program go on at a guarded address. If so, it is guarded no longer.
bool data_guard_allows(DataGuard *guard, const Mos6502Decoder *decoder, const uint8_t *memory,
                       uint16_t address);

#endif

// What all the machines with one kind of processor share: its registers and its instructions.
#ifndef ADDER_MACHINE_CPU_H
#define ADDER_MACHINE_CPU_H

#include "base/buffer.h"
#include "base/problem.h"

enum { LONGEST_INSTRUCTION = 4, RECORDED_REGISTERS = 18 };

typedef struct Machine Machine;

typedef struct Register {
    const char *name;
    uint16_t highest;
    bool yields; // a name of the program's that is spelt the same hides it
} Register;

// The rows of each CPU's table of registers.
typedef enum Mos6502Register {
    REGISTER_A,
    REGISTER_X,
    REGISTER_Y,
    REGISTER_S,
    REGISTER_CARRY,
    REGISTER_ZERO,
    REGISTER_INTERRUPT,
    REGISTER_DECIMAL,
    REGISTER_OVERFLOW,
    REGISTER_NEGATIVE,
    REGISTER_6502_PC,
    REGISTER_BANK,
    MOS6502_REGISTER_COUNT
} Mos6502Register;

typedef enum Chip8Register {
    REGISTER_I = 16, // after v0 to vF
    REGISTER_CHIP8_PC,
    REGISTER_DELAY,
    REGISTER_BUZZER,
    REGISTER_PITCH,
    REGISTER_PLANE,
    REGISTER_HIRES,
    CHIP8_REGISTER_COUNT
} Chip8Register;

// What profiles and the debugger need to know of an instruction.
typedef struct Decoded {
    uint8_t size;
    bool calls;
    bool returns;
    bool ends_interrupt;
    uint8_t operand_width; // of the variable or the pointer at `target`; 0 if it has none
    bool jumps;            // always or sometimes, to `target`
    bool always_jumps;
    uint16_t target;
    bool only_looks; // a loop of such instructions changes nothing, so it can only be waiting
    bool waits;      // for a key, all by itself
} Decoded;

// How to go on once a routine that was called from outside the program has returned.
typedef struct OutsideCall {
    uint16_t pc;
    unsigned depth;
    bool was_waiting;
    bool had_exited;
} OutsideCall;

typedef struct Cpu {
    const char *clock_unit; // "cycles" or "instructions"
    const char *hex_prefix;
    bool big_endian;
    const Register *registers;
    size_t register_count;
    size_t general_count; // the first so many hold a byte each, and can be read as a row of bytes
    size_t pc_index;

    // `bytes` are the LONGEST_INSTRUCTION at `address`.
    Decoded (*decode)(const Machine *machine, uint16_t address, const uint8_t *bytes);

    // `target`, if it is not NULL, is written in place of the address that the instruction names.
    void (*disassemble)(const Machine *machine, uint16_t address, const uint8_t *bytes,
                        const char *target, Buffer *out);

    // Appends what Executed.registers has after the general registers.
    void (*describe_recorded)(const uint8_t *registers, Buffer *out);

    // Enters a routine. Runs then stop at its return, given the machine's new depth as their limit.
    OutsideCall (*call)(Machine *machine, uint16_t address);

    bool (*has_returned)(const Machine *machine, OutsideCall call);

    // Once it has, puts the machine back where it was.
    void (*finish_call)(Machine *machine, OutsideCall call);
} Cpu;

extern const Cpu MOS6502_CPU;
extern const Cpu CHIP8_CPU;

// Appends `width` bytes in the CPU's order.
void cpu_append_number(const Cpu *cpu, unsigned number, int width, Buffer *bytes);

// Such as "17 cycles" or "1 instruction".
void cpu_append_time(const Cpu *cpu, uint64_t time, Buffer *out);

#endif

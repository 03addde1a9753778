#include "machine/cpu_6502.h"

#include "backends/mos6502/disassemble.h"

enum { JSR_OPCODE = 0x20, LONGEST_ERROR = 60 };

static const Register REGISTERS[MOS6502_REGISTER_COUNT] = {
    {"A", 0xFF, false}, {"X", 0xFF, false}, {"Y", 0xFF, false},   {"S", 0xFF, false},
    {"C", 1, false},    {"Z", 1, false},    {"I", 1, false},      {"D", 1, false},
    {"V", 1, false},    {"N", 1, false},    {"pc", 0xFFFF, true}, {"bank", 15, true},
};

Mos6502Flag mos6502_flag_of(size_t index) {
    static const Mos6502Flag FLAGS[] = {FLAG_CARRY,   FLAG_ZERO,     FLAG_INTERRUPT,
                                        FLAG_DECIMAL, FLAG_OVERFLOW, FLAG_NEGATIVE};
    return FLAGS[index - REGISTER_CARRY];
}

// ---- Instructions

// An indexed load could be following a list, which is work.
static bool only_looks(Mos6502Instruction instruction) {
    switch (instruction.mnemonic) {
    case M_LDA:
    case M_LDX:
    case M_LDY:
    case M_AND:
    case M_BIT:
    case M_CMP:
    case M_CPX:
    case M_CPY:
        return instruction.mode == MODE_IMMEDIATE || instruction.mode == MODE_ZERO_PAGE ||
               instruction.mode == MODE_ABSOLUTE;
    case M_CLI:
    case M_SEI:
    case M_NOP:
        return true;
    default:
        return false;
    }
}

static uint8_t operand_width(Mos6502Instruction instruction) {
    AddressMode mode = (AddressMode)instruction.mode;
    if (mode >= MODE_INDIRECT && mode <= MODE_JUMP_INDIRECT_X) {
        return 2;
    }
    return mode >= MODE_ZERO_PAGE && mode <= MODE_ABSOLUTE_Y && instruction.mnemonic != M_JMP &&
           instruction.mnemonic != M_JSR;
}

static Decoded decode(const Machine *machine, uint16_t address, const uint8_t *bytes) {
    Mos6502Instruction instruction = machine->decoder.instructions[bytes[0]];
    if (instruction.cycles == 0) {
        return (Decoded){.size = 1};
    }
    bool jumps = instruction.mode == MODE_RELATIVE ||
                 (instruction.mnemonic == M_JMP && instruction.mode == MODE_ABSOLUTE);
    return (Decoded){.size = (uint8_t)mos6502_size((AddressMode)instruction.mode),
                     .calls = instruction.mnemonic == M_JSR,
                     .returns = instruction.mnemonic == M_RTS,
                     .ends_interrupt = instruction.mnemonic == M_RTI,
                     .operand_width = operand_width(instruction),
                     .jumps = jumps,
                     .always_jumps =
                         jumps && (instruction.mnemonic == M_JMP || instruction.mnemonic == M_BRA),
                     .target = mos6502_operand(instruction, address, bytes),
                     .only_looks = jumps || only_looks(instruction)};
}

static void disassemble(const Machine *machine, uint16_t address, const uint8_t *bytes,
                        const char *target, Buffer *out) {
    mos6502_disassemble(machine->decoder.instructions[bytes[0]], address, bytes, target, out);
}

static void describe_recorded(const uint8_t *registers, Buffer *out) {
    for (size_t i = REGISTER_NEGATIVE; i >= REGISTER_CARRY; i--) {
        bool is_set = registers[0] & mos6502_flag_of(i);
        buffer_string(out, is_set ? REGISTERS[i].name : "-");
    }
}

// ---- Calls

static void push(Machine *machine, uint8_t byte) {
    unsigned s = machine->kind->get(machine, REGISTER_S);
    machine->kind->write(machine, CURRENT_BANK, (uint16_t)(MOS6502_STACK_PAGE + s),
                         (Bytes){&byte, 1});
    machine->kind->set(machine, REGISTER_S, (s - 1) & 0xFF);
}

static OutsideCall call(Machine *machine, uint16_t address) {
    OutsideCall outside = {.pc = machine->pc, .depth = machine->depth};
    push(machine, (OUTSIDE_ADDRESS - 1) >> 8);
    push(machine, (OUTSIDE_ADDRESS - 1) & 0xFF);
    machine->kind->set(machine, REGISTER_6502_PC, address);
    machine_set_trap(machine, OUTSIDE_ADDRESS, TRAP_EXECUTE, true);
    return outside;
}

static bool has_returned(const Machine *machine, OutsideCall outside) {
    (void)outside;
    return machine->pc == OUTSIDE_ADDRESS;
}

static void finish_call(Machine *machine, OutsideCall outside) {
    machine->kind->set(machine, REGISTER_6502_PC, outside.pc);
}

const Cpu MOS6502_CPU = {
    .clock_unit = "cycles",
    .hex_prefix = "&",
    .registers = REGISTERS,
    .register_count = MOS6502_REGISTER_COUNT,
    .general_count = REGISTER_S + 1,
    .pc_index = REGISTER_6502_PC,
    .decode = decode,
    .disassemble = disassemble,
    .describe_recorded = describe_recorded,
    .call = call,
    .has_returned = has_returned,
    .finish_call = finish_call,
};

void mos6502_find_callers(Machine *machine, const bool *interrupts, Callers *callers) {
    const uint8_t *memory = machine_memory(machine);
    const uint8_t *stack = memory + MOS6502_STACK_PAGE;
    for (unsigned s = 0xFF - machine->depth; s + 2 <= 0xFF;) {
        uint16_t call_address = (uint16_t)((stack[s + 2] << 8 | stack[s + 1]) - 2);
        if (interrupts && interrupts[s] && s + 3 <= 0xFF) {
            ARRAY_PUSH(*callers,
                       (Caller){(uint16_t)(stack[s + 3] << 8 | stack[s + 2]), 0xFF - s, true});
            s += 3;
        } else if (memory[call_address] == JSR_OPCODE && !(interrupts && interrupts[s + 1])) {
            ARRAY_PUSH(*callers, (Caller){call_address, 0xFF - s, false});
            s += 2;
        } else {
            s++;
        }
    }
}

void mos6502_explain_break(const uint8_t *memory, uint16_t address, Problem *problem) {
    char message[LONGEST_ERROR + 1] = "";
    for (int i = 0; i < LONGEST_ERROR && (i == 0 || message[i - 1]); i++) {
        uint8_t byte = memory[(uint16_t)(address + 2 + i)];
        message[i] = (char)(byte >= ' ' && byte <= '~' ? byte : 0);
    }
    if (message[0]) {
        problem_set(problem, "BRK raised error %d, \"%s\"", memory[(uint16_t)(address + 1)],
                    message);
    } else {
        problem_set(problem, "the program ran into BRK or empty memory");
    }
}

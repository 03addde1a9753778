#include "machine/chip8_machine.h"

static const Register REGISTERS[CHIP8_REGISTER_COUNT] = {
    {"v0", 0xFF, true},    {"v1", 0xFF, true},   {"v2", 0xFF, true},    {"v3", 0xFF, true},
    {"v4", 0xFF, true},    {"v5", 0xFF, true},   {"v6", 0xFF, true},    {"v7", 0xFF, true},
    {"v8", 0xFF, true},    {"v9", 0xFF, true},   {"vA", 0xFF, true},    {"vB", 0xFF, true},
    {"vC", 0xFF, true},    {"vD", 0xFF, true},   {"vE", 0xFF, true},    {"vF", 0xFF, true},
    {"i", 0xFFFF, true},   {"pc", 0xFFFF, true}, {"delay", 0xFF, true}, {"buzzer", 0xFF, true},
    {"pitch", 0xFF, true}, {"plane", 3, true},   {"hires", 1, true},
};

static uint16_t word_of(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static Decoded decode(const Machine *machine, uint16_t address, const uint8_t *bytes) {
    static const bool ONLY_LOOKS[C8_INVALID + 1] = {
        [C8_JUMP] = true,        [C8_SKIP_EQUAL_BYTE] = true, [C8_SKIP_UNEQUAL_BYTE] = true,
        [C8_SKIP_EQUAL] = true,  [C8_SKIP_UNEQUAL] = true,    [C8_SKIP_KEY] = true,
        [C8_SKIP_NO_KEY] = true, [C8_GET_DELAY] = true,       [C8_SET_BYTE] = true};
    (void)machine;
    (void)address;
    uint16_t word = word_of(bytes);
    Chip8Operation operation = chip8_decode(word);
    // Octo spells <, >, <= and >= as a copy to vF and a subtraction there.
    bool compares = (word >> 8 & 0xF) == 0xF && (operation == C8_COPY || operation == C8_SUBTRACT ||
                                                 operation == C8_SUBTRACT_FROM);
    return (Decoded){.size = operation == C8_SET_I_LONG ? 4 : 2,
                     .calls = operation == C8_CALL,
                     .returns = operation == C8_RETURN,
                     .operand_width = operation == C8_SET_I || operation == C8_SET_I_LONG,
                     .jumps = operation == C8_JUMP,
                     .always_jumps = operation == C8_JUMP,
                     .target = operation == C8_SET_I_LONG ? word_of(bytes + 2) : word & 0xFFF,
                     .only_looks = ONLY_LOOKS[operation] || compares,
                     .waits = operation == C8_WAIT_KEY};
}

static void disassemble(const Machine *machine, uint16_t address, const uint8_t *bytes,
                        const char *target, Buffer *out) {
    (void)machine;
    (void)address;
    chip8_disassemble(word_of(bytes), word_of(bytes + 2), target, out);
}

static void describe_recorded(const uint8_t *registers, Buffer *out) {
    buffer_string(out, "i=");
    buffer_hex(out, word_of(registers), 4);
}

static bool has_returned(const Machine *machine, OutsideCall outside) {
    return machine->depth <= outside.depth && machine->state == MACHINE_RUNNING;
}

const Cpu CHIP8_CPU = {
    .clock_unit = "instructions",
    .hex_prefix = "0x",
    .big_endian = true,
    .registers = REGISTERS,
    .register_count = CHIP8_REGISTER_COUNT,
    .general_count = REGISTER_I,
    .pc_index = REGISTER_CHIP8_PC,
    .decode = decode,
    .disassemble = disassemble,
    .describe_recorded = describe_recorded,
    .call = chip8_machine_call,
    .has_returned = has_returned,
    .finish_call = chip8_machine_finish_call,
};

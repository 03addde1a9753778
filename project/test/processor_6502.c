// The 6502 as tests see it, with a stand-in for the BBC Micro's operating system.
#include "project/test/test.h"

// No code can start here: it is the last byte of the interrupt vector.
enum { RETURN_ADDRESS = 0xFFFF };
enum { BRK_OPCODE = 0x00, RTS_CYCLES = 6, LONGEST_ERROR = 60 };
enum { FIRST_FLAG = 4 };

static const Register REGISTERS[] = {{"A", 0xFF}, {"X", 0xFF}, {"Y", 0xFF}, {"S", 0xFF},
                                     {"C", 1},    {"Z", 1},    {"I", 1},    {"D", 1},
                                     {"V", 1},    {"N", 1},    {NULL, 0}};
static const Mos6502Flag FLAGS[] = {FLAG_CARRY,   FLAG_ZERO,     FLAG_INTERRUPT,
                                    FLAG_DECIMAL, FLAG_OVERFLOW, FLAG_NEGATIVE};
static const char *const STEP_KEYS[] = {"load",  "set",    "stub",  "keys",   "input",
                                        "call",  "until",  "limit", "expect", "output",
                                        "calls", "cycles", NULL};

static void start(Test *test) {
    const Assembly *assembly = test->suite->assembly;
    test->mos6502 = memory_zeroed(1, sizeof *test->mos6502);
    mos6502_init(test->mos6502, (Mos6502Cpu)assembly->cpu);
    test->memory = memcpy(test->mos6502->memory, assembly->memory, MEMORY_SIZE);
    test->mos6502->pc = RETURN_ADDRESS;
}

static uint8_t *whole_register(Mos6502 *machine, size_t index) {
    uint8_t *const registers[FIRST_FLAG] = {&machine->a, &machine->x, &machine->y, &machine->s};
    return registers[index];
}

static unsigned get(const Test *test, size_t index) {
    return index < FIRST_FLAG ? *whole_register(test->mos6502, index)
                              : (test->mos6502->flags & FLAGS[index - FIRST_FLAG]) != 0;
}

static void set(Test *test, size_t index, unsigned value) {
    if (index < FIRST_FLAG) {
        *whole_register(test->mos6502, index) = (uint8_t)value;
    } else {
        mos6502_set_flag(test->mos6502, FLAGS[index - FIRST_FLAG], value);
    }
}

static uint64_t cycles_so_far(const Test *test) {
    return test->mos6502->cycles;
}

static long next_address(const Test *test) {
    return test->mos6502->pc;
}

static void call(Test *test, uint16_t address) {
    test->caller_pc = test->mos6502->pc;
    mos6502_call(test->mos6502, address, RETURN_ADDRESS);
}

static bool finish_call(Test *test) {
    if (test->mos6502->pc != RETURN_ADDRESS) {
        return false;
    }
    test->mos6502->pc = test->caller_pc;
    return true;
}

static bool return_at_once(Test *test, Problem *problem) {
    (void)problem;
    mos6502_return(test->mos6502);
    test->mos6502->cycles += RTS_CYCLES;
    return true;
}

static bool stores(Mos6502Instruction instruction) {
    static const bool STORES[MNEMONIC_COUNT] = {
        [M_STA] = true, [M_STX] = true, [M_STY] = true, [M_STZ] = true,
        [M_ASL] = true, [M_LSR] = true, [M_ROL] = true, [M_ROR] = true,
        [M_INC] = true, [M_DEC] = true, [M_TRB] = true, [M_TSB] = true};
    return STORES[instruction.mnemonic] && instruction.mode != MODE_ACCUMULATOR;
}

// On a BBC Micro, BRK raises the error whose number and message follow it.
static bool explain_break(Test *test, Problem *problem) {
    uint16_t pc = test->mos6502->pc;
    char message[LONGEST_ERROR + 1] = "";
    for (int i = 0; i < LONGEST_ERROR && (i == 0 || message[i - 1]); i++) {
        uint8_t byte = test->memory[(uint16_t)(pc + 2 + i)];
        message[i] = (char)(byte >= ' ' && byte <= '~' ? byte : 0);
    }
    if (message[0]) {
        test->last_pc = pc;
        return FAIL(problem, "BRK at &%04X raised error %d, \"%s\"", pc,
                    test->memory[(uint16_t)(pc + 1)], message);
    }
    return FAIL(problem, "the program ran into BRK or empty memory at &%04X", pc);
}

static bool advance(Test *test, Problem *problem) {
    Mos6502 *machine = test->mos6502;
    uint16_t pc = machine->pc;
    uint8_t opcode = machine->memory[pc];
    if (pc == RETURN_ADDRESS) {
        return FAIL(problem, "no routine is running; start one with 'call'");
    }
    if (opcode == BRK_OPCODE && bbc_os_call_name(pc)) {
        return bbc_os_call(test, problem) && return_at_once(test, problem);
    }
    bool has_handler = machine->memory[MOS6502_BREAK_VECTOR] || machine->memory[RETURN_ADDRESS];
    if (opcode == BRK_OPCODE && !has_handler) {
        return explain_break(test, problem);
    }
    if (!mos6502_step(machine)) {
        return FAIL(problem, "the program ran into &%02X at &%04X, which is no %s instruction",
                    opcode, pc, machine->cpu == CPU_6502 ? "6502" : "65C02");
    }
    test->last_pc = pc;
    if (stores(machine->decoder.instructions[opcode])) {
        test->writers[machine->operand] = pc + 1U;
    }
    return true;
}

const Processor MOS6502_PROCESSOR = {
    .clock_unit = "cycles",
    .registers = REGISTERS,
    .step_keys = STEP_KEYS,
    .lowest_key = -MOST_KEYS,
    .highest_key = -1,
    .start = start,
    .get = get,
    .set = set,
    .clock = cycles_so_far,
    .next_address = next_address,
    .call = call,
    .finish_call = finish_call,
    .advance = advance,
    .return_at_once = return_at_once,
};

// The CHIP-8 machine as tests see it.
#include "project/test/test.h"

enum { KEY_COUNT = 16, RANDOM_SEED = 1 };
enum { REGISTER_I = 16, REGISTER_DELAY, REGISTER_BUZZER, REGISTER_PITCH, REGISTER_PLANE };
enum { REGISTER_HIRES = REGISTER_PLANE + 1 };

static const Register REGISTERS[] = {
    {"v0", 0xFF},     {"v1", 0xFF},    {"v2", 0xFF}, {"v3", 0xFF}, {"v4", 0xFF},  {"v5", 0xFF},
    {"v6", 0xFF},     {"v7", 0xFF},    {"v8", 0xFF}, {"v9", 0xFF}, {"va", 0xFF},  {"vb", 0xFF},
    {"vc", 0xFF},     {"vd", 0xFF},    {"ve", 0xFF}, {"vf", 0xFF}, {"i", 0xFFFF}, {"delay", 0xFF},
    {"buzzer", 0xFF}, {"pitch", 0xFF}, {"plane", 3}, {"hires", 1}, {NULL, 0}};
static const char *const STEP_KEYS[] = {"set",   "stub",   "keys",   "input",  "call",
                                        "until", "frames", "limit",  "expect", "screen",
                                        "at",    "calls",  "cycles", NULL};

static void start(Test *test) {
    test->chip8 = chip8_new(&test->suite->chip8_options, test->suite->assembly->rom, RANDOM_SEED);
    test->memory = test->chip8->memory;
}

static uint8_t *byte_register(Chip8 *machine, size_t index) {
    uint8_t *const others[] = {&machine->delay, &machine->buzzer, &machine->pitch,
                               &machine->planes};
    return index < REGISTER_I ? &machine->v[index] : others[index - REGISTER_DELAY];
}

static unsigned get(const Test *test, size_t index) {
    if (index == REGISTER_HIRES) {
        return test->chip8->screen.width == CHIP8_MOST_COLUMNS;
    }
    return index == REGISTER_I ? test->chip8->i : *byte_register(test->chip8, index);
}

static void set(Test *test, size_t index, unsigned value) {
    if (index == REGISTER_HIRES) {
        chip8_screen_set_mode(&test->chip8->screen, value);
    } else if (index == REGISTER_I) {
        test->chip8->i = (uint16_t)value;
    } else {
        *byte_register(test->chip8, index) = (uint8_t)value;
    }
}

static void keys_changed(Test *test) {
    unsigned keys = 0;
    for (int key = 0; key < KEY_COUNT; key++) {
        keys |= (unsigned)test->keys[key] << key;
    }
    chip8_set_keys(test->chip8, (uint16_t)keys);
}

static uint64_t instructions_so_far(const Test *test) {
    return test->chip8->instructions;
}

static long next_address(const Test *test) {
    return test->chip8->state == CHIP8_RUNNING ? test->chip8->pc : -1;
}

static void call(Test *test, uint16_t address) {
    test->caller_depth = test->chip8->depth;
    test->caller_state = test->chip8->state;
    test->chip8->state = CHIP8_RUNNING;
    chip8_call(test->chip8, address);
}

static bool finish_call(Test *test) {
    if (test->chip8->depth > test->caller_depth || test->chip8->state != CHIP8_RUNNING) {
        return false;
    }
    test->chip8->state = test->caller_state;
    return true;
}

static bool return_at_once(Test *test, Problem *problem) {
    Chip8 *machine = test->chip8;
    if (machine->depth == 0) {
        return FAIL(problem, "the stub at 0x%03X has no call to return from", machine->pc);
    }
    machine->pc = machine->stack[--machine->depth];
    machine->instructions++;
    return true;
}

// Presses the next key of the input and lets it go.
static bool tap_key(Test *test, Problem *problem) {
    unsigned key = test->input.data[test->input_used++];
    if (key >= KEY_COUNT) {
        return FAIL(problem, "'input' holds %u, and the keys are 0 to 15", key);
    }
    uint16_t held = test->chip8->keys;
    chip8_set_keys(test->chip8, (uint16_t)(held | 1U << key));
    chip8_set_keys(test->chip8, (uint16_t)(held & ~(1U << key)));
    chip8_set_keys(test->chip8, held);
    return true;
}

static void record_stores(Test *test) {
    const Chip8 *machine = test->chip8;
    uint16_t word = chip8_word_at(machine, machine->pc);
    int x = word >> 8 & 0xF;
    int count = 0;
    if ((word & 0xF0FF) == chip8_opcode(C8_SAVE)->pattern) {
        count = x + 1;
    } else if ((word & 0xF0FF) == chip8_opcode(C8_BCD)->pattern) {
        count = 3;
    } else if ((word & 0xF00F) == chip8_opcode(C8_SAVE_RANGE)->pattern) {
        count = abs(x - (word >> 4 & 0xF)) + 1;
    }
    while (count-- > 0) {
        test->writers[(uint16_t)(machine->i + count)] = machine->pc + 1U;
    }
}

static bool advance(Test *test, Problem *problem) {
    Chip8 *machine = test->chip8;
    if (machine->state == CHIP8_WAITING && test->input_used < test->input.length) {
        return tap_key(test, problem);
    }
    if (machine->state == CHIP8_WAITING && !test->may_idle) {
        return FAIL(problem, "the program is waiting for a key, and no 'input' is left");
    }
    if (machine->state == CHIP8_EXITED) {
        machine->frame++;
        return test->may_idle || FAIL(problem, "the program has exited");
    }
    if (machine->state == CHIP8_RUNNING) {
        test->last_pc = machine->pc;
        record_stores(test);
    }
    chip8_step(machine);
    return machine->state != CHIP8_CRASHED ||
           FAIL(problem, "the program crashed at 0x%03X: %s", machine->pc, machine->crash.text);
}

const Processor CHIP8_PROCESSOR = {
    .clock_unit = "instructions",
    .registers = REGISTERS,
    .step_keys = STEP_KEYS,
    .highest_key = KEY_COUNT - 1,
    .big_endian = true,
    .start = start,
    .get = get,
    .set = set,
    .keys_changed = keys_changed,
    .clock = instructions_so_far,
    .next_address = next_address,
    .call = call,
    .finish_call = finish_call,
    .advance = advance,
    .return_at_once = return_at_once,
};

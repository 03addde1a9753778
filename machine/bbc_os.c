// As much of the BBC Micro's operating system as routines need to print and to read keys. Each call
// leaves the registers and flags as the ROM does, even those that Acorn left undefined: OS 1.20's
// on a 6502, and the Master's MOS 3.20 on a 65C02. Any other call is refused, so that no test
// passes on a made-up answer. tests/e2e/os-calls.test.mjs compares them with the ROMs.
#include "machine/bbc_os.h"

#include "base/limits.h"
#include "machine/bbc_names.h"

enum { OSRDCH = 0xFFE0, OSASCI = 0xFFE3, OSNEWL = 0xFFE7, OSWRCH = 0xFFEE };
enum { OSWORD = 0xFFF1, OSBYTE = 0xFFF4 };

enum {
    FIRST_VARIABLE = 166, // OSBYTEs from here on read and write a variable each
    FIRST_VARIABLE_ADDRESS = 0x236,
    VARIABLE_COUNT = 91,
    EVENT_FLAGS_ADDRESS = 0x2BF,
    EVENT_COUNT = 10,
    BUFFER_COUNT = 9,
    FIRST_SOUND_BUFFER = 4,
    SOUND_POINTERS_ADDRESS = 0x2E5, // where each channel's next note goes
    SOUND_BUFFER_START = 0xF0,
};

// As they are when a program starts, on a Model B and on a Master.
// clang-format off
static const uint8_t VARIABLES[2][VARIABLE_COUNT] = {
    {0x90, 0x01, 0x9F, 0x0D, 0xA1, 0x02, 0x2B, 0xF0, 0x00, 0x03, 0x00, 0x00, 0x00, 0x19, 0x19,
     0x01, 0x00, 0x00, 0x4B, 0x00, 0x00, 0x0F, 0x04, 0x04, 0x00, 0xFF, 0x56, 0x00, 0x19, 0x19,
     0x32, 0x08, 0x00, 0x00, 0x00, 0x00, 0x20, 0x09, 0x00, 0x00, 0x00, 0x00, 0x00, 0x50, 0x00,
     0x03, 0x90, 0x64, 0x06, 0x81, 0x00, 0x00, 0x00, 0x09, 0x1B, 0x01, 0xD0, 0xE0, 0xF0, 0x01,
     0x80, 0x90, 0x00, 0x00, 0x00, 0xFF, 0xFF, 0xFF, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
     0x00, 0x64, 0x0A, 0x00, 0x01, 0x0A, 0x00, 0x00, 0x00, 0x00, 0x00, 0x0F, 0x01, 0x80, 0xFF,
     0x00},
    {0x90, 0x01, 0x9F, 0x0D, 0xA1, 0x02, 0x82, 0xF8, 0x00, 0x03, 0x00, 0x00, 0x00, 0x00, 0x0E,
     0x01, 0x00, 0x00, 0x4B, 0x00, 0x00, 0x0C, 0x04, 0x04, 0x00, 0xFF, 0x56, 0x00, 0x19, 0x19,
     0x1E, 0x05, 0x00, 0x00, 0x00, 0x00, 0xA0, 0x09, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
     0x03, 0x90, 0x64, 0x06, 0x81, 0x00, 0x00, 0x00, 0x09, 0x1B, 0x01, 0xD0, 0xE0, 0xF0, 0x01,
     0x80, 0x90, 0x00, 0x00, 0x00, 0xFF, 0xFF, 0xFF, 0x00, 0x00, 0x00, 0x00, 0x30, 0x01, 0x00,
     0x00, 0x52, 0x0A, 0x00, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x0C, 0x01, 0x0F, 0x0F,
     0x00}};
// clang-format on

// The call that is being made.
typedef struct OsCall {
    Machine *machine;
    Mos6502 *cpu;
    KeySet keys;
    bool is_master;
} OsCall;

enum { FIRST_CALL = 0xFFB9, LAST_CALL = 0xFFF7 };

int bbc_os_find_call(Text name) {
    for (int address = FIRST_CALL; address <= LAST_CALL; address++) {
        const char *known = bbc_os_call_name((uint16_t)address);
        if (known && text_equal_nocase(name, text_of(known))) {
            return address;
        }
    }
    return -1;
}

const char *bbc_os_call_name(uint16_t address) {
    return address >= FIRST_CALL && address <= LAST_CALL ? bbc_address_name(address) : NULL;
}

void bbc_os_set_variables(uint8_t *memory, Mos6502Cpu cpu) {
    static const uint8_t UNUSED[SOUND_POINTERS_ADDRESS + 4 - FIRST_VARIABLE_ADDRESS];
    if (memcmp(memory + FIRST_VARIABLE_ADDRESS, UNUSED, sizeof UNUSED) == 0) {
        memcpy(memory + FIRST_VARIABLE_ADDRESS, VARIABLES[mos6502_base_cpu(cpu) == CPU_65C02],
               VARIABLE_COUNT);
        memcpy(memory + SOUND_POINTERS_ADDRESS, (uint8_t[]){0xFF, 0xFF, 0xFF, 0xF2},
               4); // after the beep
    }
}

static uint8_t peek(const OsCall *os, unsigned address) {
    return os->cpu->bus.read(os->cpu->bus.context, (uint16_t)address);
}

static void poke(const OsCall *os, unsigned address, unsigned byte) {
    os->cpu->bus.write(os->cpu->bus.context, (uint16_t)address, (uint8_t)byte);
}

// Gives true, for a call that is simulated.
static bool answer(OsCall *os, unsigned x, unsigned y, bool carry) {
    os->cpu->x = (uint8_t)x;
    os->cpu->y = (uint8_t)y;
    mos6502_set_flag(os->cpu, FLAG_CARRY, carry);
    return true;
}

// ---- Characters and keys

static bool write_character(OsCall *os, uint8_t character, Problem *problem) {
    buffer_byte(&os->machine->output, character);
    mos6502_set_flag(os->cpu, FLAG_CARRY, false);
    return os->machine->output.length <= LIMIT_TEST_BYTES ||
           FAIL(problem, "the output passed the limit of %d bytes", LIMIT_TEST_BYTES);
}

static bool write_new_line(OsCall *os, Problem *problem) {
    os->cpu->a = '\r';
    return write_character(os, '\n', problem) && write_character(os, '\r', problem);
}

// Clears the carry if there is a character, and sets it if there is none.
static bool read_character(OsCall *os, uint8_t *character) {
    bool has_one = os->machine->input_used < os->machine->input.length;
    if (has_one) {
        *character = os->machine->input.data[os->machine->input_used++];
    }
    mos6502_set_flag(os->cpu, FLAG_CARRY, !has_one);
    return has_one;
}

// The ROM takes the columns from the right, and in each the rows from the top.
static bool scan_keys(OsCall *os, unsigned from) {
    if (from >= MOST_KEYS) {
        return answer(os, key_set_has(os->keys, from - MOST_KEYS) ? from : from - MOST_KEYS, 0x7F,
                      true);
    }
    unsigned y = os->is_master ? os->cpu->y : 0xEE;
    bool carry = true; // a Master clears it on meeting any key
    for (unsigned column = os->is_master ? 13 : 10; column-- > 0;) {
        for (unsigned key = 0x10 + column; key < MOST_KEYS; key += 0x10) {
            carry &= !(os->is_master && key_set_has(os->keys, key));
            if (key >= from && key_set_has(os->keys, key)) {
                return answer(os, key, y, carry);
            }
        }
    }
    return answer(os, 0xFF, y, carry);
}

static bool inkey(OsCall *os) {
    Mos6502 *cpu = os->cpu;
    if (cpu->y < 0x80) {
        bool has_one = read_character(os, &cpu->x);
        return answer(os, cpu->x, has_one ? 0 : 0xFF, !has_one);
    }
    if (cpu->x == 0) {
        return os->is_master ? answer(os, 0xFD, 0, true) : answer(os, 0xFF, 0xFF, true);
    }
    bool held = key_set_has(os->keys, (cpu->x ^ 0xFFU) % MOST_KEYS);
    return cpu->x >= 0x80 && answer(os, held ? 0xFF : 0, held ? 0xFF : 0, held);
}

// ---- OSBYTE

// The new value is (old AND `kept`) EOR `flipped`. X gets the old one, and Y the next variable.
static bool change_variable(OsCall *os, unsigned number, uint8_t flipped, uint8_t kept,
                            bool carry) {
    unsigned address = FIRST_VARIABLE_ADDRESS + number - FIRST_VARIABLE;
    uint8_t old = peek(os, address);
    poke(os, address, (old & kept) ^ flipped);
    return answer(os, old, peek(os, address + 1), carry);
}

// Sets a variable, and gives its old value in both X and Y.
static bool swap_variable(OsCall *os, unsigned address, unsigned value, bool carry) {
    uint8_t old = peek(os, address);
    poke(os, address, value);
    return answer(os, old, old, carry);
}

static unsigned variable_address(unsigned number) {
    return FIRST_VARIABLE_ADDRESS + number - FIRST_VARIABLE;
}

// With no ROM to take it, the call comes back with V set.
static bool is_unknown_osbyte(const OsCall *os, unsigned number) {
    bool has_master_rom = number == 68 || number == 69 || number == 96;
    return os->is_master ? number >= 26 && number <= 106 && !has_master_rom
                         : number >= 22 && number <= 116;
}

static bool osbyte(OsCall *os) {
    Mos6502 *cpu = os->cpu;
    uint8_t x = cpu->x;
    switch (cpu->a) {
    case 0: // the version
        return x != 0 && answer(os, os->is_master ? 3 : 1, 0, true);
    case 1: // the user's flag
        return change_variable(os, 241, x, 0, true);
    case 3: // where output goes
    case 4: // what the cursor keys do
        return change_variable(os, cpu->a + 233U, x, 0, false);
    case 9: // how long flashing colours last
    case 10:
        return swap_variable(os, variable_address(cpu->a + 185U), x, cpu->a == 10);
    case 11: // how soon keys repeat
        return change_variable(os, 196, x, 0, true);
    case 12: // and how fast; 0 brings back both defaults
        if (x == 0) {
            poke(os, variable_address(196), VARIABLES[os->is_master][196 - FIRST_VARIABLE]);
        }
        return change_variable(os, 197, x ? x : VARIABLES[os->is_master][197 - FIRST_VARIABLE], 0,
                               true) &&
               answer(os, cpu->x,
                      os->is_master && x == 0 ? peek(os, variable_address(197)) : cpu->y, true);
    case 13: // events off and on
    case 14:
        return x < EVENT_COUNT &&
               swap_variable(os, EVENT_FLAGS_ADDRESS + x, cpu->a == 14 ? 14 : 0, false);
    case 15: // flush all buffers, or the input; `input` is yet to be typed, so it stays
        return x == 0 ? answer(os, 0xFF, 0, true) : answer(os, 0, 0, false);
    case 16: // how many analogue channels to read
        return x <= 4 && change_variable(os, 189, x, 0, true) &&
               answer(os, cpu->x, x == 0 || os->is_master ? 0 : 0xFF, x == 0 || !os->is_master);
    case 18: // clear the function keys
        return answer(os, 0, 0, !os->is_master);
    case 19: // wait for the vertical sync
        return answer(os, 0, 0, true);
    case 21: // flush one buffer
        return x < BUFFER_COUNT && answer(os, x, 0, false);
    case 112: // which screen memory a Master draws in, and shows
    case 113:
        if (os->is_master) {
            poke(os, variable_address(cpu->a + 138U), x);
            return x <= 2 && answer(os, x, cpu->a, cpu->a == 113);
        }
        break;
    case 114: // shadow modes
        if (os->is_master) {
            return change_variable(os, 239, x, 0, true);
        }
        break;
    case 121:
        return scan_keys(os, x);
    case 122:
        return scan_keys(os, 16);
    case 124: // clear the Escape condition, and acknowledge it
        return answer(os, x, cpu->y, false);
    case 126:
        return answer(os, 0, cpu->y, false);
    case 129:
        return inkey(os);
    case 130: // the top of this processor's addresses
        return answer(os, 0xFF, 0xFF, true);
    default:
        break;
    }
    if (is_unknown_osbyte(os, cpu->a)) {
        return answer(os, 0xFF, 0, cpu->flags & FLAG_CARRY);
    }
    return cpu->a >= FIRST_VARIABLE && change_variable(os, cpu->a, x, cpu->y, true);
}

// ---- OSWORD

// A note takes three bytes of its channel's queue, and Y is left at the last.
static bool sound(OsCall *os, unsigned channel) {
    unsigned pointer = peek(os, SOUND_POINTERS_ADDRESS + channel);
    poke(os, SOUND_POINTERS_ADDRESS + channel, (pointer + 3) | SOUND_BUFFER_START);
    return answer(os, FIRST_SOUND_BUFFER + channel, (pointer + 2) | SOUND_BUFFER_START, false);
}

static bool osword(OsCall *os) {
    unsigned block = (unsigned)os->cpu->y << 8 | os->cpu->x;
    switch (os->cpu->a) {
    case 7:
        return peek(os, block + 1) < 0x20 && sound(os, peek(os, block) & 3U);
    case 8: // an envelope
        return answer(os, (peek(os, block) - 1U) * 16 - 1, 0, false);
    case 12: // a colour of the palette
        return answer(os, peek(os, block + 1), os->is_master ? 0 : 16, true);
    default:
        return false;
    }
}

static bool dispatch(OsCall *os, Problem *problem) {
    Mos6502 *cpu = os->cpu;
    uint8_t a = cpu->a;
    uint16_t call = cpu->pc;
    if (call == OSNEWL || (call == OSASCI && a == '\r')) {
        return write_new_line(os, problem);
    }
    if (call == OSWRCH || call == OSASCI) {
        return write_character(os, a, problem);
    }
    if (call == OSRDCH) {
        return read_character(os, &cpu->a) ||
               FAIL(problem, "OSRDCH is waiting for a key, and no 'input' is left");
    }
    uint8_t x = cpu->x;
    if (call == OSBYTE) {
        return osbyte(os) || FAIL(problem,
                                  "OSBYTE with A=%d is not simulated, for X=%d; give 'OSBYTE %d' a "
                                  "'stub', or use 'machine: bbc-b'",
                                  a, x, a);
    }
    return (call == OSWORD && osword(os)) ||
           FAIL(problem, "%s with A=%d is not simulated; give it a 'stub', or use 'machine: bbc-b'",
                bbc_os_call_name(call), a);
}

// Every call ends by pulling A, so N and Z come from that.
bool bbc_os_call(Machine *machine, Mos6502 *cpu, KeySet keys, Problem *problem) {
    OsCall os = {machine, cpu, keys, mos6502_base_cpu(cpu->cpu) == CPU_65C02};
    if (!dispatch(&os, problem)) {
        return false;
    }
    bool is_unknown = cpu->pc == OSBYTE && is_unknown_osbyte(&os, cpu->a);
    mos6502_set_flag(cpu, FLAG_OVERFLOW, is_unknown);
    mos6502_set_flag(cpu, FLAG_NEGATIVE, is_unknown || cpu->a & 0x80);
    mos6502_set_flag(cpu, FLAG_ZERO, cpu->a == 0);
    return true;
}

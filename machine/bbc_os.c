// As much of the BBC Micro's operating system as routines need to print and to read keys. A call
// that should give an answer and cannot is refused, so that no test passes on a made-up one.
#include "machine/bbc_os.h"

#include "base/limits.h"
#include "machine/bbc_names.h"

enum { OSRDCH = 0xFFE0, OSASCI = 0xFFE3, OSNEWL = 0xFFE7, OSWRCH = 0xFFEE };
enum { OSWORD = 0xFFF1, OSBYTE = 0xFFF4 };

enum {
    OSBYTE_FIRST_QUESTION = 117, // those below only change settings or wait
    OSBYTE_SCAN_KEYS = 121,
    OSBYTE_SCAN_KEYS_FROM_16 = 122,
    OSBYTE_CLEAR_ESCAPE = 124,
    OSBYTE_ACKNOWLEDGE_ESCAPE = 126,
    OSBYTE_INKEY = 129,
    OSBYTE_FIRST_VARIABLE = 166,
    FIRST_VARIABLE_ADDRESS = 0x236,
    OSWORD_SOUND = 7,
    OSWORD_ENVELOPE = 8,
    OSWORD_SET_PALETTE = 12,
};

// The call that is being made.
typedef struct OsCall {
    Machine *machine;
    Mos6502 *cpu;
    KeySet keys;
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

static bool write_character(OsCall *os, uint8_t character, Problem *problem) {
    buffer_byte(&os->machine->output, character);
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

static bool is_held(const OsCall *os, unsigned internal_number) {
    return key_set_has(os->keys, internal_number);
}

static uint8_t scan_keys(const OsCall *os, unsigned from) {
    if (from >= MOST_KEYS) {
        return (uint8_t)(is_held(os, from - MOST_KEYS) ? from : from - MOST_KEYS);
    }
    while (from < MOST_KEYS && !is_held(os, from)) {
        from++;
    }
    return (uint8_t)(from < MOST_KEYS ? from : 0xFF);
}

static void inkey(OsCall *os) {
    Mos6502 *cpu = os->cpu;
    if (cpu->y < 0x80) {
        cpu->y = read_character(os, &cpu->x) ? 0 : 0xFF;
    } else if (cpu->x == 0) {
        cpu->x = mos6502_base_cpu(cpu->cpu) == CPU_6502 ? 0xFF : 0xFD; // OS 1.20, or the Master's
        cpu->y = 0;
    } else {
        bool held = cpu->x >= 0x80 && is_held(os, cpu->x ^ 0xFFU);
        cpu->x = cpu->y = held ? 0xFF : 0;
        mos6502_set_flag(cpu, FLAG_CARRY, held);
    }
}

static void change_variable(Mos6502 *cpu) {
    uint16_t address = (uint16_t)(FIRST_VARIABLE_ADDRESS + cpu->a - OSBYTE_FIRST_VARIABLE);
    uint8_t old = cpu->bus.read(cpu->bus.context, address);
    cpu->bus.write(cpu->bus.context, address, (old & cpu->y) ^ cpu->x);
    cpu->x = old;
    cpu->y = cpu->bus.read(cpu->bus.context, address + 1);
}

static bool osbyte(OsCall *os) {
    Mos6502 *cpu = os->cpu;
    if (cpu->a == OSBYTE_INKEY) {
        inkey(os);
    } else if (cpu->a == OSBYTE_SCAN_KEYS || cpu->a == OSBYTE_SCAN_KEYS_FROM_16) {
        cpu->x = scan_keys(os, cpu->a == OSBYTE_SCAN_KEYS ? cpu->x : 16);
    } else if (cpu->a == OSBYTE_ACKNOWLEDGE_ESCAPE) {
        cpu->x = 0;
    } else if (cpu->a >= OSBYTE_FIRST_VARIABLE) {
        change_variable(cpu);
    } else if (cpu->a >= OSBYTE_FIRST_QUESTION && cpu->a != OSBYTE_CLEAR_ESCAPE) {
        return false;
    }
    // Programs branch on these without testing X.
    mos6502_set_flag(cpu, FLAG_ZERO, cpu->x == 0);
    mos6502_set_flag(cpu, FLAG_NEGATIVE, cpu->x & 0x80);
    mos6502_set_flag(cpu, FLAG_OVERFLOW, false);
    return true;
}

bool bbc_os_call(Machine *machine, Mos6502 *cpu, KeySet keys, Problem *problem) {
    OsCall *os = &(OsCall){machine, cpu, keys};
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
    bool is_ignored =
        call == OSWORD && (a == OSWORD_SOUND || a == OSWORD_ENVELOPE || a == OSWORD_SET_PALETTE);
    return is_ignored || (call == OSBYTE && osbyte(os)) ||
           FAIL(problem, "%s with A=%d is not simulated; give it a 'stub'", bbc_os_call_name(call),
                a);
}

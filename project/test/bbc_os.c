// As much of the BBC Micro's operating system as routines need to print and to read keys. A call
// that should give an answer and cannot is refused, so that no test passes on a made-up one.
#include "project/test/test.h"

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

const char *bbc_os_call_name(uint16_t address) {
    static const struct {
        uint16_t address;
        const char *name;
    } CALLS[] = {
        {0xFFB9, "OSRDRM"}, {0xFFBF, "OSEVEN"}, {0xFFC2, "GSINIT"}, {0xFFC5, "GSREAD"},
        {0xFFCE, "OSFIND"}, {0xFFD1, "OSGBPB"}, {0xFFD4, "OSBPUT"}, {0xFFD7, "OSBGET"},
        {0xFFDA, "OSARGS"}, {0xFFDD, "OSFILE"}, {OSRDCH, "OSRDCH"}, {OSASCI, "OSASCI"},
        {OSNEWL, "OSNEWL"}, {OSWRCH, "OSWRCH"}, {OSWORD, "OSWORD"}, {OSBYTE, "OSBYTE"},
        {0xFFF7, "OSCLI"},
    };
    for (size_t i = 0; i < COUNT_OF(CALLS); i++) {
        if (CALLS[i].address == address) {
            return CALLS[i].name;
        }
    }
    return NULL;
}

static bool write_character(Test *test, uint8_t character, Problem *problem) {
    buffer_byte(&test->output, character);
    return test->output.length <= LIMIT_TEST_BYTES ||
           FAIL(problem, "the output passed the limit of %d bytes", LIMIT_TEST_BYTES);
}

static bool write_new_line(Test *test, Problem *problem) {
    test->mos6502->a = '\r';
    return write_character(test, '\n', problem) && write_character(test, '\r', problem);
}

// Clears the carry if there is a character, and sets it if there is none.
static bool read_character(Test *test, uint8_t *character) {
    bool has_one = test->input_used < test->input.length;
    if (has_one) {
        *character = test->input.data[test->input_used++];
    }
    mos6502_set_flag(test->mos6502, FLAG_CARRY, !has_one);
    return has_one;
}

// Test.keys is in the order of negative INKEY numbers, from -128; internal numbers run backwards.
static bool is_held(const Test *test, unsigned internal_number) {
    return test->keys[MOST_KEYS - 1 - internal_number];
}

static uint8_t scan_keys(const Test *test, unsigned from) {
    if (from >= MOST_KEYS) {
        return (uint8_t)(is_held(test, from - MOST_KEYS) ? from : from - MOST_KEYS);
    }
    while (from < MOST_KEYS && !is_held(test, from)) {
        from++;
    }
    return (uint8_t)(from < MOST_KEYS ? from : 0xFF);
}

static void inkey(Test *test) {
    Mos6502 *machine = test->mos6502;
    if (machine->y < 0x80) {
        machine->y = read_character(test, &machine->x) ? 0 : 0xFF;
    } else if (machine->x == 0) {
        machine->x = machine->cpu == CPU_6502 ? 0xFF : 0xFD; // OS 1.20, or the Master's
        machine->y = 0;
    } else {
        bool held = machine->x >= 0x80 && is_held(test, machine->x ^ 0xFFU);
        machine->x = machine->y = held ? 0xFF : 0;
        mos6502_set_flag(machine, FLAG_CARRY, held);
    }
}

static void change_variable(Mos6502 *machine) {
    uint8_t *variable =
        &machine->memory[FIRST_VARIABLE_ADDRESS + machine->a - OSBYTE_FIRST_VARIABLE];
    uint8_t old = *variable;
    *variable = (old & machine->y) ^ machine->x;
    machine->x = old;
    machine->y = variable[1];
}

static bool osbyte(Test *test) {
    Mos6502 *machine = test->mos6502;
    if (machine->a == OSBYTE_INKEY) {
        inkey(test);
    } else if (machine->a == OSBYTE_SCAN_KEYS || machine->a == OSBYTE_SCAN_KEYS_FROM_16) {
        machine->x = scan_keys(test, machine->a == OSBYTE_SCAN_KEYS ? machine->x : 16);
    } else if (machine->a == OSBYTE_ACKNOWLEDGE_ESCAPE) {
        machine->x = 0;
    } else if (machine->a >= OSBYTE_FIRST_VARIABLE) {
        change_variable(machine);
    } else if (machine->a >= OSBYTE_FIRST_QUESTION && machine->a != OSBYTE_CLEAR_ESCAPE) {
        return false;
    }
    // Programs branch on these without testing X.
    mos6502_set_flag(machine, FLAG_ZERO, machine->x == 0);
    mos6502_set_flag(machine, FLAG_NEGATIVE, machine->x & 0x80);
    mos6502_set_flag(machine, FLAG_OVERFLOW, false);
    return true;
}

bool bbc_os_call(Test *test, Problem *problem) {
    Mos6502 *machine = test->mos6502;
    uint8_t a = machine->a;
    uint16_t call = machine->pc;
    if (call == OSNEWL || (call == OSASCI && a == '\r')) {
        return write_new_line(test, problem);
    }
    if (call == OSWRCH || call == OSASCI) {
        return write_character(test, a, problem);
    }
    if (call == OSRDCH) {
        return read_character(test, &machine->a) ||
               FAIL(problem, "OSRDCH is waiting for a key, and no 'input' is left");
    }
    bool is_ignored =
        call == OSWORD && (a == OSWORD_SOUND || a == OSWORD_ENVELOPE || a == OSWORD_SET_PALETTE);
    return is_ignored || (call == OSBYTE && osbyte(test)) ||
           FAIL(problem, "%s with A=%d is not simulated; give it a 'stub'", bbc_os_call_name(call),
                a);
}

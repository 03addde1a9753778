// One of a user's tests as it runs: the program, a machine, and what has gone wrong so far.
// A function here that takes a Test and returns false has already reported why.
#ifndef ADDER_PROJECT_TEST_TEST_H
#define ADDER_PROJECT_TEST_TEST_H

#include "asm/assemble.h"
#include "backends/chip8/simulator.h"
#include "backends/mos6502/simulator.h"
#include "base/limits.h"
#include "base/name_table.h"
#include "base/yaml.h"

enum {
    DEFAULT_TEST_CYCLES = 20000000, // ten seconds of a BBC Micro
    MOST_KEYS = 128,
};

// What the tests of one file share.
typedef struct Suite {
    YamlReader reader;
    Assembly *assembly;
    Chip8Options chip8_options;
    const struct Processor *processor;
    NameTable symbols;      // the program's top-level ones
    uint32_t cycle_ceiling; // the most that `limit` may be
    bool colour;
    Buffer report; // about the test that is running
} Suite;

// What the current step or an earlier one asked to happen when the program reaches an address.
typedef struct Watch {
    const YamlNode *stub;   // places to set before returning at once
    const YamlNode *visits; // a count, or a list with what to expect at each
    uint32_t visit_count;
} Watch;

typedef struct Test {
    Suite *suite;
    Mos6502 *mos6502; // one of the two is NULL
    Chip8 *chip8;
    uint8_t *memory;
    Watch *watches;    // by address
    uint32_t *writers; // by address: where the last instruction to store there was, plus one
    long last_pc;      // of the last instruction that ran, or -1

    uint16_t caller_pc; // how to go on when the routine that was called returns
    unsigned caller_depth;
    Chip8State caller_state;

    bool may_idle; // time may pass while the program waits for a key, or after it has exited
    bool keys[MOST_KEYS];
    Buffer input;
    size_t input_used;
    Buffer output;
} Test;

typedef struct Register {
    const char *name; // NULL ends a table
    uint16_t highest;
} Register;

// All that differs between the CPUs.
typedef struct Processor {
    const char *clock_unit; // what `cycles` counts
    const Register *registers;
    const char *const *step_keys;
    int lowest_key;
    int highest_key;
    bool big_endian;

    void (*start)(Test *test); // makes the machine and sets `memory`
    unsigned (*get)(const Test *test, size_t index);
    void (*set)(Test *test, size_t index, unsigned value);
    void (*keys_changed)(Test *test); // may be NULL
    uint64_t (*clock)(const Test *test);
    long (*next_address)(const Test *test); // -1 while idle
    void (*call)(Test *test, uint16_t address);
    bool (*finish_call)(Test *test); // if the routine has returned; false if it has not
    bool (*advance)(Test *test, Problem *problem);
    bool (*return_at_once)(Test *test, Problem *problem);
} Processor;

extern const Processor MOS6502_PROCESSOR;
extern const Processor CHIP8_PROCESSOR;

// ---- bbc_os.c

// The name of the operating system call at this address, or NULL.
const char *bbc_os_call_name(uint16_t address);

// Does what the call at the 6502's pc would do, but for returning.
bool bbc_os_call(Test *test, Problem *problem);

// ---- failures.c

// Moves the reader's diagnostics into the report.
void suite_flush(Suite *suite);

// Adds to the last failure the source line of the instruction at `address`, which may be -1.
void test_note(Test *test, long address, const char *text);

// Such as "&0A" or "0x01F4". The result lives as long as the suite.
const char *test_hex(const Test *test, unsigned value, int digits);

// Fails at `node` unless the two are the same. Gives the offset of the first difference.
bool test_compare_bytes(Test *test, const YamlNode *node, const char *what, Bytes expected,
                        Bytes actual, size_t *difference);

// ---- values.c

bool test_evaluate(Test *test, const YamlNode *node, const char *expression, Value *value);
bool test_whole_number(Test *test, const YamlNode *node, double number, int64_t low, int64_t high,
                       int64_t *whole);
bool test_number(Test *test, const YamlNode *node, int64_t low, int64_t high, int64_t *number);

// `expression` is the node's, or a part of it. The names of operating system calls are known.
bool test_address(Test *test, const YamlNode *node, const char *expression, uint16_t *address);

// Appends a value or a list of values, with `width` bytes for each number.
bool test_bytes(Test *test, const YamlNode *node, int width, Buffer *bytes);

// ---- places.c: `places` maps registers and addresses to values

bool test_set(Test *test, const YamlNode *places);
bool test_expect(Test *test, const YamlNode *places);

// ---- screen.c

// `corner` may be NULL.
bool test_expect_screen(Test *test, const YamlNode *picture, const YamlNode *corner);

// ---- run.c

// Runs the machine as the step's `call`, `until`, `frames` and `calls` say.
bool test_run(Test *test, const YamlNode *step, uint32_t limit);

// ---- steps.c

// `suite` needs its reader, assembly, ceiling and options set. Pair with suite_end.
void suite_begin(Suite *suite);
void suite_end(Suite *suite);

// Runs the file's `setup` and then `steps` on a fresh machine, and leaves any failure in the
// suite's report. `cycles` gets the time that the test's own steps took.
bool suite_run_test(Suite *suite, const YamlNode *file, const YamlNode *steps, uint64_t *cycles);

#endif

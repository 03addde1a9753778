// One of a user's tests as it runs: the program, a machine, and what has gone wrong so far.
// A function here that takes a Test and returns false has already reported why.
#ifndef ADDER_PROJECT_TEST_TEST_H
#define ADDER_PROJECT_TEST_TEST_H

#include "base/limits.h"
#include "base/yaml.h"
#include "machine/coverage.h"
#include "machine/debug/debugger.h"
#include "machine/places.h"
#include "project/run/launch.h"

enum { DEFAULT_TEST_CYCLES = 20000000 }; // ten seconds of a BBC Micro

// A BBC Micro that has been switched on for a file's tests, if one of them has needed it.
typedef struct SharedMicro {
    Machine *machine;
    Snapshot *start;
    Problem failure; // empty unless it would not start
} SharedMicro;

// How a test is to be handed to the debugger, and how that went.
typedef struct Handover {
    size_t run; // which of the test's runs, from 1
    DebugFace face;
    DebugStart start;
    bool is_done;
    bool succeeded;
} Handover;

// What the tests of one file share.
typedef struct Suite {
    YamlReader reader;
    Assembly *assembly;
    MachineSetup setup;
    uint32_t cycle_ceiling; // the most that `limit` may be
    bool colour;
    bool measures_coverage;

    AddressIndex *index;
    Buffer report;          // about the test that is running
    Buffer warning;         // the first that any test's machine gave
    PlacementCounts counts; // of all its tests
    SharedMicro micros[2];  // waiting at the prompt, and booted
    size_t runs;            // that the last test began, its setup's included
    Handover *handover;     // NULL unless the test is to be debugged
} Suite;

typedef struct Test {
    Suite *suite;
    Game game;
    uint32_t *writers; // by address: where the last instruction to store there was, plus one
} Test;

// ---- failures.c

// Moves the reader's diagnostics into the report.
void suite_flush(Suite *suite);

// Fails at `node` with the problem's text.
bool test_fail(Test *test, const YamlNode *node, const Problem *problem);

// Adds to the last failure the source line of the instruction at `address`, which may be -1.
void test_note(Test *test, long address, const char *text);

// The same, for the last instruction that ran.
void test_note_last(Test *test, const char *text);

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
bool test_code_places(Test *test, const YamlNode *node, CodePlaces *places);

// Appends a value or a list of values, with `width` bytes for each number.
bool test_bytes(Test *test, const YamlNode *node, int width, Buffer *bytes);

// ---- places.c: `places` maps registers and addresses to values

// One edit for each, which live as long as the suite. NULL on failure.
const Edit *test_read_edits(Test *test, const YamlNode *places);
bool test_set(Test *test, const YamlNode *places);
bool test_expect(Test *test, const YamlNode *places);

// ---- prepare.c

// Does what the step's `load`, `set`, `stub`, `keys` and `input` say.
bool test_prepare(Test *test, const YamlNode *step);

// ---- debugging.c

// Lends the face the first of the chosen tests that fails, or else the first. `filter` may be NULL.
bool suite_debug(Suite *suite, const YamlNode *file, const char *filter, DebugFace face);

// ---- screen.c

// `corner` may be NULL.
bool test_expect_screen(Test *test, const YamlNode *picture, const YamlNode *corner);

// Gives x and y, which are below `width` and `height`.
bool test_read_corner(Test *test, const YamlNode *node, unsigned width, unsigned height,
                      int64_t corner[2]);

// ---- screen_bbc.c

bool test_expect_bbc_screen(Test *test, const YamlNode *picture, const YamlNode *corner);

// ---- bbc.c

// A machine that is still the suite's. If the first step to run it has a `call`, it waits at the
// prompt with the program in memory; otherwise it has booted the program. NULL on failure.
Machine *suite_borrow_micro(Suite *suite, const YamlNode *setup, const YamlNode *steps,
                            Problem *problem);
void suite_free_micros(Suite *suite);

// ---- run.c

bool test_step_runs(const YamlNode *step);

// Runs the machine as the step's `call`, `until`, `frames` and `calls` say.
bool test_run(Test *test, const YamlNode *step, uint32_t limit);

// ---- steps.c

// `suite` needs its first six fields set. Pair with suite_end.
void suite_begin(Suite *suite);
void suite_end(Suite *suite);

// Runs the file's `setup` and then `steps` on a fresh machine, and leaves any failure in the
// suite's report. `time` gets what the test's own steps took, as in "17 cycles".
bool suite_run_test(Suite *suite, const YamlNode *file, const YamlNode *steps, Buffer *time);

#endif

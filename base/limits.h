// The bounds on what input can ask for, but for those of one file format, which stand beside its
// reader. docs/limits.md states them for users.
#ifndef ADDER_BASE_LIMITS_H
#define ADDER_BASE_LIMITS_H

enum {
    LIMIT_FILE_BYTES = 64 * 1024 * 1024,
    LIMIT_SOURCE_BYTES = 128 * 1024 * 1024, // all the text of one program
    LIMIT_INFLATED_BYTES = 16 * 1024 * 1024,
    LIMIT_PICTURE_SIDE = 4096,
    LIMIT_DATA_ITEMS = 16 * 1024 * 1024, // numbers in one generator value
    LIMIT_JSON_ELEMENTS = 1024 * 1024,   // objects, arrays and strings, keys included
    LIMIT_JSON_VALUES = 8 * 1024 * 1024, // of every kind
    LIMIT_STRING_BYTES = 65535,
    LIMIT_VALUE_MEMORY = 512 * 1024 * 1024, // all strings and generator results together
    LIMIT_CACHE_BYTES = 4 * 1024 * 1024, // of one program's kept results; the stalest are dropped
    LIMIT_PRINTED_BYTES = 128 * 1024 * 1024,
    LIMIT_BEEBASM_BRACKETS = 30000,
    LIMIT_OCTO_BRACKETS = 10000,
    LIMIT_PARSER_STACK = 200000, // operators, values and brackets that wait for what follows
    LIMIT_SCOPE_DEPTH = 10000,   // braces, loops and macro calls together
    LIMIT_INCLUDE_DEPTH = 200,
    LIMIT_INCLUSIONS = 100000,
    LIMIT_EVAL_DEPTH = 200,
    LIMIT_RECURSION = 100000,       // calls of one function within itself
    LIMIT_PARAMETERS = 255,         // of a function
    LIMIT_WAITING_VALUES = 4000000, // arguments of open calls, and results of an open @each
    LIMIT_OCTO_BLOCK_DEPTH = 200,   // @for and @if
    LIMIT_SCOPES = 3000000,
    LIMIT_SYMBOLS = 3000000,
    LIMIT_STATEMENTS_PARSED = 4000000,
    LIMIT_STATEMENT_TERMS = 2000000,    // values and operators in one statement
    LIMIT_UNPARSED_STATEMENTS = 500000, // in one file, most of them presumably in skipped text
    LIMIT_STEPS = 50000000,             // statements run and terms evaluated, over all passes
    LIMIT_EXPANDED_TOKENS = 8000000,
    LIMIT_OCTO_PARSES = 16,        // each finds macros that the macros of the one before define
    LIMIT_OCTO_STRING_LINKS = 100, // constants that pass a string on to a string mode
    LIMIT_PASSES = 2000,
    LIMIT_TRIAL_SHARE = 4,      // the search for a layout may take this fraction of LIMIT_STEPS
    LIMIT_SCANNED_VALUES = 512, // that it tries for one count or address
    LIMIT_SECTIONS = 30000,
    LIMIT_SHARED_VARIABLES = 20000,         // in one pool
    LIMIT_DIAGNOSTICS = 50,                 // errors, and as many warnings
    LIMIT_MESSAGE_BYTES = 64 * 1024 * 1024, // from an editor
};

// Over all the generator calls of one assembly. A unit is roughly a nanosecond of processor time,
// but is counted and not measured, so that a program passes or fails alike on every computer.
#define LIMIT_GENERATOR_WORK 1e10

// Of the BBC Micro's emulator.
enum {
    LIMIT_EMULATOR_SECONDS = 8, // without an answer
    LIMIT_BOOT_SECONDS = 90,    // of its own time, for a program to start from a disc
    LIMIT_TAPE_SECONDS = 1800,  // and from a tape
};

// Of project files and test files.
enum {
    LIMIT_YAML_DEPTH = 64,
    LIMIT_YAML_NODES = 1000000, // an alias counts as all that it stands for
    LIMIT_TARGETS = 10000,      // each variant of a target counts as one
    LIMIT_VARIANTS = 64,
    LIMIT_AXES = 8,
    LIMIT_COMBINATIONS = 1024,              // of one target's variants
    LIMIT_PROJECT_BYTES = 32 * 1024 * 1024, // the settings of all targets, written out in full
    LIMIT_STEP_FILES = 100000,
    LIMIT_STEP_FOLDER_DEPTH = 32,
    LIMIT_TEST_CYCLES = 2000000000,
    LIMIT_TEST_FRAMES = 1000000,
    LIMIT_TEST_BYTES = 1024 * 1024, // of one value, and of the output of one step
};

#endif

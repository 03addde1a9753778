// The memory that a pass fills: the main image, and one for each section. image.h has the
// operations.
#ifndef ADDER_ASM_ENGINE_IMAGE_STATE_H
#define ADDER_ASM_ENGINE_IMAGE_STATE_H

#include "asm/engine/symbols.h"

typedef enum ByteFlag {
    BYTE_USED = 1,
    BYTE_GUARD = 2,
    BYTE_PEEKED = 4,  // read with Octo's @ while unused
    BYTE_WRITTEN = 8, // in this pass, even if cleared since
    BYTE_COPIED = 16, // by COPYBLOCK, and not by a statement that could hold a placeholder
} ByteFlag;

// Bits that Octo's @ cannot see until a label is reached, because Octo patches them in only then.
typedef struct Unpatched {
    const Name *until;
    uint8_t mask;
} Unpatched;

// The first byte at which the present run of code went where it must not.
typedef struct BadWrite {
    const Statement *statement; // NULL if it has not
    const Expansion *expansion;
    uint32_t address;
    uint32_t count;
    size_t placements_before;
} BadWrite;

// Bytes that SAVE or COPYBLOCK took before this pass had written them.
typedef struct Observation {
    uint32_t address;
    Bytes bytes;
    Span span;
} Observation;

// What one CLEAR removed. It is kept only in a program that reads its own bytes.
typedef struct Cleared {
    uint32_t start;
    uint32_t end;
    uint32_t address; // that the code had got to
    const uint8_t *bytes;
    const uint8_t *flags;
} Cleared;

// How far the address can be believed. See cascade.h.
typedef enum Exactness {
    ADDRESS_EXACT,
    ADDRESS_INEXACT, // something above has an unknown size
    ADDRESS_UNKNOWN, // the origin is unknown, so nothing is written
} Exactness;

// Where a label's bytes are: in which image, and between which of its CLEARs. A label's value
// carries the number of its home, so that it survives assignments and macro calls.
typedef struct Home {
    struct SectionState *section; // NULL for the main image
    size_t clears;                // how many came before
} Home;

enum { NO_LIMIT = INT32_MAX, NO_RESERVATION = MEMORY_SIZE };

typedef struct Image {
    struct SectionState *section; // NULL for the main image

    // The part of memory that has been touched, from `base` on. The bytes outlive a pass, as in
    // BeebAsm.
    uint8_t *bytes;
    uint8_t *flags;
    Unpatched *unpatched; // NULL until it is needed
    uint32_t base;
    uint32_t capacity;
    uint32_t low; // the range in which flags may be set
    uint32_t high;
    ARRAY(uint16_t) homes; // by the count of CLEARs; 0 where no label has needed one

    // Of this pass.
    uint32_t origin;
    uint32_t limit;
    uint32_t address;
    uint32_t end;             // one past the highest byte emitted
    uint32_t reach;           // the highest address so far, as of the last image_end_run
    uint32_t segment;         // changes at each statement that sets the address outright
    uint32_t own_reservation; // an address in the reservation that this code was placed in
    uint32_t cycles;          // of all its instructions so far; see cycles.h
    uint32_t last_traced;     // the instruction before, from 1; see code_trace.h
    uint8_t exactness;        // an Exactness
    bool entry_reserved;
    BadWrite overlap;
    BadWrite guard;
    BadWrite overflow;
    BadWrite past_limit;
    ARRAY(uint32_t) guards;
    ARRAY(Observation) observations;
    ARRAY(Cleared) cleared;
} Image;

// A @section that has run.
typedef struct OpenSection {
    struct SectionState *section; // NULL after an error
    const Statement *statement;
    const Expansion *expansion;
    int32_t outer_drift;
} OpenSection;

typedef struct SectionState {
    const Name *name;
    Name *origin; // three names that no program can spell
    Name *size;
    Name *limit;
    Image image;    // while it is open, this holds the enclosing one
    uint16_t stamp; // of the pass that last opened it
    uint16_t taken; // of the pass that last saved or read its bytes

    // Of that pass.
    uint32_t number; // from 1, in the order of first opening
    OpenSection first;
    OpenSection latest;
    const Statement *options; // the opening that gave them
    bool is_open;
    struct Reading *held; // the sections whose bytes it stores; see readings.c
    bool is_on_path;      // of the search through those
} SectionState;

#endif

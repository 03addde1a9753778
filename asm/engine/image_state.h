// The memory that a pass fills. image.h has the operations.
#ifndef ADDER_ASM_ENGINE_IMAGE_STATE_H
#define ADDER_ASM_ENGINE_IMAGE_STATE_H

#include "asm/ir/dialect.h"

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

typedef struct Observation {
    uint32_t address;
    Bytes bytes;
    Span span;
} Observation;

typedef struct FinalRead {
    uint32_t start;
    uint32_t end;
    Span span;
} FinalRead;

// How far the address can be believed. See cascade.h.
typedef enum Exactness {
    ADDRESS_EXACT,
    ADDRESS_INEXACT, // something above has an unknown size
    ADDRESS_UNKNOWN, // the origin is unknown, so nothing is written
} Exactness;

typedef struct Image {
    uint8_t *bytes; // these outlive a pass, as in BeebAsm
    uint8_t *flags;
    uint32_t low; // the range in which flags may be set
    uint32_t high;
    uint32_t address;
    uint32_t end;      // one past the highest byte emitted
    uint32_t segment;  // counts the statements that set the address outright
    uint8_t exactness; // an Exactness
    bool entry_reserved;
    BadWrite overlap;
    BadWrite guard;
    BadWrite overflow;
    bool overlapped;
    Unpatched *unpatched;
    ARRAY(Observation) observations; // bytes that SAVE or COPYBLOCK took before they were written
    uint8_t *final;                  // the image that the last round ended with, for @bytes
    uint64_t final_hash;
    ARRAY(FinalRead) final_reads;
} Image;

#endif

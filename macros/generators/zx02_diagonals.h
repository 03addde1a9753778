// The inner loop of the ZX02 parser: one byte of input, on many offsets at once.
//
// Each offset has a "diagonal": the cheapest path that has this offset as its last. At each byte
// that path goes on as a repeat if the byte matches at the offset, and as literals if it does not.
// Where a run of matching bytes ends, a match with a new offset may replace it.
//
// A diagonal takes two bytes, so that one vector instruction serves many. Its cost is in bits above
// that of the best path, and stops at ZX02_HOPELESS, far above what a new offset costs.
#ifndef ADDER_MACROS_GENERATORS_ZX02_DIAGONALS_H
#define ADDER_MACROS_GENERATORS_ZX02_DIAGONALS_H

#include "macros/generators/zx02.h"

enum { ZX02_HOPELESS = UINT8_MAX };

// A block costs two bits to start, and two more each time that its length reaches a power of two.
enum { ZX02_GROWTH_BITS = 2, ZX02_LITERAL_BITS = 8 };

// Diagonals whose offsets take the same number of bits.
typedef struct Zx02Diagonals {
    size_t count;
    uint8_t *costs;
    uint8_t *runs; // bytes in the current repeat or literals, less one
    const uint8_t
        *earlier;     // [i] is the byte at diagonal i's offset, and [i + 1] the one before that
    uint8_t discount; // how many bits less these offsets take than the farthest
} Zx02Diagonals;

typedef struct Zx02Byte {
    uint8_t value;
    uint8_t previous;
    uint8_t rise; // in the best path's cost over the previous byte

    // By the length of a run less one: the cheapest match within it that ends before this byte, at
    // the farthest offset. Set as far as the longest run, which is `longest` + 1.
    uint8_t entries[ZX02_LONGEST];
    uint8_t longest;
} Zx02Byte;

// Of the diagonals on which the byte matches.
typedef struct Zx02Best {
    uint8_t cost; // the least; ZX02_HOPELESS if there is none
    uint8_t run;  // the greatest; 0 if there is none
} Zx02Best;

Zx02Best zx02_advance_plainly(Zx02Diagonals diagonals, const Zx02Byte *byte);

// That function, or one that gives the same results sooner.
typedef struct Zx02Loop {
    Zx02Best (*advance)(Zx02Diagonals diagonals, const Zx02Byte *byte);
    int32_t stride; // it is fast only if the count is a multiple of this power of two
} Zx02Loop;

typedef struct Zx02Loops {
    Zx02Loop items[3];
    size_t count;
} Zx02Loops;

// Those that this processor can run, fastest first.
Zx02Loops zx02_usable_loops(void);

#endif

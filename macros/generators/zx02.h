// The ZX02 stream format (github.com/dmsc/zx02), with its default options.
//
// A stream starts with literals. One bit then picks each next block: 1 is a match with a new
// offset; 0 is a match with the last offset if literals came before, and literals if not.
// Counts are interlaced Elias gamma codes from 1 to 256.
#ifndef ADDER_MACROS_GENERATORS_ZX02_H
#define ADDER_MACROS_GENERATORS_ZX02_H

#include "base/buffer.h"

enum {
    ZX02_LONGEST = 256, // run of literals, or match
    ZX02_FARTHEST = 255 * 128,
    ZX02_MOST_BYTES = 0x10000,
};

// The bytes between one match and the next are literals.
typedef struct Zx02Match {
    uint32_t start;
    uint16_t length;
    uint16_t offset;
    bool repeats; // uses the last offset without stating it
} Zx02Match;

typedef ARRAY(Zx02Match) Zx02Matches;

// These take 1 to ZX02_MOST_BYTES bytes, and give the work done in the units of
// LIMIT_GENERATOR_WORK.
double zx02_parse(Bytes input, Zx02Matches *matches);
double zx02_compress(Bytes input, Buffer *out);

#endif

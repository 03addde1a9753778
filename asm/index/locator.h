// Finding the lines and columns of many places in turn.
#ifndef ADDER_ASM_INDEX_LOCATOR_H
#define ADDER_ASM_INDEX_LOCATOR_H

#include "base/source.h"

enum { LOCATOR_LINES = 8 };

// source_locate takes as long as the line, and a generated source may be one line. This remembers
// the last few lines and moves along them. All zeros but for `sources` is a fresh one.
typedef struct Locator {
    const SourceMap *sources;
    struct LocatedLine {
        uint32_t start; // its first position
        Location place;
    } recent[LOCATOR_LINES]; // the latest first
} Locator;

Location locator_find(Locator *locator, uint32_t position);

#endif

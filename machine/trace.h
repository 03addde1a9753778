// A line for each instruction that a game runs, with its source and the registers before it.
#ifndef ADDER_MACHINE_TRACE_H
#define ADDER_MACHINE_TRACE_H

#include "machine/game.h"

enum { LIMIT_TRACED_INSTRUCTIONS = 1000000 };

// It keeps the last LIMIT_TRACED_INSTRUCTIONS. All zeros is one that has not begun.
typedef struct Trace {
    const Game *game;
    ARRAY(struct TracedInstruction) instructions; // a ring, once it is full
    uint64_t count;
} Trace;

// It must not move afterwards.
void trace_begin(Trace *trace, Game *game);
void trace_write(const Trace *trace, Buffer *out);
void trace_free(Trace *trace);

#endif

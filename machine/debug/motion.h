// Running and stepping, in both directions. Each of these returns once the game has stopped again,
// and leaves the reason in the debugger.
#ifndef ADDER_MACHINE_DEBUG_MOTION_H
#define ADDER_MACHINE_DEBUG_MOTION_H

#include "machine/debug/debugger.h"

// Lines never stop within an interrupt, or within code that has no source. Without any source,
// a line is an instruction.
typedef enum Motion {
    MOTION_CONTINUE,
    MOTION_INSTRUCTION,
    MOTION_INSTRUCTION_OVER, // a call or an interrupt counts as part of the instruction
    MOTION_LINE,             // into calls and macros
    MOTION_LINE_OVER,
    MOTION_OUT,   // of the macro or else the routine; going back, to its call
    MOTION_FRAME, // to the start of the next; going back, of this one or else the one before
} Motion;

// The next two ask this first, and fail if it does.
bool motion_is_possible(const Debugger *debugger, Motion motion, bool is_backward,
                        Problem *problem);
bool motion_forward(Debugger *debugger, Motion motion, Problem *problem);

// A watchpoint stops it just before the instruction that made the access. Steps pass breakpoints.
bool motion_back(Debugger *debugger, Motion motion, Problem *problem);

// Goes back to just before the last instruction that wrote to PLACE or PLACE:LENGTH.
bool motion_to_last_write(Debugger *debugger, const char *where, Problem *problem);

// Goes, in whichever direction, to the first instruction at or after a time on the clock.
bool motion_to_time(Debugger *debugger, uint64_t clock, Problem *problem);

// For motion.c and reverse.c. The first sets the reason, and chooses the macro call to show.
void motion_stop(Debugger *debugger, StopReason reason);
void motion_run_to(Debugger *debugger, uint64_t clock);

#endif

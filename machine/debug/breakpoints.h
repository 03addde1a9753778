// The user's breakpoints and watchpoints, with their conditions, counts and log messages.
#ifndef ADDER_MACHINE_DEBUG_BREAKPOINTS_H
#define ADDER_MACHINE_DEBUG_BREAKPOINTS_H

#include "machine/debug/debugger.h"

// The strings may be NULL, and are copied.
typedef struct BreakpointRequest {
    unsigned traps;    // TRAP_EXECUTE, or either or both of the others
    const char *where; // a place; if it is NULL, `line` says where
    SourceLine line;
    const char *condition;
    const char
        *count; // "3" or ">= 3" from the third hit on, "> 3", "== 3", or "% 3" for each third
    const char *message; // is logged in place of stopping, with each {expression} filled in
    const char *set;     // any name, by which a face can find its own
    bool is_temporary;   // it is deleted once it has stopped the program
} BreakpointRequest;

typedef struct UserBreakpoint {
    uint32_t id;
    BreakpointRequest request; // with `where` filled in, and `line` as it was found
    uint16_t address;          // of its first copy
    size_t copies;
    uint32_t hits;
    char count_rule; // '>' for after that many hits, '=' or '%'
    uint32_t count;
    bool is_disabled;
} UserBreakpoint;

// NULL on failure. The result lives as long as the debugger.
UserBreakpoint *breakpoint_add(Debugger *debugger, BreakpointRequest request, Problem *problem);
void breakpoint_remove(Debugger *debugger, const UserBreakpoint *breakpoint);

// NULL if there is none.
UserBreakpoint *breakpoint_find(const Debugger *debugger, uint32_t id);

// With NULL, each of these takes away what it had.
bool breakpoint_set_condition(Debugger *debugger, UserBreakpoint *breakpoint, const char *condition,
                              Problem *problem);
bool breakpoint_set_count(Debugger *debugger, UserBreakpoint *breakpoint, const char *count,
                          Problem *problem);

// One for each :breakpoint, in the set SOURCE_BREAKPOINTS.
#define SOURCE_BREAKPOINTS ":breakpoint"
void breakpoints_add_from_source(Debugger *debugger);

// The breakpoint that stops the game where it is now, or NULL. `traps` says which kinds to try.
// Unless the debugger is reversing, this counts hits and logs messages, so ask once at each place.
const UserBreakpoint *breakpoints_check(Debugger *debugger, unsigned traps);

#endif

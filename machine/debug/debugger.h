// The debugger that `adder debug` and `adder dap` both drive: its state, and what the user can
// change. breakpoints.h, motion.h and inspect.h have the rest.
#ifndef ADDER_MACHINE_DEBUG_DEBUGGER_H
#define ADDER_MACHINE_DEBUG_DEBUGGER_H

#include "base/host.h"
#include "machine/debug/expression.h"
#include "machine/debug/timeline.h"

typedef enum StopReason {
    STOPPED_AT_ENTRY,
    STOPPED_AFTER_STEP,
    STOPPED_AT_BREAKPOINT,
    STOPPED_AT_WATCHPOINT,
    STOPPED_BY_PAUSE,
    STOPPED_FOR_KEY,  // the program waits for one, and none is due
    STOPPED_AT_START, // of the timeline, going back
    STOPPED_AT_END,   // the program has exited, or the step of a test is over
    STOPPED_BY_CRASH, // or because the machine is lost
} StopReason;

// The game may come with breakpoints in this group, at which it ends.
enum { END_GROUP = 0 };

// Where one step of a test ends. All zeros is a program that goes on for as long as it can.
typedef struct DebugEnd {
    bool has_call;
    OutsideCall call;
    uint64_t clock; // these two may be 0
    uint32_t frame;
} DebugEnd;

typedef struct DebugStart {
    Game *game;       // at whatever point it has reached
    const Host *host; // where the paths of its sources start
    DebugEnd end;
    Text report; // of a test: how it ends, which is shown first
    bool is_failing_test;
} DebugStart;

// A face of the debugger, which is lent a game for as long as it runs.
typedef struct DebugFace {
    bool (*run)(void *context, const DebugStart *start);
    void *context;
} DebugFace;

typedef struct Debugger {
    Game *game;
    Arena arena;
    Timeline timeline;
    Calculator calculator;
    DebugEnd end;
    bool is_failing_test;
    uint64_t first_clock;
    unsigned first_depth;
    ARRAY(struct UserBreakpoint *) breakpoints;
    uint32_t last_id;

    // The face sets these. `should_pause` is asked after each frame, and may change keys,
    // breakpoints and values unless `is_reversing`.
    bool (*should_pause)(void *context);
    void *context;
    bool has_live_keys; // so that waiting for a key is no reason to stop

    bool is_reversing;
    bool has_not_moved; // a breakpoint on the very first instruction has yet to stop it
    StopReason reason;
    const struct UserBreakpoint *hit; // for the two reasons that have one
    Access access;                    // for a watchpoint
    uint64_t previous_clock;          // at the stop before this one
    const Expansion *view;            // the macro call that the present line is in, or NULL
    Buffer log;                       // see debugger_take_log
} Debugger;

// It must not move afterwards.
void debugger_begin(Debugger *debugger, const DebugStart *start);
void debugger_free(Debugger *debugger);

// Moves to `out` the lines of log messages, and what a machine with no screen has printed.
void debugger_take_log(Debugger *debugger, Buffer *out);

// Goes back as far as it can, and forgets how often breakpoints were hit.
void debugger_restart(Debugger *debugger);

// Whether there is no going forward from here.
bool debugger_has_ended(const Debugger *debugger);

// Sets a place to one expression's value, or to several with commas between.
bool debugger_assign(Debugger *debugger, Text place, Text values, Problem *problem);
void debugger_write(Debugger *debugger, uint16_t address, Bytes bytes);

// Holds exactly these keys from the next frame on, in place of whatever was to come.
void debugger_hold_keys(Debugger *debugger, KeySet keys);

// Adds a key script whose relative frames count from the next.
bool debugger_press_keys(Debugger *debugger, Text script, Problem *problem);

#endif

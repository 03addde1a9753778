// Where a program spends its time: by routine, over the whole run and in its worst frame.
#ifndef ADDER_MACHINE_PROFILE_H
#define ADDER_MACHINE_PROFILE_H

#include "base/hash.h"
#include "machine/game.h"

typedef struct Routine {
    uint16_t address;
    const Placement *placement; // NULL outside the program's source
    size_t number;              // in Profile.routines
    uint64_t calls;
    bool takes_interrupts;
} Routine;

// The program's own frames run from one wait to the next, however many of the display's that takes.
typedef enum FrameKind { OWN_FRAMES, DISPLAY_FRAMES, FRAME_KINDS } FrameKind;

// A routine as reached by one chain of calls. Its costs leave out those of the routines it calls.
typedef struct CallPath {
    struct CallPath *caller; // NULL for the root
    Routine *routine;
    uint64_t work;
    uint64_t waiting;
    uint64_t in_frame[FRAME_KINDS]; // work in the frame that is going on
    uint64_t in_worst[FRAME_KINDS];
} CallPath;

typedef ARRAY(CallPath *) CallPaths;

typedef struct FrameTally {
    uint64_t work; // so far in the frame that is going on
    uint32_t start;
    CallPaths touched;
    uint64_t worst;
    uint32_t worst_start; // the display's frame that it began in
    CallPaths in_worst;
    ARRAY(uint64_t) costs; // of the frames that have ended
} FrameTally;

typedef struct Profile {
    const Game *game;
    Arena arena;
    ARRAY(Routine *) routines; // the first stands for what no routine is known to hold
    CallPaths paths;           // callers come before what they call
    FrameTally tallies[FRAME_KINDS];
    uint64_t work;
    uint64_t waiting;
    struct CallTracker *tracker;
} Profile;

// Watches the game from now on.
Profile *profile_new(Game *game);

// Counts the frame that is going on as ended. Gives the kind of frame that says most: the
// program's own, unless it never waited.
FrameKind profile_finish(Profile *profile);

// Accepts NULL.
void profile_free(Profile *profile);

#endif

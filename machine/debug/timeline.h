// The past of a game. Machines repeat exactly, so any earlier instruction is reached by restoring a
// snapshot and running on with the same keys. An instruction is known by the clock at its start.
#ifndef ADDER_MACHINE_DEBUG_TIMELINE_H
#define ADDER_MACHINE_DEBUG_TIMELINE_H

#include "machine/game.h"

enum { MOST_CHECKPOINTS = 64 };

typedef struct Checkpoint {
    Snapshot *snapshot;
    uint64_t clock;
    uint32_t frame;
    uint32_t frames_begun;
    KeySet keys;
    bool follows_edit; // so it cannot be made again from the one before
} Checkpoint;

typedef struct Timeline {
    Game *game;
    ARRAY(Checkpoint) checkpoints; // oldest first; none is later than the game
    ARRAY(Checkpoint) undone;      // edits that a search has gone back past, latest first
} Timeline;

// The game's present is as far back as it will reach.
void timeline_begin(Timeline *timeline, Game *game);

// game_advance, and a snapshot if one is due.
void timeline_advance(Timeline *timeline, RunLimits limits);

// Call it after changing a register or memory. Going back past that undoes the change for good.
void timeline_note_edit(Timeline *timeline);

// Goes back to the latest snapshot before `clock`. False, with nothing done, if there is none.
bool timeline_rewind(Timeline *timeline, uint64_t clock);

// Goes back to just before the first instruction that started at or after `clock`, which must be
// one that has run.
void timeline_go(Timeline *timeline, uint64_t clock);

// Ends a search of the past. Until then, going to a time after an edit brings the edit back.
void timeline_settle(Timeline *timeline);

// The memory that its snapshots take, but for what they share with others that have gone.
size_t timeline_size(const Timeline *timeline);
void timeline_free(Timeline *timeline);

#endif

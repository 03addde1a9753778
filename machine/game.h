// A program on a machine, with what is known of its source, and its keys, breakpoints and stubs.
#ifndef ADDER_MACHINE_GAME_H
#define ADDER_MACHINE_GAME_H

#include "asm/index/addresses.h"
#include "machine/key_script.h"
#include "machine/machine.h"

// Where a run is to stop.
typedef struct GameBreakpoint {
    const char *name;
    unsigned traps; // Trap bits
    uint16_t address;
    uint32_t length;
    const Placement *placement; // if not NULL, it stops only while this is in memory
    uint32_t group;             // any number, by which to remove it
} GameBreakpoint;

// A register, or memory from an address on.
typedef struct Place {
    const char *name;
    const Register *in_register; // NULL for memory
    size_t index;                // of the register
    uint16_t address;
    int width; // of each number in memory: 1 or 2
} Place;

// A new value for a place. It borrows its bytes.
typedef struct Edit {
    Place place;
    unsigned value; // for a register
    Bytes bytes;    // for memory
} Edit;

enum { ANY_CALL = -1 };

// A routine that only makes some edits and returns. It borrows them.
typedef struct Stub {
    uint16_t address;
    const Placement *placement; // if not NULL, other code that takes its place is not stubbed
    int only_with; // ANY_CALL, or what the first register must hold: an OSBYTE's number in A
    const Edit *edits;
    size_t edit_count;
} Stub;

// Follows a game as it runs. Either function may be NULL.
typedef struct Watcher {
    void *context;
    void (*see)(void *context, const Executed *batch, size_t count); // within one frame
    void (*end_frame)(void *context);
} Watcher;

// All zeros but for the first two fields is a fresh one. It must not move once it has a watcher.
typedef struct Game {
    Machine *machine;          // which it owns
    const AddressIndex *index; // NULL for a program with no source
    KeyScript script;
    KeyRecording recording;
    KeySet held;           // down in every frame that begins, besides the script's keys
    KeySet keys;           // down now
    uint32_t frames_begun; // a frame takes its keys when it begins
    ARRAY(GameBreakpoint) breakpoints;
    ARRAY(Stub) stubs;
    ARRAY(Watcher) watchers;
    const GameBreakpoint *hit; // the one that the game is stopped at, or NULL
} Game;

void game_add_breakpoint(Game *game, GameBreakpoint breakpoint);
void game_remove_breakpoints(Game *game, uint32_t group);
void game_add_stub(Game *game, Stub stub);
void game_add_watcher(Game *game, Watcher watcher);
void game_remove_watchers(Game *game, const void *context);

// Sets the machine's traps for all the breakpoints and stubs, after a caller has cleared some.
void game_set_traps(Game *game);

// Changes `held` without waiting for the next frame.
void game_hold_keys(Game *game, KeySet keys);
void game_edit(Game *game, Edit edit);

// One run of the machine, or one stub, within the current frame. It may end before any limit is
// reached, so call it in a loop that looks at the machine.
void game_advance(Game *game, RunLimits limits);

// Whether the last run made the access that the breakpoint watches for; and whether the machine is
// about to run the instruction that it is on.
bool game_sprang(const Game *game, const GameBreakpoint *breakpoint);
bool game_is_at(const Game *game, const GameBreakpoint *breakpoint);

// Runs one instruction, or to the end of the frame, unless a breakpoint is hit first.
void game_step(Game *game);
void game_run_frame(Game *game);

// What is in memory at the address now. May be NULL.
const Placement *game_placement_at(const Game *game, uint16_t address);

// The same for an instruction of a batch, given the answer for the one before it, or NULL.
const Placement *game_follow(const Game *game, const Placement *before, const Executed *executed);

// All zeros unless it is an instruction.
Decoded game_decode_placement(const Game *game, const Placement *placement);

// Copies the LONGEST_INSTRUCTION bytes at the address.
void game_read_instruction(const Game *game, uint16_t address, uint8_t *bytes);
void game_free(Game *game);

static inline const Cpu *game_cpu(const Game *game) {
    return game->machine->kind->cpu;
}

#endif

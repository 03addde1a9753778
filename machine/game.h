// A program being played: the machine, what is known of its source, and its keys and breakpoints.
#ifndef ADDER_MACHINE_GAME_H
#define ADDER_MACHINE_GAME_H

#include "asm/assemble.h"
#include "backends/chip8/simulator.h"
#include "machine/key_script.h"

// All zeros is a game with nothing loaded.
typedef struct Game {
    Chip8 *machine;
    Assembly *assembly; // NULL for a ROM
    Text title;
    KeyScript script;
    KeyRecording recording;
    uint32_t frames_begun;
    const char **breakpoints; // names by address; NULL if there are none
    const char *breakpoint;   // the one that the game is stopped at, or NULL
} Game;

void game_add_breakpoint(Game *game, uint16_t address, const char *name);

// Runs one instruction, unless it is at a breakpoint that has not stopped the game yet.
// A frame takes its keys when it begins: the script's, and `held`.
void game_step(Game *game, uint16_t held);

// Steps until the frame ends, the machine stops or a breakpoint is reached.
void game_run_frame(Game *game, uint16_t held);
void game_free(Game *game);

#endif

// Playing a game in the terminal.
#ifndef ADDER_CLI_RUN_TERMINAL_H
#define ADDER_CLI_RUN_TERMINAL_H

#include "machine/game.h"

// Plays until the user quits or the machine stops, and leaves the terminal as it found it.
bool terminal_play(Game *game, Text title, bool paused, Problem *problem);

// Appends the screen, as large as fits in the terminal; or its text, if it is in MODE 7.
void terminal_draw_screen(Machine *machine, Buffer *out);

#endif

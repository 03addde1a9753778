// Playing a BBC Micro's program in a browser tab.
#ifndef ADDER_PROJECT_RUN_BROWSER_H
#define ADDER_PROJECT_RUN_BROWSER_H

#include "project/run/play.h"

// Plays until adder is interrupted, and starts afresh whenever a file that the program was made
// from changes. Then does what play_finish does, for the last start.
bool browser_play(Play *first);

#endif

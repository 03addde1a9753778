// Registers and memory as text: what :monitor and --print show.
#ifndef ADDER_MACHINE_MONITORS_H
#define ADDER_MACHINE_MONITORS_H

#include "machine/game.h"

// PLACE, PLACE:LENGTH or PLACE:FORMAT.
bool monitor_parse(const Game *game, Arena *arena, const char *text, Monitor *monitor,
                   Problem *problem);

// The value alone, safe to show.
void monitor_value(const Game *game, const Monitor *monitor, Buffer *out);

// One line, "NAME = VALUE".
void monitor_describe(const Game *game, const Monitor *monitor, Buffer *out);

#endif

// Registers and memory by name: what :monitor and --print show, and what --set changes.
#ifndef ADDER_MACHINE_WATCH_H
#define ADDER_MACHINE_WATCH_H

#include "machine/game.h"

// A number or, if the game has a source, a label or an expression.
bool watch_find_address(Game *game, const char *where, uint16_t *address, Problem *problem);

// WHERE, WHERE:LENGTH or WHERE:FORMAT. WHERE is a register, an alias or an address.
bool watch_parse(Game *game, Arena *arena, const char *text, Monitor *watch, Problem *problem);

// Carries out WHERE=BYTE,BYTE...
bool watch_assign(Game *game, Arena *arena, const char *text, Problem *problem);

// One line, "NAME = VALUE", that is safe to show.
void watch_describe(const Chip8 *machine, const Monitor *watch, Buffer *out);

#endif

// Places as people write them: registers, aliases, labels, expressions and source lines. Whatever
// place_describe_address writes can be read back.
#ifndef ADDER_MACHINE_PLACES_H
#define ADDER_MACHINE_PLACES_H

#include "machine/game.h"

// A number or, if the game has a source, an expression.
bool place_evaluate(const Game *game, const char *text, int64_t low, int64_t high, int64_t *whole,
                    Problem *problem);

// A register by its own name or an alias, unless the program uses that name for something else.
// An alias means what it was last made to mean. -1 if there is none.
int place_find_register(const Game *game, const char *name);

// The same, but an alias means what it does where the machine is.
int place_find_register_here(const Game *game, const char *name);

// A register or an address, perhaps after "register", "byte" or "word". It borrows the text.
bool place_find(const Game *game, Arena *arena, const char *text, Place *place, Problem *problem);

typedef struct CodePlace {
    uint16_t address;
    const Placement *placement; // NULL if any code at that address will do
} CodePlace;

// In the arena. A source line has as many as it has copies, and anything else has one.
typedef struct CodePlaces {
    CodePlace *items;
    size_t count;
    SourceLine line; // if a line was asked for, the first from it on that made something
} CodePlaces;

bool place_find_code(const Game *game, Arena *arena, const char *text, CodePlaces *places,
                     Problem *problem);

bool place_find_line(const Game *game, Arena *arena, SourceLine line, CodePlaces *places,
                     Problem *problem);

// Of a :breakpoint in the source.
CodePlace place_of_breakpoint(const Game *game, const Breakpoint *breakpoint);

// Adds a breakpoint at each of the places.
void place_break_at(Game *game, CodePlaces places, const char *name, uint32_t group);

// PLACE or PLACE:LENGTH, in memory. Fills in the name, address and length.
bool place_find_range(const Game *game, Arena *arena, const char *text, GameBreakpoint *range,
                      Problem *problem);

// Gives the place in PLACE:SUFFIX, which may itself be FILE:LINE. The suffix is NULL if absent.
const char *place_cut_suffix(const Game *game, Arena *arena, const char *text, const char **suffix);

// Carries out PLACE=NUMBER,NUMBER...
bool place_assign(Game *game, Arena *arena, const char *text, Problem *problem);

// Such as "draw+4", safe to show; false, with nothing written, if no label is near.
bool place_append_label(const Game *game, uint16_t address, const Placement *placement,
                        Buffer *out);

// Such as "0x020A draw+4".
void place_describe_address(const Game *game, uint16_t address, Buffer *out);

// The alias that a general register has where the placement is, or NULL. So may that be.
const char *place_alias_of(const Game *game, const Placement *placement, size_t index);

#endif

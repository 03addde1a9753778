// The values that a stopped game shows.
#ifndef ADDER_MACHINE_DEBUG_VARIABLES_H
#define ADDER_MACHINE_DEBUG_VARIABLES_H

#include "machine/debug/debugger.h"

typedef enum VariableGroup {
    GROUP_REGISTERS,
    GROUP_FLAGS, // the 6502's; and on CHIP-8, the timers and the rest
    GROUP_MONITORS,
    GROUP_VARIABLES, // reservations, labels of data, and constants that instructions read or write
    GROUP_COUNT
} VariableGroup;

typedef struct Variable {
    const char *name; // a register's alias comes with it, as in "v3 (lives)"
    const char *place;
    Monitor monitor;
    uint32_t size; // in bytes, of which the monitor may show only the first
} Variable;

typedef ARRAY(Variable) Variables;

// Fills an empty list. The strings are in the arena, or the assembly's.
void inspect_variables(const Game *game, VariableGroup group, Arena *arena, Variables *variables);

bool inspect_find_variable(const Game *game, VariableGroup group, Text name, Arena *arena,
                           Variable *variable, Problem *problem);

// Appends the value of a place, as --print takes it, or of an expression. For a name of memory, it
// is the address and what is there. `address` gets that, or -1.
bool inspect_evaluate(Debugger *debugger, Text text, Buffer *out, long *address, Problem *problem);

#endif

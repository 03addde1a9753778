// The dotted paths of BeebAsm's -dd. A scope is named after the label that stands at its start,
// a loop trip after its variable, and any other scope by a count.
#ifndef ADDER_ASM_ENGINE_LABEL_PATHS_H
#define ADDER_ASM_ENGINE_LABEL_PATHS_H

#include "asm/engine/engine.h"

// These do nothing, and give NULL, unless the options ask to keep details.
void label_paths_begin_pass(Engine *engine);
const char *label_paths_add(Engine *engine, const Name *label);
void label_paths_open(Engine *engine);
void label_paths_open_trip(Engine *engine, const Name *variable, double number);
void label_paths_close(Engine *engine);

#endif

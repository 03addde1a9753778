// The items that @for and @each go through: a number, each number of a list or a grid, each tile of
// a sheet, or a whole string.
#ifndef ADDER_ASM_ENGINE_ITEMS_H
#define ADDER_ASM_ENGINE_ITEMS_H

#include "asm/engine/engine.h"

size_t items_count(Value value);

// Takes the next item of `arguments`, which must be known. False when none is left.
bool items_next(Engine *engine, const Value *arguments, size_t count, ItemCursor *cursor,
                Value *item);

// The OP_EACH and the OP_JOIN of an @each. These act on the evaluator's stack, and return the term
// after which it goes on.
const Term *items_begin_each(Engine *engine, const Term *term);
const Term *items_next_trip(Engine *engine);

#endif

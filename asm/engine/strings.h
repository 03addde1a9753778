// The functions on strings, and numbers as text.
#ifndef ADDER_ASM_ENGINE_STRINGS_H
#define ADDER_ASM_ENGINE_STRINGS_H

#include "asm/engine/engine.h"

// TIME$, FILELINE$ and CALLSTACK$.
Value string_constant(Engine *engine, const Term *term);
Value string_function(Engine *engine, const Term *term, const Value *operands);
Value string_join(Engine *engine, const Term *term, Value left, Value right);

// Negative, zero or positive.
int string_order(Engine *engine, Value left, Value right);

// As STR$ and PRINT write it.
void string_append_number(Buffer *buffer, double number);

// False, having halted the run, if strings and generator results have passed their limit.
bool values_have_room(Engine *engine, Span span);

// For a message: a string as it is, and a long list cut short.
void string_append_value(Buffer *buffer, Value value);

#endif

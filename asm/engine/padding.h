// Code that mentions the address after its own packed copy packs to another size each time that
// address moves. An unpacker stops at the end mark, so zeros after it can hold the size still.
#ifndef ADDER_ASM_ENGINE_PADDING_H
#define ADDER_ASM_ENGINE_PADDING_H

#include "asm/engine/engine.h"

// `packed` is what the call at `term` made. Each of its streams is padded to its longest so far.
Value pad_packed(Engine *engine, const Term *term, Value packed);

#endif

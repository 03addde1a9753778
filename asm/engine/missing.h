// Names that have no binding: noted cheaply in each pass, and explained after the last.
#ifndef ADDER_ASM_ENGINE_MISSING_H
#define ADDER_ASM_ENGINE_MISSING_H

#include "asm/engine/engine.h"

void missing_note(Engine *engine, Name *name, Span span, bool is_macro);
void missing_report(Engine *engine);

#endif

// Reading assembled bytes, which may lie further down. A reading gives the bytes that it found at
// the end of the last round, wherever they have moved to since. A round ends with a pass that has
// otherwise settled, so code is packed once a round and not once a pass.
#ifndef ADDER_ASM_ENGINE_READINGS_H
#define ADDER_ASM_ENGINE_READINGS_H

#include "asm/engine/engine.h"

// @bytes(start, end). `start` and `end` say by their homes whether they are labels.
Value reading_of_range(Engine *engine, const Term *term, Value start, Value end);

// @bytes(section).
Value reading_of_section(Engine *engine, const Term *term, SectionState *section);

// Notes that the statement being run has put a list in the open section.
void readings_note_stored(Engine *engine);

// Ends a round. Gives the place of the first reading that had the wrong bytes, or else NO_SPAN.
Span readings_refresh(Engine *engine);

#endif

// The bytes that a stretch of source became.
#ifndef ADDER_EDITOR_LSP_PLACED_H
#define ADDER_EDITOR_LSP_PLACED_H

#include "editor/lsp/request.h"

// The outermost statement or macro call in `text` that led to the placement, or NO_SPAN.
Span placed_from(const Assembly *assembly, const Placement *placement, Span text);

// The assembly's record of a label's first definition, or NULL.
const Symbol *placed_symbol(const Assembly *assembly, const IndexEntry *entry);

// How many bytes follow the label without a gap, up to the next label that is not inside it.
size_t placed_size(const Assembly *assembly, const IndexEntry *entry, const Symbol *label);

// These two take an instruction.
Mos6502Instruction placed_mos6502(Request *request, const Placement *placement);
void placed_append_instruction(Request *request, const Placement *placement, Buffer *out);

// Appends "4", "4+" or "2/3", as the listing has it. False if it is not a 6502 instruction.
bool placed_append_cycles(Request *request, const Placement *placement, Buffer *out);

#endif

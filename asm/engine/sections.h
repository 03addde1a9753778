// Sections: images of their own, beside the main one. A section's origin, size and limit are bound
// to names that no program can spell, so they may be used further up just as any name may.
#ifndef ADDER_ASM_ENGINE_SECTIONS_H
#define ADDER_ASM_ENGINE_SECTIONS_H

#include "asm/engine/run.h"

Runner run_section, run_section_end;

// @origin(name), @size(name) and @bytes(name).
Value section_origin(Engine *engine, const Term *term, const Value *arguments);
Value section_size(Engine *engine, const Term *term, const Value *arguments);
Value section_bytes(Engine *engine, const Term *term, const Value *arguments);

// `target` is where the instruction at the current address goes.
void sections_check_jump(Engine *engine, Operand target);

// Closes those that are still open, and binds each one's size.
void sections_end_pass(Engine *engine);

// After the last pass: warns of bytes that go nowhere, and lists the sections in the Assembly.
void sections_conclude(Engine *engine);

// As the Assembly numbers them, for the label with this value.
uint32_t section_number_of(const Engine *engine, Value label);
void sections_free(Engine *engine);

#endif

// A record of a pass's 6502 code, from which call_graph.c finds what can reach what. It is kept
// only while engine->traces_code is set.
#ifndef ADDER_ASM_ENGINE_CODE_TRACE_H
#define ADDER_ASM_ENGINE_CODE_TRACE_H

#include "asm/engine/evaluate.h"
#include "backends/mos6502/opcodes.h"

// Before the instruction is emitted.
void trace_instruction(Engine *engine, Mnemonic mnemonic, AddressMode mode, Value operand);

// Notes that the expression being evaluated has read a binding.
void trace_read(Engine *engine, const Binding *binding, Span span);

// Drops the reads inside `span`: they are a call's arguments, and their addresses go no further.
void trace_forget_reads(Engine *engine, Span span);

// The labels whose addresses reach data or an immediate operand, however many assignments and macro
// arguments lie between. The list lasts for the pass.
const Binding **trace_taken_labels(Engine *engine, size_t *count);

#endif

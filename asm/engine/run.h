// What each kind of statement does. run.c holds the loop that calls these.
#ifndef ADDER_ASM_ENGINE_RUN_H
#define ADDER_ASM_ENGINE_RUN_H

#include "asm/engine/evaluate.h"

typedef void Runner(Engine *engine, const Statement *statement);

// run.c: runs the whole program once.
void run_program(Engine *engine);

// run_include.c. `include` is NULL for a source.
Runner run_include;
void include_begin(Engine *engine, const char *path, const Statement *include);
void include_end(Engine *engine, const Frame *frame);
void include_note_clear(Engine *engine, uint32_t start, uint32_t end);

// run_blocks.c
Runner run_for, run_next, run_for_each, run_end_for, run_open, run_close, run_macro, run_call;
void blocks_close_frame(Engine *engine, const Frame *frame);

// The macro that `name` means at this point, or NULL.
const Statement *macro_named(Engine *engine, Name *name);

// run_definitions.c
Runner run_label, run_assign, run_function;
void define_label(Engine *engine, Scope *scope, Name *name, uint32_t address);
void report_redefinition(Engine *engine, const Binding *earlier);
void define_macro(Engine *engine, const Statement *statement);

// run_mos6502.c and run_chip8.c
Runner run_mos6502, run_cpu;
Runner run_fields, run_reserve_entry, run_fill_entry, run_breakpoint, run_monitor;
void check_platform_capacity(Engine *engine);

// run_data.c
Runner run_bytes, run_data, run_incbin, run_mapchar;
void encode_list(Engine *engine, Operand operand, size_t width, bool big_endian, Buffer *out);
void emit_list(Engine *engine, Operand operand, size_t width, bool big_endian);

// run_layout.c
Runner run_org, run_skip, run_skipto, run_align, run_guard, run_clear, run_copyblock;
bool evaluate_memory_range(Engine *engine, const Term **cursor, uint32_t *start, uint32_t *end);

// run_messages.c
Runner run_fault, run_print, run_error, run_assert, run_randomize, run_sourceline;

// run_saves.c
Runner run_save, run_put, run_save_data, run_lock;
void apply_locks(Engine *engine);

#endif

// The memory image: what is in use, what is guarded, and who has read what.
#ifndef ADDER_ASM_ENGINE_IMAGE_H
#define ADDER_ASM_ENGINE_IMAGE_H

#include "asm/engine/engine.h"

void image_init(Image *image);
void image_free(Image *image);
void image_begin_pass(Engine *engine);

// Reports what the last run of code overlapped or overran. Call it before the address jumps.
void image_end_run(Engine *engine);

// Checks the bytes that SAVE and COPYBLOCK took before they were written.
void image_end_pass(Engine *engine);

// After a pass that has otherwise settled: whether @bytes saw what the image really holds.
// If not, it will see this image in the next round, and *stale is the first call that was wrong.
bool image_confirm_final(Engine *engine, Span *stale);

// Writes at the current address and moves past. `bytes` may be NULL, for zeros.
void image_emit(Engine *engine, PlacementKind kind, const uint8_t *bytes, size_t count);

// Code after this does not move when code before it changes size.
void image_new_segment(Engine *engine);
void image_guard(Engine *engine, uint32_t address);
void image_clear(Engine *engine, uint32_t start, uint32_t end);
void image_copy(Engine *engine, uint32_t start, uint32_t end, uint32_t target);

// A copy of the range as it stands, which lasts for the pass.
Bytes image_snapshot(Engine *engine, uint32_t start, uint32_t end);

// The range as the program will finally leave it. False until a first round has settled.
bool image_read_final(Engine *engine, uint32_t start, uint32_t end, Span span, Bytes *bytes);

// Octo's @ operator.
Value image_peek(Engine *engine, const Term *term, Value address);

// Hides bits of the byte at `address` from Octo's @ until the label `until` is reached.
void image_mark_unpatched(Engine *engine, uint32_t address, uint8_t mask, const Name *until);

// The two bytes where an Octo program starts.
void image_reserve_entry(Engine *engine);
void image_release_entry(Engine *engine);
void image_fill_entry(Engine *engine, uint16_t instruction);

#endif

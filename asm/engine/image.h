// Memory images: what is in use, what is guarded, and who has read what. Most of these act on the
// open image, which is the innermost section's or else the main one.
#ifndef ADDER_ASM_ENGINE_IMAGE_H
#define ADDER_ASM_ENGINE_IMAGE_H

#include "asm/engine/engine.h"

// The main image covers all memory from the start; a section's grows with its bytes.
void image_init_main(Image *image);
void image_free(Image *image);
void image_begin_pass(Engine *engine, uint32_t origin);

// Reports what the last run of code overlapped or overran. Call it before the address jumps.
void image_end_run(Engine *engine);

// Checks the bytes that SAVE and COPYBLOCK took before they were written.
void image_end_pass(Engine *engine, Image *image);

// Writes at the current address and moves past. `bytes` may be NULL, for zeros.
void image_emit(Engine *engine, PlacementKind kind, const uint8_t *bytes, size_t count);

// Code after this does not move when code before it changes size.
void image_new_segment(Engine *engine);
void image_guard(Engine *engine, uint32_t address);
void image_clear(Engine *engine, uint32_t start, uint32_t end);
void image_copy(Engine *engine, uint32_t start, uint32_t end, uint32_t target);

// The number of the Home for a label here, from 1; 0 if there are too many to tell apart.
uint16_t image_home(Engine *engine);

// The open section, as the Assembly numbers them.
static inline uint32_t image_section_number(const Engine *engine) {
    return engine->image.section ? engine->image.section->number : 0;
}

// A copy of the range as it stands, which lasts for the pass.
Bytes image_snapshot(Engine *engine, uint32_t start, uint32_t end);

// Once the pass is over: copies out a range, as the image ends up.
void image_read(Engine *engine, const Image *image, uint32_t start, uint32_t end, uint8_t *out);

// Puts back in such a copy what CLEARs removed after the label at the start was made. The two
// counts are of the CLEARs before that label, and before the one at the end.
void image_undo_clears(Engine *engine, const Image *image, AddressRange range, size_t start_clears,
                       size_t end_clears, uint8_t *out);

// Whether a CLEAR has removed a byte of the range.
bool image_was_cleared(const Image *image, uint32_t start, uint32_t end);

// Octo's @ operator.
Value image_peek(Engine *engine, const Term *term, Value address);

// Hides bits of the byte at `address` from Octo's @ until the label `until` is reached.
void image_mark_unpatched(Engine *engine, uint32_t address, uint8_t mask, const Name *until);

// The two bytes where an Octo program starts, in the main image.
void image_reserve_entry(Engine *engine);
void image_release_entry(Engine *engine);
void image_fill_entry(Engine *engine, uint16_t instruction);

#endif

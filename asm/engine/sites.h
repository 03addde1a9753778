// What is remembered from pass to pass about one evaluation in the program. It is known by its
// scope and its term or statement, and never by an address, so the record follows it as code moves.
#ifndef ADDER_ASM_ENGINE_SITES_H
#define ADDER_ASM_ENGINE_SITES_H

#include "asm/engine/engine.h"

typedef enum SitePurpose { SITE_CHOICE, SITE_SIZE, SITE_READING, SITE_CLAIM } SitePurpose;

// The record of `size` bytes for `place` in the current scope; all zeros the first time. Asking
// again in the same pass gives another record, as a function that is called twice needs.
void *site_record(Engine *engine, SitePurpose purpose, const void *place, size_t size);

// The larger of `size` and any that this site has been given since the program last started afresh.
size_t site_largest_size(Engine *engine, const void *place, size_t size);

#endif

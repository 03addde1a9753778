// The part of memory that an image holds. It grows with use, so a section costs only its own bytes.
#ifndef ADDER_ASM_ENGINE_WINDOW_H
#define ADDER_ASM_ENGINE_WINDOW_H

#include "asm/engine/image_state.h"

static inline uint32_t lower(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t higher(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint8_t *byte_at(const Image *image, uint32_t address) {
    return image->bytes + (address - image->base);
}

static inline uint8_t *flags_at(const Image *image, uint32_t address) {
    return image->flags + (address - image->base);
}

void window_widen(Image *image, uint32_t start, uint32_t end);
void window_release(Image *image);

// Makes a range that is not empty ready for use.
static inline void window_touch(Image *image, uint32_t start, uint32_t end) {
    if (start < image->base || end > image->base + image->capacity) {
        window_widen(image, start, end);
    }
    image->low = lower(start, image->low);
    image->high = higher(end, image->high);
}

#endif

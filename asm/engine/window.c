#include "asm/engine/window.h"

static void *widened(void *items, const Image *image, AddressRange range, size_t item_size) {
    char *wider = memory_zeroed(range.end - range.start, item_size);
    if (items) {
        memcpy(wider + (image->base - range.start) * item_size, items, image->capacity * item_size);
    }
    free(items);
    return wider;
}

// It doubles on the side that has to grow, so that the copying stays linear.
void window_widen(Image *image, uint32_t start, uint32_t end) {
    uint32_t base = image->capacity > 0 ? image->base : start;
    uint32_t top = base + image->capacity;
    AddressRange range = {start < base ? lower(start, base - lower(base, image->capacity)) : base,
                          end > top ? lower(MEMORY_SIZE, higher(end, top + image->capacity)) : top};
    image->bytes = widened(image->bytes, image, range, 1);
    image->flags = widened(image->flags, image, range, 1);
    if (image->unpatched) {
        image->unpatched = widened(image->unpatched, image, range, sizeof(Unpatched));
    }
    image->base = range.start;
    image->capacity = range.end - range.start;
}

void window_release(Image *image) {
    free(image->bytes);
    free(image->flags);
    free(image->unpatched);
    image->bytes = image->flags = NULL;
    image->unpatched = NULL;
    image->base = image->capacity = image->high = 0;
    image->low = MEMORY_SIZE;
}

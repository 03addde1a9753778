// Reading an image for the program: Octo's @ during a pass, and @bytes after one.
#include "asm/engine/evaluate.h"
#include "asm/engine/image.h"
#include "asm/engine/readings.h"
#include "asm/engine/report.h"
#include "asm/engine/scopes.h"
#include "asm/engine/window.h"

Value image_peek(Engine *engine, const Term *term, Value address) {
    Image *image = &engine->image;
    int32_t signed_at = 0;
    if (!expect_int32(engine, address, term->span, &signed_at)) {
        return UNKNOWN_VALUE;
    }
    uint32_t at = (uint32_t)signed_at;
    if (at >= MEMORY_SIZE) {
        return value_of_number(0);
    }
    window_touch(image, at, at + 1);
    if (*flags_at(image, at) & BYTE_USED) {
        Unpatched bits = image->unpatched ? image->unpatched[at - image->base] : (Unpatched){0};
        bool hidden = bits.until && !binding_above(engine, bits.until);
        return value_of_number(*byte_at(image, at) & (hidden ? ~bits.mask : 0xFF));
    }
    // Octo refuses an address that names a later label, so that case is free to mean what it says.
    if (engine->evaluation.guessed) {
        return value_unwrapped(
            reading_of_range(engine, term, value_of_number(at), value_of_number(at + 1)));
    }
    *flags_at(image, at) |= BYTE_PEEKED;
    return value_of_number(0);
}

void image_mark_unpatched(Engine *engine, uint32_t address, uint8_t mask, const Name *until) {
    Image *image = &engine->image;
    if (address < MEMORY_SIZE && mask != 0) {
        window_touch(image, address, address + 1);
        if (!image->unpatched) {
            image->unpatched = memory_zeroed(image->capacity, sizeof(Unpatched));
        }
        image->unpatched[address - image->base] = (Unpatched){until, mask};
    }
}

// ---- Reading after a pass

void image_read(Engine *engine, const Image *image, uint32_t start, uint32_t end, uint8_t *out) {
    uint32_t low = higher(start, image->low);
    uint32_t high = lower(end, image->high);
    if (end > start) {
        memset(out, 0, end - start);
    }
    if (high > low) {
        memcpy(out + (low - start), byte_at(image, low), high - low);
    }
    engine->steps += (end - start) / 64;
}

void image_undo_clears(Engine *engine, const Image *image, AddressRange range, size_t start_clears,
                       size_t end_clears, uint8_t *out) {
    for (size_t i = image->cleared.count; i-- > start_clears && take_steps(engine, 1);) {
        const Cleared *cleared = &image->cleared.items[i];
        uint32_t low = higher(range.start, cleared->start);
        uint32_t high = lower(range.end, cleared->end);
        // A CLEAR between the two labels may be making way for the rest of the range.
        high = i < end_clears ? lower(high, cleared->address) : high;
        if (high > low) {
            memcpy(out + (low - range.start), cleared->bytes + (low - cleared->start), high - low);
            engine->steps += (high - low) / 64;
        }
    }
}

bool image_was_cleared(const Image *image, uint32_t start, uint32_t end) {
    for (size_t i = 0; i < image->cleared.count; i++) {
        const Cleared *cleared = &image->cleared.items[i];
        for (uint32_t at = higher(start, cleared->start); at < lower(end, cleared->end); at++) {
            if (cleared->flags[at - cleared->start] & BYTE_USED) {
                return true;
            }
        }
    }
    return false;
}

#include "base/picture.h"

// Both pictures are laid over one fine grid, in which a pixel of either is a whole number of units
// on each side. So the areas are exact, and so is a picture whose pixels were doubled.

// How many units pixel `from` of the source shares with pixel `to` of the result, along one axis.
static uint64_t overlap(size_t from, size_t from_count, size_t to, size_t to_count) {
    size_t start = from * to_count > to * from_count ? from * to_count : to * from_count;
    size_t from_end = (from + 1) * to_count;
    size_t to_end = (to + 1) * from_count;
    return (from_end < to_end ? from_end : to_end) - start;
}

static uint32_t mean_at(const Picture *source, const Picture *result, size_t x, size_t y) {
    uint64_t sums[3] = {0};
    uint64_t solid = 0;
    for (size_t row = y * source->height / result->height;
         row * result->height < (y + 1) * source->height; row++) {
        uint64_t down = overlap(row, source->height, y, result->height);
        for (size_t column = x * source->width / result->width;
             column * result->width < (x + 1) * source->width; column++) {
            uint32_t pixel = source->pixels[row * source->width + column];
            uint64_t area = pixel & PICTURE_OPAQUE
                                ? down * overlap(column, source->width, x, result->width)
                                : 0;
            solid += area;
            for (size_t channel = 0; channel < COUNT_OF(sums); channel++) {
                sums[channel] += area * (pixel >> 8 * channel & 0xFF);
            }
        }
    }
    if (solid == 0 || 2 * solid < source->width * source->height) {
        return 0;
    }
    uint32_t mean = PICTURE_OPAQUE;
    for (size_t channel = 0; channel < COUNT_OF(sums); channel++) {
        mean |= (uint32_t)((sums[channel] + solid / 2) / solid) << 8 * channel;
    }
    return mean;
}

Picture picture_resize(const Picture *picture, size_t width, size_t height) {
    Picture result = picture_new(width, height);
    for (size_t i = 0; i < width * height; i++) {
        result.pixels[i] = mean_at(picture, &result, i % width, i / width);
    }
    return result;
}

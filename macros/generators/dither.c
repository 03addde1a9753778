#include "macros/generators/dither.h"

#include <math.h>

enum { LARGEST_MIX = 64 };

// ---- Error diffusion

// A row has a spare pixel at each end, to take the error that leaves the picture.
static void load_row(const Picture *picture, size_t y, double *row) {
    for (size_t x = 0; x < picture->width && y < picture->height; x++) {
        for (size_t channel = 0; channel < CHANNELS; channel++) {
            row[(x + 1) * CHANNELS + channel] =
                channel_of(picture->pixels[y * picture->width + x], channel);
        }
    }
}

// Where the palette cannot reach a colour, the error would grow from pixel to pixel for ever.
// A palette that reaches every colour never goes further out of range than this.
static void bound_error(double *wanted) {
    enum { MARGIN = 128 };
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        wanted[channel] = fmax(-MARGIN, fmin(UINT8_MAX + MARGIN, wanted[channel]));
    }
}

void dither_by_diffusion(const Palette *palette, const Picture *picture, bool as_octopus,
                         uint8_t *numbers) {
    size_t row_size = (picture->width + 2) * CHANNELS;
    double *rows = memory_zeroed(2 * row_size, sizeof *rows);
    load_row(picture, 0, rows);
    for (size_t y = 0; y < picture->height; y++) {
        double *here = rows + y % 2 * row_size + CHANNELS;
        double *below = rows + (y + 1) % 2 * row_size;
        load_row(picture, y + 1, below);
        for (size_t x = 0; x < picture->width; x++, here += CHANNELS, below += CHANNELS) {
            size_t index = y * picture->width + x;
            if (!as_octopus) {
                bound_error(here);
            }
            size_t chosen = palette_nearest_to(palette, here);
            numbers[index] = palette->numbers[chosen];
            if (!as_octopus && pixel_is_clear(picture->pixels[index])) {
                continue;
            }
            for (size_t channel = 0; channel < CHANNELS; channel++) {
                double error = here[channel] - channel_of(palette->colours[chosen], channel);
                here[CHANNELS + channel] += error * 7 / 16;
                below[channel] += error * 3 / 16;
                below[CHANNELS + channel] += error * 5 / 16;
                below[2 * (size_t)CHANNELS + channel] += error / 16;
            }
        }
    }
    free(rows);
}

// ---- Ordered dither

// A pixel's turn in Bayer's matrix, from 0 to side * side - 1. The largest is transposed, as it is
// in ImageMagick.
static size_t turn_of(size_t x, size_t y, size_t side) {
    size_t line = side * side == LARGEST_MIX ? x : y;
    size_t turn = 0;
    for (size_t bit = 1; bit < side; bit *= 2) {
        turn = 4 * turn + ((x ^ y) & bit ? 2 : 0) + (line & bit ? 1 : 0);
    }
    return turn;
}

static double brightness_of(uint32_t colour) {
    return (2126 * channel_of(colour, 0) + 7152 * channel_of(colour, 1) +
            722 * channel_of(colour, 2)) /
           10000;
}

// Picks `count` colours whose mean comes near the pixel, each making up for those before it.
static void mix_colours(const Palette *palette, uint32_t pixel, size_t count, uint32_t *mix) {
    double wanted[CHANNELS] = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t channel = 0; channel < CHANNELS; channel++) {
            wanted[channel] +=
                channel_of(pixel, channel) - (i > 0 ? channel_of(mix[i - 1], channel) : 0);
        }
        double least = INFINITY;
        mix[i] = palette->colours[0];
        for (size_t each = 0; each < palette->count; each++) {
            double distance = colour_distance(palette->colours[each], wanted);
            mix[i] = distance < least ? palette->colours[each] : mix[i];
            least = distance < least ? distance : least;
        }
    }
}

static void sort_brightest_first(uint32_t *mix, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint32_t colour = mix[i];
        size_t at = i;
        for (; at > 0 && brightness_of(mix[at - 1]) < brightness_of(colour); at--) {
            mix[at] = mix[at - 1];
        }
        mix[at] = colour;
    }
}

static bool has_same_colours(const Palette *palette, const Palette *other) {
    bool same = palette->count == other->count;
    for (size_t i = 0; i < other->count; i++) {
        same &= palette_find(palette, other->colours[i]) != PALETTE_NO_MATCH;
    }
    return same;
}

// Where each channel is either off or full, it is dithered by itself, as ImageMagick does.
static uint32_t threshold(uint32_t pixel, bool as_grey, size_t turn, size_t turns) {
    uint32_t colour = 0;
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        double level = as_grey ? brightness_of(pixel) : channel_of(pixel, channel);
        bool on = level * (double)(turns + 1) >= UINT8_MAX * (double)(turn + 1);
        colour = colour << 8 | (on ? UINT8_MAX : 0);
    }
    return colour;
}

void dither_in_order(const Palette *palette, const Picture *picture, size_t side,
                     uint8_t *numbers) {
    bool is_mono = has_same_colours(palette, &PALETTE_MONO);
    bool by_channel = is_mono || has_same_colours(palette, &PALETTE_BBC);
    size_t turns = side * side;
    uint32_t mix[LARGEST_MIX] = {0};
    for (size_t i = 0; i < picture->width * picture->height; i++) {
        uint32_t pixel = picture->pixels[i];
        size_t turn = turn_of(i % picture->width, i / picture->width, side);
        if (!by_channel && (i == 0 || pixel != picture->pixels[i - 1])) {
            mix_colours(palette, pixel, turns, mix);
            sort_brightest_first(mix, turns);
        }
        uint32_t colour = by_channel ? threshold(pixel, is_mono, turn, turns) : mix[turn];
        numbers[i] = (uint8_t)palette_find(palette, colour);
    }
}

// ---- Choosing a palette

// How far a mix's mean is from the pixel. A little is added for each colour's own distance, since
// a mix of very different colours looks coarse.
static double error_of_mix(const Palette *palette, uint32_t pixel, size_t count) {
    enum { COARSENESS_DIVISOR = 16 };
    uint32_t mix[LARGEST_MIX];
    mix_colours(palette, pixel, count, mix);
    double own[] = {channel_of(pixel, 0), channel_of(pixel, 1), channel_of(pixel, 2)};
    double mean[CHANNELS] = {0};
    double coarseness = 0;
    for (size_t i = 0; i < count; i++) {
        coarseness += colour_distance(mix[i], own) / (double)count;
        for (size_t channel = 0; channel < CHANNELS; channel++) {
            mean[channel] += channel_of(mix[i], channel) / (double)count;
        }
    }
    return colour_distance(pixel, mean) + coarseness / COARSENESS_DIVISOR;
}

Palette dither_choose_palette(const Picture *picture, size_t count, bool mixed) {
    enum { SHADES = 16 * 16 * 16, MIX = 8 };
    uint32_t pixels_of_shade[SHADES] = {0};
    for (size_t i = 0; i < picture->width * picture->height; i++) {
        uint32_t pixel = picture->pixels[i];
        pixels_of_shade[(pixel >> 12 & 0xF00) | (pixel >> 8 & 0xF0) | (pixel >> 4 & 0xF)] +=
            !pixel_is_clear(pixel);
    }
    Palette best = PALETTE_BBC;
    double least = INFINITY;
    for (unsigned set = 1; set < 1U << PALETTE_BBC.count; set++) {
        Palette palette = {0};
        for (unsigned colour = 0; colour < PALETTE_BBC.count; colour++) {
            if (set >> colour & 1) {
                palette_add_bbc(&palette, colour);
            }
        }
        double error = palette.count == count ? 0 : INFINITY;
        for (uint32_t shade = 0; shade < SHADES && error < least; shade++) {
            uint32_t pixel = ((shade & 0xF00) << 8 | (shade & 0xF0) << 4 | (shade & 0xF)) * 0x11;
            if (pixels_of_shade[shade] > 0) {
                error += pixels_of_shade[shade] * error_of_mix(&palette, pixel, mixed ? MIX : 1);
            }
        }
        if (error < least) {
            least = error;
            best = palette;
        }
    }
    return best;
}

#include "macros/generators/palette.h"

#include <math.h>

#include "base/numerals.h"

enum { CHANNELS = 3 };

const Palette PALETTE_MONO = {2, {0x000000, 0xFFFFFF}, {0, 1}};

const Palette PALETTE_BBC = {
    8,
    {0x000000, 0xFF0000, 0x00FF00, 0xFFFF00, 0x0000FF, 0xFF00FF, 0x00FFFF, 0xFFFFFF},
    {0, 1, 2, 3, 4, 5, 6, 7},
};

static bool is_separator(char c) {
    return ascii_is_space(c) || c == ',' || c == '|';
}

bool palette_parse(Text text, Palette *palette, Problem *problem) {
    palette->count = 0;
    bool shares = false;
    for (size_t at = 0; at < text.length;) {
        if (is_separator(text.chars[at])) {
            shares |= text.chars[at++] == '|';
            continue;
        }
        Text word = {text.chars + at, 0};
        for (; at < text.length && !is_separator(text.chars[at]); at++) {
            word.length++;
        }
        size_t i = palette->count++;
        if (i == PALETTE_MOST_COLOURS) {
            return FAIL(problem, "a palette may have %d colours at most", PALETTE_MOST_COLOURS);
        }
        if (!numeral_parse_colour(word, &palette->colours[i])) {
            return FAIL(problem, "'%.*s' is not a colour; write RRGGBB in hexadecimal",
                        TEXT_ARGS(word));
        }
        palette->numbers[i] = (uint8_t)(i == 0 ? 0 : palette->numbers[i - 1] + !shares);
        shares = false;
    }
    return palette->count > 0 || FAIL(problem, "the palette has no colours");
}

int palette_find(const Palette *palette, uint32_t pixel) {
    for (size_t i = 0; i < palette->count; i++) {
        if (palette->colours[i] == (pixel & PICTURE_RGB)) {
            return palette->numbers[i];
        }
    }
    return PALETTE_NO_MATCH;
}

bool palette_colour(const Palette *palette, uint32_t number, uint32_t *colour) {
    for (size_t i = 0; i < palette->count; i++) {
        if (palette->numbers[i] == number) {
            *colour = palette->colours[i];
            return true;
        }
    }
    return false;
}

static double channel_of(uint32_t colour, size_t channel) {
    return colour >> (16 - 8 * channel) & 0xFF;
}

// The "redmean" distance, with each term rounded as Octopus 2 rounds it, so that ties fall alike.
static size_t nearest_to(const Palette *palette, const double *wanted) {
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < palette->count; i++) {
        uint32_t colour = palette->colours[i];
        double mean = (wanted[0] + channel_of(colour, 0)) / 2;
        double red = wanted[0] - channel_of(colour, 0);
        double green = wanted[1] - channel_of(colour, 1);
        double blue = wanted[2] - channel_of(colour, 2);
        double distance = floor(trunc((512 + mean) * red * red) / 256) + trunc(4 * green * green) +
                          floor(trunc((767 - mean) * blue * blue) / 256);
        if (distance >= 0 && distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

size_t palette_nearest(const Palette *palette, uint32_t pixel) {
    double wanted[] = {channel_of(pixel, 0), channel_of(pixel, 1), channel_of(pixel, 2)};
    return nearest_to(palette, wanted);
}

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

void palette_dither(const Palette *palette, const Picture *picture, bool as_octopus,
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
            size_t chosen = nearest_to(palette, here);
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

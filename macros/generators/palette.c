#include "macros/generators/palette.h"

#include <math.h>

#include "base/numerals.h"

const Palette PALETTE_MONO = {2, {0x000000, 0xFFFFFF}, {0, 1}, {0}};

const Palette PALETTE_BBC = {
    8,
    {0x000000, 0xFF0000, 0x00FF00, 0xFFFF00, 0x0000FF, 0xFF00FF, 0x00FFFF, 0xFFFFFF},
    {0, 1, 2, 3, 4, 5, 6, 7},
    {0},
};

const char *const BBC_COLOUR_NAMES[8] = {"black", "red",     "green", "yellow",
                                         "blue",  "magenta", "cyan",  "white"};

static bool is_separator(char c) {
    return ascii_is_space(c) || c == ',' || c == '|';
}

void palette_add_bbc(Palette *palette, unsigned colour) {
    size_t i = palette->count++;
    palette->colours[i] = PALETTE_BBC.colours[colour % PALETTE_BBC.count];
    palette->numbers[i] = (uint8_t)i;
    palette->named[i] = (uint8_t)(colour + 1);
}

// A number of three digits is RGB.
static bool parse_bbc_colour(Text word, uint32_t *colour) {
    for (*colour = 0; *colour < COUNT_OF(BBC_COLOUR_NAMES); ++*colour) {
        if (text_equal_nocase(word, text_of(BBC_COLOUR_NAMES[*colour]))) {
            return true;
        }
    }
    return word.length < 3 && numeral_parse_digits(word, 10, colour) && *colour < BBC_COLOURS;
}

bool palette_parse(Text text, bool allows_bbc, Palette *palette, Problem *problem) {
    *palette = (Palette){0};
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
        size_t i = palette->count;
        if (i == PALETTE_MOST_COLOURS) {
            return FAIL(problem, "a palette may have %d colours at most", PALETTE_MOST_COLOURS);
        }
        uint32_t colour = 0;
        if (allows_bbc && parse_bbc_colour(word, &colour)) {
            palette_add_bbc(palette, colour);
        } else if (!numeral_parse_colour(word, &palette->colours[palette->count++])) {
            return FAIL(problem, "'%.*s' is not a colour; write RRGGBB in hexadecimal%s",
                        TEXT_ARGS(word),
                        allows_bbc ? ", or a BBC Micro colour's name or number" : "");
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

unsigned palette_bbc_colour(const Palette *palette, uint32_t number) {
    uint32_t colour = 0;
    (void)palette_colour(palette, number, &colour);
    for (size_t i = 0; i < palette->count; i++) {
        if (palette->numbers[i] == number && palette->named[i]) {
            return palette->named[i] - 1U;
        }
    }
    return (unsigned)palette_nearest(&PALETTE_BBC, colour);
}

// The "redmean" distance, with each term rounded as Octopus 2 rounds it, so that ties fall alike.
size_t palette_nearest_to(const Palette *palette, const double *wanted) {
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
    return palette_nearest_to(palette, wanted);
}

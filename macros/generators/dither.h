// Showing colours that a palette lacks by mixing those that it has.
#ifndef ADDER_MACROS_GENERATORS_DITHER_H
#define ADDER_MACROS_GENERATORS_DITHER_H

#include "macros/generators/palette.h"

// A number for each pixel, by Floyd and Steinberg's error diffusion. A transparent pixel passes on
// no error, and the error is bounded. `as_octopus` drops both rules, to give Octopus 2's bytes.
void dither_by_diffusion(const Palette *palette, const Picture *picture, bool as_octopus,
                         uint8_t *numbers);

// A number for each pixel, in a pattern that repeats every `side` pixels: 2, 4 or 8.
void dither_in_order(const Palette *palette, const Picture *picture, size_t side, uint8_t *numbers);

// The `count` steady BBC colours that show the picture best, in order of number. `mixed` says
// whether it will be dithered.
Palette dither_choose_palette(const Picture *picture, size_t count, bool mixed);

#endif

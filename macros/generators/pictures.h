// Reading pictures, for the generators that do so on the way to something else.
#ifndef ADDER_MACROS_GENERATORS_PICTURES_H
#define ADDER_MACROS_GENERATORS_PICTURES_H

#include "macros/generators/call.h"
#include "macros/generators/palette.h"

// How pixels become numbers. All zeros is the rule for no palette.
typedef struct Colouring {
    const Palette *palette;
    bool indexed;
    bool nearest;
    bool dither;
    double clear;      // the number of a transparent pixel
    bool may_be_clear; // a wholly transparent picture gets no warning
} Colouring;

// From the options palette=, nearest=, dither= and clear=.
Colouring pictures_colouring(BoundCall *call);

// False if the call has failed, now or before. Otherwise the caller frees the picture.
bool pictures_decode(BoundCall *call, GeneratorFile file, Picture *picture);

// A grid of zeros whose cells are traced to the picture's pixels.
Data *pictures_blank_grid(BoundCall *call, const char *path, const Picture *picture);

// NULL if the call has failed.
const Data *pictures_read(BoundCall *call, GeneratorFile file, const Colouring *colouring);

#endif

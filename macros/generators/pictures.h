// Reading pictures, for the generators that do so on the way to something else.
#ifndef ADDER_MACROS_GENERATORS_PICTURES_H
#define ADDER_MACROS_GENERATORS_PICTURES_H

#include "macros/generators/call.h"
#include "macros/generators/palette.h"

typedef enum Dither { DITHER_NONE, DITHER_DIFFUSION, DITHER_ORDERED } Dither;

// How pixels become numbers. All zeros is the rule for no palette.
typedef struct Colouring {
    const Palette *palette;
    size_t colours_to_choose; // for palette="auto"
    bool indexed;
    bool nearest;
    Dither dither;
    size_t pattern_side; // for DITHER_ORDERED
    double clear;        // the number of a transparent pixel
    bool may_be_clear;   // a wholly transparent picture gets no warning
} Colouring;

// From the options palette=, nearest=, dither= and clear=.
Colouring pictures_colouring(BoundCall *call);

// An argument that is a list of colours as text, a list of BBC colour numbers, or a picture.
const Palette *pictures_palette(BoundCall *call, const char *name);

// These apply width= and height=. The first replaces the picture by averaging its pixels; the
// second takes the cell at the middle of each new one.
void pictures_resize(BoundCall *call, Picture *picture);
const Data *pictures_sample(BoundCall *call, const Data *grid);

// False if the call has failed, now or before. Otherwise the caller frees the picture.
bool pictures_decode(BoundCall *call, GeneratorFile file, Picture *picture);

// A grid of zeros whose cells are traced to the picture's pixels.
Data *pictures_blank_grid(BoundCall *call, const char *path, const Picture *picture);

// NULL if the call has failed.
const Data *pictures_read(BoundCall *call, GeneratorFile file, const Colouring *colouring);

#endif

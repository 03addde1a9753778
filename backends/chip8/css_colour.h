// Colours as a web page writes them, which is how Octo's options hold them.
#ifndef ADDER_BACKENDS_CHIP8_CSS_COLOUR_H
#define ADDER_BACKENDS_CHIP8_CSS_COLOUR_H

#include "base/text.h"

// #RRGGBB or #RGB, with or without the #, or one of the names in CSS. Gives 0xRRGGBB.
bool css_colour(Text text, uint32_t *colour);

#endif

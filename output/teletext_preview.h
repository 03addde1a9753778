// MODE 7 codes as the BBC Micro shows them, with flashing characters lit.
#ifndef ADDER_OUTPUT_TELETEXT_PREVIEW_H
#define ADDER_OUTPUT_TELETEXT_PREVIEW_H

#include "base/data.h"
#include "base/picture.h"

enum { TELETEXT_CELL_WIDTH = 6, TELETEXT_CELL_HEIGHT = 10 };

// Draws the codes in rows that fill the picture, whose sides are whole numbers of cells.
void teletext_draw(const Data *codes, Picture *picture);

#endif

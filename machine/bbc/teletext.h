// A MODE 7 screen as text.
#ifndef ADDER_MACHINE_BBC_TELETEXT_H
#define ADDER_MACHINE_BBC_TELETEXT_H

#include "base/buffer.h"

// Appends a line of UTF-8 for each row of screen memory, without its trailing spaces. A character
// is the one that PRINT would be given for it, a control code is a space, and graphics are
// sextants.
void teletext_screen_text(Bytes cells, size_t columns, Buffer *out);

#endif

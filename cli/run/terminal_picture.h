// The machine's screen as lines of coloured characters.
#ifndef ADDER_CLI_RUN_TERMINAL_PICTURE_H
#define ADDER_CLI_RUN_TERMINAL_PICTURE_H

#include "machine/machine.h"

typedef enum TerminalColours { COLOURS_NONE, COLOURS_256, COLOURS_24_BIT } TerminalColours;

// As large as fits, in half blocks; in Braille dots if even one pixel to a column is too much.
// Every line ends with the default colours and a line feed.
void terminal_picture(const Screen *screen, TerminalColours colours, unsigned columns,
                      unsigned rows, Buffer *out);

#endif

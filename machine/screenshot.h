// The machine's screen as a file.
#ifndef ADDER_MACHINE_SCREENSHOT_H
#define ADDER_MACHINE_SCREENSHOT_H

#include "machine/machine.h"

// Whether the path is that of a .png or a .txt, or is "-", which is text too.
bool screenshot_check_path(const char *path, Problem *problem);

// The same size in every resolution: `scale` is the side of the finest pixel, or 0 for the usual.
void screenshot_png(Machine *machine, unsigned scale, Buffer *out);

// A picture or text, as the path asks.
bool screenshot_take(Machine *machine, const char *path, unsigned scale, Buffer *out,
                     Problem *problem);

#endif

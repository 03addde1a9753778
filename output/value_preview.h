// A generator's result as a picture.
#ifndef ADDER_OUTPUT_VALUE_PREVIEW_H
#define ADDER_OUTPUT_VALUE_PREVIEW_H

#include "base/buffer.h"
#include "base/data.h"
#include "base/problem.h"

enum { PREVIEW_LARGEST_SCALE = 32 };

// Appends a PNG. Screen bytes and sprites are decoded back from the bytes themselves.
// A scale of 0 picks one that suits the size.
bool preview_draw(const Data *data, size_t scale, Buffer *out, Problem *problem);

// The same, enlarged no further than `side` pixels each way.
bool preview_draw_within(const Data *data, size_t side, Buffer *out, Problem *problem);

#endif

// A generator's result as sound.
#ifndef ADDER_OUTPUT_SOUND_PREVIEW_H
#define ADDER_OUTPUT_SOUND_PREVIEW_H

#include "base/buffer.h"
#include "base/data.h"
#include "base/problem.h"

// Appends a WAV file.
bool preview_play(const Data *data, Buffer *out, Problem *problem);

#endif

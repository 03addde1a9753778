// Octopus's `:include "picture.png" MODIFIERS`, as the Octo source that it stands for.
#ifndef ADDER_MACROS_OCTOPUS_IMAGE_H
#define ADDER_MACROS_OCTOPUS_IMAGE_H

#include "base/buffer.h"
#include "base/problem.h"

// By its extension alone. Only PNG and GIF can be read; the rest get advice.
bool octopus_is_picture(const char *path);

// Appends labels and bytes to `source`, any text art to `debug`, and to `ignored` a line for each
// modifier that does nothing.
// `modifiers` is the rest of the line, and may end with a comment. A palette or dithering implies
// `version_2`, whose labels count columns in tiles and not in bytes.
bool octopus_image_source(const char *path, Bytes file, Text modifiers, bool version_2,
                          Buffer *source, Buffer *debug, Buffer *ignored, Problem *problem);

#endif

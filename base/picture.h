// Pictures as plain pixels, read from PNG or GIF and written as PNG.
#ifndef ADDER_BASE_PICTURE_H
#define ADDER_BASE_PICTURE_H

#include "base/buffer.h"
#include "base/problem.h"

#define PICTURE_OPAQUE 0xFF000000U
#define PICTURE_RGB 0x00FFFFFFU

// Owns its memory. All zeros is an empty one.
typedef struct Picture {
    size_t width;
    size_t height;
    uint32_t *pixels; // 0xAARRGGBB, row by row
    uint8_t *indices; // into the palette; NULL unless the file has one
    uint32_t palette[256];
    size_t palette_size;
} Picture;

typedef ARRAY(Picture) PictureFrames;

// Every pixel starts transparent.
Picture picture_new(size_t width, size_t height);
void picture_free(Picture *picture);
void picture_free_frames(PictureFrames *frames);

// A copy of another size, with no indices. Each pixel is the mean of the area that it covers, and
// is transparent if most of that is.
Picture picture_resize(const Picture *picture, size_t width, size_t height);

// Whether the file starts as a PNG or a GIF does.
bool picture_is_png(Bytes file);
bool picture_is_gif(Bytes file);

// Whether the extension is that of any picture format, even one that cannot be read.
bool picture_has_extension(const char *path);

// Any PNG, or a GIF's first frame. Samples are taken as stored, with no gamma or colour profile.
// A failure leaves nothing to free, and its problem does not name the file.
bool picture_decode(Bytes file, Picture *picture, Problem *problem);
bool picture_decode_png(Bytes file, Picture *picture, Problem *problem);

// Up to `most` frames, each the size of the whole GIF and transparent where it draws nothing.
// Together they may hold as many pixels as one picture of the largest size.
bool picture_decode_gif(Bytes file, size_t most, PictureFrames *frames, Problem *problem);

// Appends `pixels` as a PNG file. Neither side may be 0.
void picture_encode_png(const Picture *picture, Buffer *out);

#endif

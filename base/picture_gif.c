// Reads record by record, since DGifSlurp would allocate whatever size a frame claims.
#include <gif_lib.h>

#include "base/limits.h"
#include "base/picture.h"

enum { MOST_PIXELS = LIMIT_PICTURE_SIDE * LIMIT_PICTURE_SIDE, MOST_FRAMES = 4096 };

static int read_bytes(GifFileType *gif, GifByteType *into, int wanted) {
    Bytes *rest = gif->UserData;
    size_t count = (size_t)wanted < rest->length ? (size_t)wanted : rest->length;
    memcpy(into, rest->data, count);
    *rest = (Bytes){rest->data + count, rest->length - count};
    return (int)count;
}

static bool damaged(int code, Problem *problem) {
    const char *reason = code == D_GIF_ERR_READ_FAILED ? NULL : GifErrorString(code);
    return FAIL(problem, "the GIF is damaged (%s)", reason ? reason : "the file ends too soon");
}

static bool read_extension(GifFileType *gif, int *clear_index, Problem *problem) {
    int code = 0;
    GifByteType *block = NULL;
    if (DGifGetExtension(gif, &code, &block) != GIF_OK) {
        return damaged(gif->Error, problem);
    }
    GraphicsControlBlock control;
    if (block && code == GRAPHICS_EXT_FUNC_CODE &&
        DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK) {
        *clear_index = control.TransparentColor;
    }
    while (block) {
        if (DGifGetExtensionNext(gif, &block) != GIF_OK) {
            return damaged(gif->Error, problem);
        }
    }
    return true;
}

// An interlaced frame holds every eighth row, then the fourths, the halves and the rest.
static int row_at(const GifImageDesc *frame, int position) {
    static const int firsts[] = {0, 4, 2, 1};
    static const int steps[] = {8, 8, 4, 2};
    for (size_t pass = 0; frame->Interlace && pass < COUNT_OF(steps); pass++) {
        int rows = (frame->Height - firsts[pass] + steps[pass] - 1) / steps[pass];
        if (position < rows) {
            return firsts[pass] + position * steps[pass];
        }
        position -= rows;
    }
    return position;
}

static bool read_frame(GifFileType *gif, int clear_index, Picture *picture, Problem *problem) {
    if (DGifGetImageDesc(gif) != GIF_OK) {
        return damaged(gif->Error, problem);
    }
    const GifImageDesc *frame = &gif->Image;
    const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    if (!map || frame->Width <= 0 || frame->Height <= 0 ||
        frame->Left + frame->Width > gif->SWidth || frame->Top + frame->Height > gif->SHeight) {
        return FAIL(problem, "the GIF is damaged (a frame %s)",
                    map ? "is outside the picture" : "has no colours");
    }
    *picture = picture_new((size_t)gif->SWidth, (size_t)gif->SHeight);
    picture->indices = memory_zeroed(picture->width, picture->height);
    picture->palette_size = (size_t)map->ColorCount;
    for (int i = 0; i < map->ColorCount; i++) {
        GifColorType colour = map->Colors[i];
        picture->palette[i] = (i == clear_index ? 0 : PICTURE_OPAQUE) |
                              (uint32_t)(colour.Red << 16 | colour.Green << 8 | colour.Blue);
    }
    for (int position = 0; position < frame->Height; position++) {
        size_t y = (size_t)frame->Top + (size_t)row_at(frame, position);
        size_t start = y * picture->width + (size_t)frame->Left;
        if (DGifGetLine(gif, picture->indices + start, frame->Width) != GIF_OK) {
            return damaged(gif->Error, problem);
        }
        for (size_t i = start; i < start + (size_t)frame->Width; i++) {
            picture->pixels[i] = picture->palette[picture->indices[i]];
        }
    }
    return true;
}

static bool read_frames(GifFileType *gif, size_t most, PictureFrames *frames, Problem *problem) {
    if (gif->SWidth > LIMIT_PICTURE_SIDE || gif->SHeight > LIMIT_PICTURE_SIDE) {
        return FAIL(problem, "it is %d by %d pixels, and the limit is %d each way", gif->SWidth,
                    gif->SHeight, LIMIT_PICTURE_SIDE);
    }
    size_t frame_pixels = (size_t)gif->SWidth * (size_t)gif->SHeight;
    int clear_index = NO_TRANSPARENT_COLOR;
    while (frames->count < most) {
        GifRecordType type = UNDEFINED_RECORD_TYPE;
        if (DGifGetRecordType(gif, &type) != GIF_OK) {
            return damaged(gif->Error, problem);
        }
        if (type == TERMINATE_RECORD_TYPE) {
            break;
        }
        if (type == EXTENSION_RECORD_TYPE) {
            if (!read_extension(gif, &clear_index, problem)) {
                return false;
            }
            continue;
        }
        if (frames->count == MOST_FRAMES || (frames->count + 1) * frame_pixels > MOST_PIXELS) {
            return FAIL(problem, "it passes the limit of %d frames, or of %d pixels in all",
                        MOST_FRAMES, MOST_PIXELS);
        }
        ARRAY_PUSH(*frames, (Picture){0});
        if (!read_frame(gif, clear_index, &ARRAY_LAST(*frames), problem)) {
            return false;
        }
        clear_index = NO_TRANSPARENT_COLOR;
    }
    return frames->count > 0 || FAIL(problem, "the GIF holds no picture");
}

bool picture_decode_gif(Bytes file, size_t most, PictureFrames *frames, Problem *problem) {
    *frames = (PictureFrames){0};
    int code = 0;
    GifFileType *gif = DGifOpen(&file, read_bytes, &code);
    if (!gif) {
        return damaged(code, problem);
    }
    bool read = read_frames(gif, most, frames, problem);
    (void)DGifCloseFile(gif, &code);
    if (!read) {
        picture_free_frames(frames);
    }
    return read;
}

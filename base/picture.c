#include "base/picture.h"

#include "base/path.h"

Picture picture_new(size_t width, size_t height) {
    uint32_t *pixels = memory_zeroed(width * height, sizeof *pixels);
    return (Picture){.width = width, .height = height, .pixels = pixels};
}

void picture_free(Picture *picture) {
    free(picture->pixels);
    free(picture->indices);
    *picture = (Picture){0};
}

void picture_free_frames(PictureFrames *frames) {
    for (size_t i = 0; i < frames->count; i++) {
        picture_free(&frames->items[i]);
    }
    ARRAY_FREE(*frames);
}

bool picture_is_png(Bytes file) {
    return text_starts_with(text_of_bytes(file), "\x89PNG");
}

bool picture_is_gif(Bytes file) {
    Text text = text_of_bytes(file);
    return text_starts_with(text, "GIF87a") || text_starts_with(text, "GIF89a");
}

bool picture_has_extension(const char *path) {
    static const char *const extensions[] = {".png", ".gif",  ".jpg", ".jpeg",
                                             ".bmp", ".tiff", ".tif", ".webp"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

static const char *other_format(Text file) {
    static const char *const signatures[][2] = {
        {"\xFF\xD8\xFF", "a JPEG"}, {"BM", "a BMP"},         {"II*", "a TIFF"},  {"MM", "a TIFF"},
        {"gimp xcf", "a GIMP"},     {"8BPS", "a Photoshop"}, {"RIFF", "a WebP"},
    };
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        if (text_starts_with(file, signatures[i][0])) {
            return signatures[i][1];
        }
    }
    return NULL;
}

bool picture_decode(Bytes file, Picture *picture, Problem *problem) {
    *picture = (Picture){0};
    if (picture_is_png(file)) {
        return picture_decode_png(file, picture, problem);
    }
    if (picture_is_gif(file)) {
        PictureFrames frames = {0};
        if (!picture_decode_gif(file, 1, &frames, problem)) {
            return false;
        }
        *picture = frames.items[0];
        ARRAY_FREE(frames);
        return true;
    }
    const char *format = other_format(text_of_bytes(file));
    if (format) {
        return FAIL(problem, "it is %s file; save it as PNG", format);
    }
    return FAIL(problem, "it is %s; save the picture as PNG",
                file.length > 0 ? "not a PNG or a GIF" : "empty");
}

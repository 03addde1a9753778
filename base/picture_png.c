#include <png.h>

#include "base/limits.h"
#include "base/picture.h"

// All that must survive libpng's longjmp lives here, outside the function that calls setjmp.
typedef struct PngReader {
    png_structp png;
    png_infop info;
    Bytes rest;
    Picture *picture;
    Problem *problem;
} PngReader;

static void read_bytes(png_structp png, png_bytep into, size_t count) {
    PngReader *reader = png_get_io_ptr(png);
    if (count > reader->rest.length) {
        png_error(png, "the file ends too soon");
    }
    memcpy(into, reader->rest.data, count);
    reader->rest = (Bytes){reader->rest.data + count, reader->rest.length - count};
}

static void stop_reading(png_structp png, png_const_charp message) {
    PngReader *reader = png_get_error_ptr(png);
    problem_set(reader->problem, "the PNG is damaged (%s)", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_rows(PngReader *reader, uint8_t *rows, size_t row_size) {
    int passes = png_set_interlace_handling(reader->png);
    png_read_update_info(reader->png, reader->info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < reader->picture->height; y++) {
            png_read_row(reader->png, rows + y * row_size, NULL);
        }
    }
}

static void read_indexed(PngReader *reader) {
    Picture *picture = reader->picture;
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int colour_count = 0;
    int alpha_count = 0;
    png_get_PLTE(reader->png, reader->info, &colours, &colour_count);
    png_get_tRNS(reader->png, reader->info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < colour_count; i++) {
        uint32_t alpha = i < alpha_count ? alphas[i] : 0xFF;
        picture->palette[i] = alpha << 24 | (uint32_t)(colours[i].red << 16 |
                                                       colours[i].green << 8 | colours[i].blue);
    }
    picture->palette_size = (size_t)colour_count;
    picture->indices = memory_zeroed(picture->width, picture->height);
    png_set_packing(reader->png);
    read_rows(reader, picture->indices, picture->width);
    for (size_t i = 0; i < picture->width * picture->height; i++) {
        if (picture->indices[i] >= picture->palette_size) {
            png_error(reader->png, "a pixel is outside its palette");
        }
        picture->pixels[i] = picture->palette[picture->indices[i]];
    }
}

static void read_direct(PngReader *reader) {
    Picture *picture = reader->picture;
    uint8_t *samples = (uint8_t *)picture->pixels;
    png_set_expand(reader->png);
    png_set_strip_16(reader->png);
    png_set_gray_to_rgb(reader->png);
    png_set_add_alpha(reader->png, 0xFF, PNG_FILLER_AFTER);
    read_rows(reader, samples, picture->width * 4);
    for (size_t i = 0; i < picture->width * picture->height; i++, samples += 4) {
        picture->pixels[i] = (uint32_t)samples[3] << 24 |
                             (uint32_t)(samples[0] << 16 | samples[1] << 8 | samples[2]);
    }
}

static bool read_picture(PngReader *reader) {
    if (setjmp(png_jmpbuf(reader->png))) {
        return false;
    }
    png_set_read_fn(reader->png, reader, read_bytes);
    // Text and colour profiles are skipped unread: they can be large, and change no sample.
    png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(reader->png, reader->info);
    size_t width = png_get_image_width(reader->png, reader->info);
    size_t height = png_get_image_height(reader->png, reader->info);
    if (width > LIMIT_PICTURE_SIDE || height > LIMIT_PICTURE_SIDE) {
        return FAIL(reader->problem, "it is %zu by %zu pixels, and the limit is %d each way", width,
                    height, LIMIT_PICTURE_SIDE);
    }
    *reader->picture = picture_new(width, height);
    if (png_get_color_type(reader->png, reader->info) == PNG_COLOR_TYPE_PALETTE) {
        read_indexed(reader);
    } else {
        read_direct(reader);
    }
    return true;
}

bool picture_decode_png(Bytes file, Picture *picture, Problem *problem) {
    *picture = (Picture){0};
    PngReader reader = {.rest = file, .picture = picture, .problem = problem};
    reader.png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, stop_reading, ignore_warning);
    reader.info = png_create_info_struct(reader.png);
    bool read = reader.info ? read_picture(&reader) : FAIL(problem, "libpng could not start");
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    if (!read) {
        picture_free(picture);
    }
    return read;
}

void picture_encode_png(const Picture *picture, Buffer *out) {
    Buffer samples = {0};
    for (size_t i = 0; i < picture->width * picture->height; i++) {
        uint32_t pixel = picture->pixels[i];
        uint8_t rgba[] = {(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel,
                          (uint8_t)(pixel >> 24)};
        buffer_append(&samples, rgba, sizeof rgba);
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    size_t start = out->length;
    if (!png_image_write_to_memory(&image, buffer_extend(out, size), &size, 0, samples.data, 0,
                                   NULL)) {
        abort(); // only for want of memory, as in memory.h
    }
    out->length = start + size;
    buffer_free(&samples);
}

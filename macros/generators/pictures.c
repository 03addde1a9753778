// Pictures as grids of colour numbers.
#include "macros/generators/pictures.h"

#include "macros/generators/families.h"

enum { WORK_PER_PIXEL = 40, WORK_PER_COLOUR_TRIED = 10 };

static const Palette *parse_palette(BoundCall *call, Text text) {
    Palette *palette = ARENA_NEW(call->arena, Palette);
    Problem problem;
    if (!palette_parse(text, palette, &problem)) {
        call_fail(call, "palette", "%s", problem.text);
    }
    return palette;
}

Colouring pictures_colouring(BoundCall *call) {
    Colouring colouring = {0};
    colouring.nearest = call_switch(call, "nearest");
    colouring.dither = call_switch(call, "dither");
    colouring.clear = call_number(call, "clear");
    colouring.may_be_clear = call_given(call, "clear");
    if (!call_given(call, "palette")) {
        colouring.palette = colouring.nearest || colouring.dither ? &PALETTE_MONO : NULL;
        return colouring;
    }
    Text text = text_trim(call_string(call, "palette"));
    if (text_equal_nocase(text, text_of("bbc"))) {
        colouring.palette = &PALETTE_BBC;
    } else if (!text_equal_nocase(text, text_of("indexed"))) {
        colouring.palette = parse_palette(call, text);
    } else if (colouring.nearest || colouring.dither) {
        call_fail(call, "palette", "nearest= and dither= need a palette of colours to choose from");
    } else {
        colouring.indexed = true;
    }
    return colouring;
}

bool pictures_decode(BoundCall *call, GeneratorFile file, Picture *picture) {
    Problem problem;
    if (call->failed) {
        return false;
    }
    if (!picture_decode(file.contents, picture, &problem)) {
        call_fail(call, NULL, "cannot read the picture '%s': %s", file.path, problem.text);
        return false;
    }
    if (!call_spend(call, WORK_PER_PIXEL * (double)(picture->width * picture->height))) {
        picture_free(picture);
    }
    return !call->failed;
}

Data *pictures_blank_grid(BoundCall *call, const char *path, const Picture *picture) {
    Data *grid = data_new_grid(call->arena, picture->width, picture->height);
    grid->origin = (DataOrigin){.kind = ORIGIN_PIXELS, .path = path};
    return grid;
}

static void fill_by_brightness(BoundCall *call, const Picture *picture, Data *grid) {
    Palette seen = {0};
    for (size_t i = 0; i < grid->count; i++) {
        uint32_t pixel = picture->pixels[i];
        grid->items[i] = pixel_is_bright(pixel);
        if (seen.count <= 2 && !pixel_is_clear(pixel) &&
            palette_find(&seen, pixel) == PALETTE_NO_MATCH) {
            seen.colours[seen.count++] = pixel & PICTURE_RGB;
        }
    }
    if (seen.count > 2) {
        call_warn(
            call,
            "'%s' has more than two colours, and is read as light and dark; palette= keeps them",
            grid->origin.path);
    }
    grid->palette = &PALETTE_MONO;
}

static void fill_by_index(BoundCall *call, const Picture *picture, Data *grid) {
    if (!picture->indices) {
        call_fail(call, NULL, "'%s' has no indices; save it as indexed, or list its colours",
                  grid->origin.path);
        return;
    }
    Palette *palette = ARENA_NEW(call->arena, Palette);
    for (; palette->count < picture->palette_size; palette->count++) {
        palette->colours[palette->count] = picture->palette[palette->count] & PICTURE_RGB;
        palette->numbers[palette->count] = (uint8_t)palette->count;
    }
    for (size_t i = 0; i < grid->count; i++) {
        grid->items[i] = picture->indices[i];
    }
    grid->palette = palette;
}

static void fill_by_dithering(const Picture *picture, Data *grid) {
    uint8_t *numbers = memory_zeroed(grid->count, 1);
    palette_dither(grid->palette, picture, false, numbers);
    for (size_t i = 0; i < grid->count; i++) {
        grid->items[i] = numbers[i];
    }
    free(numbers);
}

static void fill_by_palette(BoundCall *call, const Picture *picture, bool nearest, Data *grid) {
    const Palette *palette = grid->palette;
    for (size_t i = 0; i < grid->count; i++) {
        uint32_t pixel = picture->pixels[i];
        if (i > 0 && pixel == picture->pixels[i - 1]) {
            grid->items[i] = grid->items[i - 1];
            continue;
        }
        int number = pixel_is_clear(pixel) ? 0 : palette_find(palette, pixel);
        if (number == PALETTE_NO_MATCH) {
            size_t closest = palette_nearest(palette, pixel);
            if (!nearest) {
                call_fail_item(call, grid, i,
                               "the colour %06X is not in the palette; the nearest is %06X, which "
                               "nearest=1 would use",
                               (unsigned)(pixel & PICTURE_RGB),
                               (unsigned)palette->colours[closest]);
                return;
            }
            number = palette->numbers[closest];
        }
        grid->items[i] = number;
    }
}

static const char *describe_pixel(BoundCall *call, uint32_t pixel) {
    return pixel_is_clear(pixel)
               ? "transparent"
               : arena_format(call->arena, "%06X", (unsigned)(pixel & PICTURE_RGB));
}

// Warns if a picture that shows something has become one number throughout.
static void check_not_blank(BoundCall *call, const Picture *picture, const Data *grid,
                            bool may_be_clear) {
    uint32_t first = picture->pixels[0];
    uint32_t other = first;
    for (size_t i = 1; i < grid->count; i++) {
        uint32_t pixel = picture->pixels[i];
        if (grid->items[i] != grid->items[0]) {
            return;
        }
        bool differs = pixel_is_clear(pixel) != pixel_is_clear(first) ||
                       (!pixel_is_clear(pixel) && ((pixel ^ first) & PICTURE_RGB) != 0);
        other = differs ? pixel : other;
    }
    bool has_clear = pixel_is_clear(first) || pixel_is_clear(other);
    if (other != first) {
        call_warn(call, "every pixel of '%s' reads as %g, though some are %s and some %s; %s",
                  grid->origin.path, grid->items[0], describe_pixel(call, first),
                  describe_pixel(call, other),
                  has_clear ? "@mask(path, clear=0, solid=1) gives its shape"
                            : "@image with a palette= of those colours tells them apart");
    } else if (has_clear && !may_be_clear) {
        call_warn(call, "every pixel of '%s' is transparent", grid->origin.path);
    } else if (!has_clear && grid->items[0] == 0 && (first & PICTURE_RGB) != 0 &&
               grid->palette == &PALETTE_MONO) {
        call_warn(call,
                  "every pixel of '%s' reads as 0, since %s counts as dark; palette= keeps it",
                  grid->origin.path, describe_pixel(call, first));
    }
}

const Data *pictures_read(BoundCall *call, GeneratorFile file, const Colouring *colouring) {
    Picture picture;
    if (!pictures_decode(call, file, &picture)) {
        return NULL;
    }
    Data *grid = pictures_blank_grid(call, file.path, &picture);
    grid->palette = colouring->palette;
    double tried = colouring->nearest || colouring->dither ? (double)grid->palette->count : 0;
    if (!call_spend(call, WORK_PER_COLOUR_TRIED * tried * (double)grid->count)) {
        picture_free(&picture);
        return NULL;
    }
    if (colouring->indexed) {
        fill_by_index(call, &picture, grid);
    } else if (!colouring->palette) {
        fill_by_brightness(call, &picture, grid);
    } else if (colouring->dither) {
        fill_by_dithering(&picture, grid);
    } else {
        fill_by_palette(call, &picture, colouring->nearest, grid);
    }
    for (size_t i = 0; i < grid->count; i++) {
        if (pixel_is_clear(picture.pixels[i])) {
            grid->items[i] = colouring->clear;
        }
    }
    check_not_blank(call, &picture, grid, colouring->may_be_clear);
    picture_free(&picture);
    return call->failed ? NULL : grid;
}

Value generate_image(BoundCall *call) {
    Colouring colouring = pictures_colouring(call);
    return value_of_data(pictures_read(call, call_file(call, "path"), &colouring));
}

Value generate_channels(BoundCall *call) {
    GeneratorFile file = call_file(call, "path");
    Picture picture;
    if (!pictures_decode(call, file, &picture)) {
        return UNKNOWN_VALUE;
    }
    Data *grid = pictures_blank_grid(call, file.path, &picture);
    grid->palette = &PALETTE_BBC;
    for (size_t i = 0; i < grid->count; i++) {
        uint32_t pixel = pixel_is_clear(picture.pixels[i]) ? 0 : picture.pixels[i];
        grid->items[i] =
            (pixel & 0xFF0000 ? 1 : 0) + (pixel & 0xFF00 ? 2 : 0) + (pixel & 0xFF ? 4 : 0);
    }
    check_not_blank(call, &picture, grid, false);
    picture_free(&picture);
    return value_of_data(grid);
}

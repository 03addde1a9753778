// Pictures as grids of colour numbers.
#include "macros/generators/pictures.h"

#include "macros/generators/dither.h"
#include "macros/generators/families.h"

enum { WORK_PER_PIXEL = 40, WORK_PER_COLOUR_TRIED = 10 };

static const Palette *palette_of_numbers(BoundCall *call, const char *name) {
    const Data *numbers = call_list(call, name);
    Palette *palette = ARENA_NEW(call->arena, Palette);
    if (numbers->count == 0 || numbers->count > BBC_COLOURS) {
        call_fail(call, name, "a list of BBC Micro colours has 1 to %d numbers, and this has %zu",
                  BBC_COLOURS, numbers->count);
    }
    for (size_t i = 0; i < numbers->count && !call->failed; i++) {
        palette_add_bbc(palette,
                        call_item(call, numbers, i, BBC_COLOURS - 1, "the BBC Micro's colours"));
    }
    return palette;
}

const Palette *pictures_palette(BoundCall *call, const char *name) {
    Value value = call_value(call, name);
    if (value.kind == VALUE_DATA && value.data->palette) {
        return value.data->palette;
    }
    if (value.kind == VALUE_DATA) {
        return palette_of_numbers(call, name);
    }
    Text text = text_trim(call_string(call, name));
    if (text_equal_nocase(text, text_of("bbc"))) {
        return &PALETTE_BBC;
    }
    Palette *palette = ARENA_NEW(call->arena, Palette);
    Problem problem;
    if (!palette_parse(text, true, palette, &problem)) {
        call_fail(call, name, "%s", problem.text);
    }
    return palette;
}

static bool palette_is(const BoundCall *call, const char *word) {
    Value value = call_value(call, "palette");
    return value.kind == VALUE_STRING &&
           text_equal_nocase(text_trim(value_text(value)), text_of(word));
}

static void read_dither(BoundCall *call, Colouring *colouring) {
    static const size_t sides[] = {0, 0, 4, 2, 8};
    size_t choice = call_value(call, "dither").kind == VALUE_STRING
                        ? call_choice(call, "dither", "none diffusion ordered ordered2 ordered8")
                        : call_switch(call, "dither");
    colouring->pattern_side = sides[choice];
    colouring->dither = sides[choice] > 0 ? DITHER_ORDERED : (Dither)choice;
}

Colouring pictures_colouring(BoundCall *call) {
    enum { USUAL_COLOURS = 4 };
    Colouring colouring = {0};
    colouring.nearest = call_switch(call, "nearest");
    read_dither(call, &colouring);
    colouring.clear = call_number(call, "clear");
    colouring.may_be_clear = call_given(call, "clear");
    bool approximates = colouring.nearest || colouring.dither != DITHER_NONE;
    if (!call_given(call, "palette")) {
        colouring.palette = approximates ? &PALETTE_MONO : NULL;
    } else if (palette_is(call, "auto")) {
        colouring.colours_to_choose = USUAL_COLOURS;
        colouring.nearest = true;
    } else if (!palette_is(call, "indexed")) {
        colouring.palette = pictures_palette(call, "palette");
    } else if (approximates) {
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

static void fill_by_dithering(const Picture *picture, const Colouring *colouring, Data *grid) {
    uint8_t *numbers = memory_zeroed(grid->count, 1);
    if (colouring->dither == DITHER_ORDERED) {
        dither_in_order(grid->palette, picture, colouring->pattern_side, numbers);
    } else {
        dither_by_diffusion(grid->palette, picture, false, numbers);
    }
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

static const Palette *choose_palette(BoundCall *call, const Picture *picture,
                                     const Colouring *colouring) {
    enum { WORK_TO_CHOOSE = 20 * 1000 * 1000 };
    (void)call_spend(call, WORK_TO_CHOOSE);
    Palette palette = dither_choose_palette(picture, colouring->colours_to_choose,
                                            colouring->dither != DITHER_NONE);
    return arena_copy(call->arena, &palette, sizeof palette);
}

static const Data *number_pixels(BoundCall *call, const char *path, const Picture *picture,
                                 const Colouring *colouring) {
    Data *grid = pictures_blank_grid(call, path, picture);
    grid->palette = colouring->colours_to_choose ? choose_palette(call, picture, colouring)
                                                 : colouring->palette;
    size_t side = colouring->pattern_side;
    size_t tried = grid->palette ? grid->palette->count * (1 + side * side / 2) : 0;
    if (!call_spend(call, WORK_PER_COLOUR_TRIED * (double)tried * (double)grid->count)) {
        return NULL;
    }
    if (colouring->indexed) {
        fill_by_index(call, picture, grid);
    } else if (!grid->palette) {
        fill_by_brightness(call, picture, grid);
    } else if (colouring->dither != DITHER_NONE) {
        fill_by_dithering(picture, colouring, grid);
    } else {
        fill_by_palette(call, picture, colouring->nearest, grid);
    }
    for (size_t i = 0; i < grid->count; i++) {
        if (pixel_is_clear(picture->pixels[i])) {
            grid->items[i] = colouring->clear;
        }
    }
    check_not_blank(call, picture, grid, colouring->may_be_clear);
    return call->failed ? NULL : grid;
}

const Data *pictures_read(BoundCall *call, GeneratorFile file, const Colouring *colouring) {
    Picture picture;
    if (!pictures_decode(call, file, &picture)) {
        return NULL;
    }
    const Data *grid = number_pixels(call, file.path, &picture, colouring);
    picture_free(&picture);
    return grid;
}

static size_t wanted_side(BoundCall *call, const char *name, size_t own) {
    return call_given(call, name) ? call_size(call, name, 1, LIMIT_PICTURE_SIDE) : own;
}

void pictures_resize(BoundCall *call, Picture *picture) {
    size_t width = wanted_side(call, "width", picture->width);
    size_t height = wanted_side(call, "height", picture->height);
    if ((width != picture->width || height != picture->height) &&
        call_spend(call, WORK_PER_PIXEL * (double)(width * height))) {
        Picture resized = picture_resize(picture, width, height);
        picture_free(picture);
        *picture = resized;
    }
}

const Data *pictures_sample(BoundCall *call, const Data *grid) {
    size_t width = wanted_side(call, "width", grid->width);
    size_t height = wanted_side(call, "height", grid->height);
    if (call->failed || grid->count == 0 || (width == grid->width && height == grid->height)) {
        return grid;
    }
    Data *result = data_new_grid(call->arena, width, height);
    data_rearrange(call->arena, result, grid);
    for (size_t i = 0; i < result->count; i++) {
        size_t x = ((2 * (i % width) + 1) * grid->width - 1) / (2 * width);
        size_t y = ((2 * (i / width) + 1) * grid->height - 1) / (2 * height);
        data_take(result, i, y * grid->width + x);
    }
    return result;
}

Value generate_image(BoundCall *call) {
    Colouring colouring = pictures_colouring(call);
    if (call_given(call, "colours") && colouring.colours_to_choose == 0) {
        call_fail(call, "colours", "colours= is for palette=\"auto\"");
    } else if (call_given(call, "colours")) {
        size_t count = call_size(call, "colours", 1, BBC_COLOURS);
        colouring.colours_to_choose = count < PALETTE_BBC.count ? count : PALETTE_BBC.count;
    }
    GeneratorFile file = call_file(call, "path");
    Picture picture;
    if (!pictures_decode(call, file, &picture)) {
        return UNKNOWN_VALUE;
    }
    // Averaging makes new colours, so it suits only a call that would approximate them anyway.
    bool is_exact = colouring.indexed ||
                    (colouring.palette && !colouring.nearest && colouring.dither == DITHER_NONE);
    if (!is_exact) {
        pictures_resize(call, &picture);
    }
    const Data *grid = number_pixels(call, file.path, &picture, &colouring);
    picture_free(&picture);
    return value_of_data(grid ? pictures_sample(call, grid) : NULL);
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

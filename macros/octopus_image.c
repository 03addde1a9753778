#include "macros/octopus_image.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/plural.h"
#include "base/unicode.h"
#include "macros/generators/dither.h"

enum { TALLEST_SPRITE = 15, BIG_SPRITE = 16, MOST_BYTES = 0x10000 };

typedef struct Import {
    const char *path;
    bool version_2;
    bool no_labels;
    bool debug;
    bool dithered;
    Palette palette;
    size_t tile_width; // 0 until one is chosen
    size_t tile_height;
    unsigned planes;
    Picture picture;
    uint8_t *numbers; // a colour for each pixel
} Import;

bool octopus_is_picture(const char *path) {
    return picture_has_extension(path);
}

static size_t take_size(Text *rest) {
    size_t size = 0;
    while (rest->length > 0 && ascii_is_digit(rest->chars[0])) {
        size = size > LIMIT_PICTURE_SIDE ? size : size * 10 + (size_t)(rest->chars[0] - '0');
        *rest = text_from(*rest, 1);
    }
    return size;
}

static bool parse_size(Import *import, Text word) {
    size_t width = take_size(&word);
    bool crossed = word.length > 0 && ascii_lower(word.chars[0]) == 'x';
    word = text_from(word, crossed ? 1 : 0);
    size_t height = take_size(&word);
    if (word.length > 0 || width == 0 || width % 8 != 0 || height == 0) {
        return false;
    }
    import->tile_width = width;
    import->tile_height = height;
    return true;
}

static bool parse_word(Import *import, Text word) {
    bool ignored = false;
    const struct {
        const char *name;
        bool *flag;
    } words[] = {
        {"no-labels", &import->no_labels}, {"labels", &ignored},
        {"debug", &import->debug},         {"debugging", &import->debug},
        {"verbose", &import->debug},       {"dithered", &import->dithered},
        {"dither", &import->dithered},     {"dithering", &import->dithered},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_equal_nocase(word, text_of(words[i].name))) {
            *words[i].flag = true;
            return true;
        }
    }
    return parse_size(import, word);
}

// Octopus passes over a word that it does not know, so that cannot be an error here.
static void mention_ignored(Text word, Buffer *ignored) {
    buffer_string(ignored, "ignoring '");
    unicode_append_printable(ignored, word);
    buffer_string(ignored, "'; the modifiers are a size such as 8x8, no-labels, a [palette], "
                           "dithered and debug\n");
}

static bool parse_modifiers(Import *import, Text rest, Buffer *ignored, Problem *problem) {
    for (rest = text_trim(rest); rest.length > 0 && rest.chars[0] != '#'; rest = text_trim(rest)) {
        Text word;
        if (rest.chars[0] != '[') {
            if (text_next_word(&rest, &word) && !parse_word(import, word)) {
                mention_ignored(word, ignored);
            }
            continue;
        }
        const char *close = memchr(rest.chars, ']', rest.length);
        if (!close) {
            return FAIL(problem, "the palette has no closing ']'");
        }
        Text colours = {rest.chars + 1, (size_t)(close - rest.chars) - 1};
        if (!palette_parse(colours, false, &import->palette, problem)) {
            return false;
        }
        rest = text_from(rest, colours.length + 2);
        import->version_2 = true;
    }
    import->version_2 |= import->dithered;
    return true;
}

static void choose_tile_size(Import *import, Buffer *ignored) {
    const Picture *picture = &import->picture;
    size_t width = import->tile_width;
    size_t height = import->tile_height;
    // Version 1 passes over a size that CHIP-8 cannot draw.
    bool drawable = width == 8 ? height <= TALLEST_SPRITE : width == BIG_SPRITE && height == width;
    if (drawable || (width > 0 && import->version_2)) {
        return;
    }
    if (width > 0) {
        buffer_format(ignored, "ignoring the size %zux%zu, as Octopus 1 does; --octopus2 uses it\n",
                      width, height);
    }
    if (picture->width == BIG_SPRITE && picture->height == BIG_SPRITE) {
        import->tile_width = import->tile_height = BIG_SPRITE;
        return;
    }
    import->tile_width = 8;
    import->tile_height = TALLEST_SPRITE;
    while (picture->height % import->tile_height != 0) {
        import->tile_height--;
    }
}

// Version 2 sees a picture laid over black; version 1 ignores transparency.
static uint32_t over_black(uint32_t pixel) {
    uint32_t alpha = (pixel >> 24) * 0x101;
    uint32_t result = PICTURE_OPAQUE;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        result |= ((pixel >> shift & 0xFF) * alpha / 0xFF >> 8) << shift;
    }
    return result;
}

static void number_pixels(Import *import) {
    Picture *picture = &import->picture;
    const Palette *palette = &import->palette;
    size_t count = picture->width * picture->height;
    import->numbers = memory_zeroed(count, 1);
    for (size_t i = 0; i < count; i++) {
        if (import->version_2) {
            picture->pixels[i] = over_black(picture->pixels[i]);
            import->numbers[i] = palette->numbers[palette_nearest(palette, picture->pixels[i])];
        } else {
            import->numbers[i] = pixel_is_bright(picture->pixels[i]);
        }
    }
    if (import->dithered) {
        dither_by_diffusion(palette, picture, true, import->numbers);
    }
}

// Of a colour that is listed twice, Octopus 2 uses the later number.
static void prefer_later_repeats(Palette *palette) {
    for (size_t i = 0; i < palette->count; i++) {
        for (size_t later = i + 1; later < palette->count; later++) {
            if (palette->colours[later] == palette->colours[i]) {
                palette->numbers[i] = palette->numbers[later];
            }
        }
    }
}

static unsigned colour_at(const Import *import, size_t x, size_t y) {
    return y < import->picture.height ? import->numbers[y * import->picture.width + x] : 0;
}

static void write_label(const Import *import, size_t x, size_t y, unsigned plane, Buffer *out) {
    unicode_append_printable(out, path_stem(import->path));
    if (import->planes > 1) {
        buffer_format(out, "-%u", plane);
    }
    buffer_format(out, "-%zu-%zu\n", x / (import->version_2 ? import->tile_width : 8),
                  y / import->tile_height);
}

static void write_plane(const Import *import, size_t x, size_t y, unsigned plane, Buffer *source) {
    if (!import->no_labels) {
        buffer_string(source, ": ");
        write_label(import, x, y, plane, source);
    }
    for (size_t row = y; row < y + import->tile_height; row++) {
        for (size_t column = x; column < x + import->tile_width; column += 8) {
            uint32_t byte = 0;
            for (size_t bit = 0; bit < 8; bit++) {
                byte = byte << 1 | (colour_at(import, column + bit, row) >> plane & 1);
            }
            buffer_string(source, " 0x");
            buffer_hex(source, byte, 2);
        }
    }
    buffer_byte(source, '\n');
}

static void draw_tile(const Import *import, size_t x, size_t y, Buffer *debug) {
    static const char *const shades[] = {"..", "██", "▒▒", "▓▓"};
    write_label(import, x, y, 0, debug);
    for (size_t row = y; row < y + import->tile_height; row++) {
        for (size_t column = x; column < x + import->tile_width; column++) {
            unsigned colour = colour_at(import, column, row) & ((1U << import->planes) - 1);
            if (colour < COUNT_OF(shades)) {
                buffer_string(debug, shades[colour]);
            } else {
                buffer_hex(debug, colour, 2);
            }
        }
        buffer_byte(debug, '\n');
    }
}

static bool check_fit(const Import *import, Problem *problem) {
    const Picture *picture = &import->picture;
    size_t rows = (picture->height + import->tile_height - 1) / import->tile_height;
    size_t bytes = picture->width / 8 * rows * import->tile_height * import->planes;
    Text stem = path_stem(import->path);
    if (import->planes == 0) {
        return FAIL(problem, "a palette needs at least two colours");
    }
    if (picture->width % import->tile_width != 0) {
        return FAIL(problem, "'%s' is %zu pixels wide, which is not a multiple of %zu",
                    import->path, picture->width, import->tile_width);
    }
    if (bytes > MOST_BYTES) {
        return FAIL(problem, "'%s' would take %zu bytes, and memory has %d", import->path, bytes,
                    MOST_BYTES);
    }
    if (!import->no_labels && strcspn(stem.chars, " \t#") < stem.length) {
        return FAIL(problem, "'%.*s' cannot start a label; rename the file, or add no-labels",
                    TEXT_ARGS(stem));
    }
    return true;
}

static void write_tiles(const Import *import, Buffer *source, Buffer *debug) {
    const Picture *picture = &import->picture;
    if (import->debug) {
        unicode_append_printable(debug, text_of(import->path));
        buffer_format(debug, ": %zux%zu pixels, as %zux%zu sprites in %u plane%s\n", picture->width,
                      picture->height, import->tile_width, import->tile_height, import->planes,
                      plural_s(import->planes));
    }
    for (size_t y = 0; y < picture->height; y += import->tile_height) {
        for (size_t x = 0; x < picture->width; x += import->tile_width) {
            for (unsigned plane = 0; plane < import->planes; plane++) {
                write_plane(import, x, y, plane, source);
            }
            if (import->debug) {
                draw_tile(import, x, y, debug);
            }
        }
    }
}

bool octopus_image_source(const char *path, Bytes file, Text modifiers, bool version_2,
                          Buffer *source, Buffer *debug, Buffer *ignored, Problem *problem) {
    Import import = {.path = path, .version_2 = version_2, .palette = PALETTE_MONO};
    if (!parse_modifiers(&import, modifiers, ignored, problem)) {
        return false;
    }
    if (!picture_decode(file, &import.picture, problem)) {
        return FAIL(problem, "cannot read the picture '%s': %s", path, problem->text);
    }
    // Rounded down, as in Octopus 2: three colours get one plane.
    for (unsigned colours = import.palette.numbers[import.palette.count - 1] + 1U; colours > 1;
         colours /= 2) {
        import.planes++;
    }
    prefer_later_repeats(&import.palette);
    choose_tile_size(&import, ignored);
    bool fits = check_fit(&import, problem);
    if (fits) {
        number_pixels(&import);
        write_tiles(&import, source, debug);
    }
    free(import.numbers);
    picture_free(&import.picture);
    return fits;
}

// Fonts, from whichever form they were saved in, as sheets of glyphs.
#include "base/unicode.h"
#include "macros/generators/families.h"
#include "macros/generators/grids.h"
#include "macros/generators/pictures.h"
#include "macros/generators/vdu23.h"

typedef enum FontFormat { FONT_GUESSED, FONT_PICTURE, FONT_RAW, FONT_VDU } FontFormat;

// A glyph's code is `first` plus its place in the sheet.
typedef struct Font {
    const Data *glyphs;
    size_t first;
    const char *path;
} Font;

static Font font_of_grid(BoundCall *call, const Data *grid) {
    Tiling tiling = {.grid = grid};
    tiling.width = call_size(call, "width", 1, LIMIT_PICTURE_SIDE);
    tiling.height = call_size(call, "height", 1, LIMIT_PICTURE_SIDE);
    tiling.gap = call_size(call, "gap", 0, LIMIT_PICTURE_SIDE);
    size_t first = call_size(call, "first", 0, UINT16_MAX);
    if (!grid || !grids_measure(call, &tiling)) {
        return (Font){0};
    }
    size_t count = tiling.across * tiling.down;
    Data *glyphs = data_new_sheet(call->arena, tiling.width, tiling.height, count);
    data_rearrange(call->arena, glyphs, grid);
    for (size_t glyph = 0; glyph < count; glyph++) {
        TileFacts facts = grids_locate(&tiling, glyph);
        grids_copy(glyphs, glyph, grid, facts.x, facts.y);
    }
    return (Font){glyphs, first, data_item_path(grid, 0)};
}

// Each row is a whole number of bytes, with its leftmost pixel in the top bit.
static Font font_of_rows(BoundCall *call, const Data *list, size_t first) {
    Bytes bytes = call_bytes(call, list);
    size_t width = call_size(call, "width", 1, LIMIT_PICTURE_SIDE);
    size_t height = call_size(call, "height", 1, LIMIT_PICTURE_SIDE);
    size_t row_size = (width + 7) / 8;
    size_t count = bytes.length / (row_size * height);
    const char *path = data_item_path(list, 0);
    if (count == 0 || count * row_size * height != bytes.length) {
        call_fail(call, "source", "%s has %zu bytes, which do not make glyphs of %zu bytes each",
                  path ? call_quote(call, text_of(path)) : "the font", bytes.length,
                  row_size * height);
    }
    if (!call_has_room(call, (double)count * (double)(width * height))) {
        return (Font){0};
    }
    Data *glyphs = data_new_sheet(call->arena, width, height, count);
    data_rearrange(call->arena, glyphs, list);
    for (size_t i = 0; i < glyphs->count; i++) {
        size_t at = i / width * row_size + i % width / 8;
        glyphs->items[i] = bytes.data[at] >> (7 - i % width % 8) & 1;
        glyphs->origin.from[i] = (uint32_t)at;
    }
    return (Font){glyphs, first, path};
}

// The sheet runs from the lowest code defined, or from first=, to the highest. Gaps are blank.
static Font font_of_vdu(BoundCall *call, GeneratorFile file, bool *defined) {
    VduFont font = {0};
    vdu23_read(call, file, &font);
    memcpy(defined, font.defined, sizeof font.defined);
    size_t first = 0;
    size_t end = COUNT_OF(font.defined);
    while (end > 0 && !font.defined[end - 1]) {
        end--;
    }
    while (first < end && !font.defined[first]) {
        first++;
    }
    if (end == 0) {
        call_fail(call, "source", "'%s' defines no characters with VDU 23", file.path);
    } else if (call_size(call, "height", 1, LIMIT_PICTURE_SIDE) != VDU_GLYPH_ROWS ||
               call_size(call, "width", 1, LIMIT_PICTURE_SIDE) > 8) {
        call_fail(call, NULL, "VDU 23 glyphs are 8 high, and at most 8 wide");
    } else if (call_given(call, "first")) {
        first = call_size(call, "first", 0, end - 1);
    }
    Bytes rows = {font.rows + first * VDU_GLYPH_ROWS, (end - first) * VDU_GLYPH_ROWS};
    Font result = font_of_rows(call, data_of_bytes(call->arena, rows), first);
    result.path = file.path;
    return result;
}

static FontFormat guess_format(BoundCall *call, GeneratorFile file) {
    if (picture_is_png(file.contents) || picture_is_gif(file.contents) ||
        picture_has_extension(file.path)) {
        return FONT_PICTURE;
    }
    return vdu23_is_in(call, file) ? FONT_VDU : FONT_RAW;
}

// For VDU 23, clears the entries of `defined` for the codes that the file leaves out.
static Font read_font(BoundCall *call, bool *defined) {
    Value source = call_value(call, "source");
    FontFormat format = (FontFormat)call_choice(call, "format", "auto picture raw vdu");
    size_t first = call_size(call, "first", 0, UINT16_MAX);
    if (source.kind == VALUE_DATA) {
        switch (source.data->shape) {
        case DATA_LIST:
            return font_of_rows(call, source.data, first);
        case DATA_GRID:
            return font_of_grid(call, source.data);
        default:
            return (Font){source.data, first, data_item_path(source.data, 0)};
        }
    }
    GeneratorFile file = call_file(call, "source");
    format = format == FONT_GUESSED ? guess_format(call, file) : format;
    if (format == FONT_PICTURE) {
        return font_of_grid(call, pictures_read(call, file, &(Colouring){0}));
    }
    if (format == FONT_VDU) {
        return font_of_vdu(call, file, defined);
    }
    if (!call_has_room(call, (double)file.contents.length)) {
        return (Font){0};
    }
    Data *rows = data_of_bytes(call->arena, file.contents);
    rows->origin = (DataOrigin){.kind = ORIGIN_BYTES, .path = file.path};
    return font_of_rows(call, rows, first);
}

// The columns from *left up to the result hold all of a glyph's ink. 0 for a blank one.
static size_t ink_extent(const Data *sheet, size_t tile, size_t *left) {
    const double *cells = sheet->items + data_tile_start(sheet, tile);
    size_t right = 0;
    *left = sheet->width;
    for (size_t i = 0; i < sheet->width * sheet->height; i++) {
        size_t x = i % sheet->width;
        *left = cells[i] != 0 && x < *left ? x : *left;
        right = cells[i] != 0 && x >= right ? x + 1 : right;
    }
    return right;
}

static void copy_glyph(Data *result, size_t tile, const Data *glyphs, size_t glyph, bool trims) {
    size_t left = 0;
    if (trims) {
        (void)ink_extent(glyphs, glyph, &left);
    }
    for (size_t i = 0; i < result->width * result->height; i++) {
        if (i % result->width + left < result->width) {
            data_take(result, data_tile_start(result, tile) + i,
                      data_tile_start(glyphs, glyph) + i + left);
        }
    }
}

Value generate_font(BoundCall *call) {
    bool defined[VDU_CODES];
    memset(defined, true, sizeof defined);
    Font font = read_font(call, defined);
    bool trims = call_switch(call, "trim");
    const Data *chosen = call_given(call, "chars") ? call_list(call, "chars") : NULL;
    if (call->failed || !font.glyphs) {
        return UNKNOWN_VALUE;
    }
    const Data *glyphs = font.glyphs;
    size_t available = data_tile_count(glyphs);
    size_t count = chosen ? chosen->count : available;
    if (!call_has_room(call, (double)count * (double)(glyphs->width * glyphs->height))) {
        return UNKNOWN_VALUE;
    }
    Data *result = data_new_sheet(call->arena, glyphs->width, glyphs->height, count);
    data_rearrange(call->arena, result, glyphs);
    for (size_t tile = 0; tile < count; tile++) {
        size_t code = chosen ? call_item(call, chosen, tile, UINT16_MAX, "a character code")
                             : font.first + tile;
        // Hardly any VDU 23 font defines the space.
        bool undefined = chosen && code < VDU_CODES && !defined[code];
        if (undefined && code == ' ') {
            marks_label_tile(call, result, tile, (TileFacts){.number = code, .path = font.path});
            continue;
        }
        if (undefined || code < font.first || code - font.first >= available) {
            return call_fail(call, "chars", "the font has no glyph for %s, code %zu",
                             unicode_describe(call->arena, (uint32_t)code), code);
        }
        copy_glyph(result, tile, glyphs, code - font.first, trims);
        marks_label_tile(call, result, tile, (TileFacts){.number = code, .path = font.path});
    }
    return value_of_data(result);
}

Value generate_widths(BoundCall *call) {
    const Data *sheet = call_sheet(call, "sheet");
    double gap = call_number(call, "gap");
    size_t half = (sheet->width + 1) / 2;
    double blank = call_given(call, "blank") ? call_number(call, "blank") : (double)half;
    Data *widths = data_new_list(call->arena, data_tile_count(sheet));
    for (size_t tile = 0; tile < widths->count; tile++) {
        size_t left = 0;
        size_t right = ink_extent(sheet, tile, &left);
        widths->items[tile] = right == 0 ? blank : (double)right + gap;
    }
    return value_of_data(widths);
}

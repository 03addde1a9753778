#include "output/value_text.h"

#include "base/number.h"
#include "base/unicode.h"

typedef struct Style {
    const char *label; // what comes before a label's name
    const char *opener;
    const char *separator;
    const char *radix;
    int bytes;
    size_t per_line;
} Style;

static const Style STYLES[] = {
    [FORM_EQUB] = {".", "    EQUB ", ", ", "&", 1, 16},
    [FORM_EQUW] = {".", "    EQUW ", ", ", "&", 2, 8},
    [FORM_OCTO] = {": ", "  ", " ", "0x", 1, 16},
    [FORM_RAW] = {.bytes = 1},
};

static bool is_label_in(GenForm form, const char *name) {
    bool valid = name[0] != 0 && (form == FORM_OCTO || !ascii_is_digit(name[0]));
    for (const char *next = name; *next; next++) {
        valid &= form == FORM_OCTO ? (uint8_t)*next > ' ' && *next != '#' && *next != '\x7F'
                                   : ascii_is_word(*next);
    }
    return valid;
}

static bool write_label(GenForm form, const char *name, Buffer *out, Problem *problem) {
    if (!is_label_in(form, name)) {
        return FAIL(problem, "'%s' cannot be a label in %s", name,
                    form == FORM_OCTO ? "Octo" : "BeebAsm");
    }
    buffer_string(out, STYLES[form].label);
    unicode_append_printable(out, text_of(name));
    buffer_byte(out, '\n');
    return true;
}

static bool item_bits(const Data *data, size_t index, int bytes, uint32_t *bits, Problem *problem) {
    int64_t limit = (int64_t)1 << (8 * bytes);
    int64_t integer = 0;
    if (number_in_range(data->items[index], -limit / 2, limit - 1, &integer)) {
        *bits = (uint32_t)((integer + limit) % limit);
        return true;
    }
    Arena arena = {0};
    problem_set(problem, "%s: %.10g does not fit in a %s", data_describe_item(&arena, data, index),
                data->items[index], bytes == 1 ? "byte" : "word");
    arena_free(&arena);
    return false;
}

// Where the line that starts at `index` ends: lines follow a grid's rows, and tiles and labels.
static size_t line_end(const Data *data, size_t index, size_t per_line, size_t *tile,
                       size_t label) {
    enum { WIDEST_ROW = 40 };
    size_t end =
        index + (data->shape != DATA_LIST && data->width <= WIDEST_ROW ? WIDEST_ROW : per_line);
    while (*tile < data->tile_count && data_tile_start(data, *tile) <= index) {
        ++*tile;
    }
    size_t stops[] = {
        data->count,
        data->shape == DATA_LIST ? end : index - index % data->width + data->width,
        *tile < data->tile_count ? data_tile_start(data, *tile) : end,
        label < data->label_count ? data->labels[label].index : end,
    };
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        end = stops[i] < end ? stops[i] : end;
    }
    return end;
}

static bool write_source(const Data *data, GenForm form, Buffer *out, Problem *problem) {
    const Style *style = &STYLES[form];
    size_t tile = 0;
    size_t label = 0;
    for (size_t index = 0; index < data->count;) {
        for (; label < data->label_count && data->labels[label].index <= index; label++) {
            if (!write_label(form, data->labels[label].name, out, problem)) {
                return false;
            }
        }
        size_t end = line_end(data, index, style->per_line, &tile, label);
        for (const char *before = style->opener; index < end; index++, before = style->separator) {
            uint32_t bits = 0;
            if (!item_bits(data, index, style->bytes, &bits, problem)) {
                return false;
            }
            buffer_string(out, before);
            buffer_string(out, style->radix);
            buffer_hex(out, bits, 2 * style->bytes);
        }
        buffer_byte(out, '\n');
    }
    return true;
}

bool gen_render(const Data *data, GenForm form, const char *label, Buffer *out, Problem *problem) {
    if (form != FORM_RAW) {
        return (!label || write_label(form, label, out, problem)) &&
               write_source(data, form, out, problem);
    }
    for (size_t i = 0; i < data->count; i++) {
        uint32_t bits = 0;
        if (!item_bits(data, i, 1, &bits, problem)) {
            return false;
        }
        buffer_byte(out, bits);
    }
    return true;
}

#include "macros/generators/marks.h"

#include "base/buffer.h"
#include "base/path.h"

enum { MOST_LABELS = 65536, LONGEST_LABEL = 255 };

void marks_rescale(BoundCall *call, Data *to, const Data *from, size_t to_size, size_t from_size) {
    to->label_count = from->label_count;
    to->labels = ARENA_ARRAY(call->arena, DataLabel, from->label_count);
    for (size_t i = 0; i < from->label_count; i++) {
        DataLabel label = from->labels[i];
        if (label.index * to_size % from_size != 0) {
            call_fail(call, NULL, "the label '%s' would fall part way through a number of @%s",
                      label.name, call->generator->name);
        }
        to->labels[i] = (DataLabel){label.name, label.index * to_size / from_size};
    }
    if (to->shape != DATA_LIST) {
        return;
    }
    size_t tiles = data_tile_count(from);
    to->tile_starts = ARENA_ARRAY(call->arena, size_t, tiles);
    for (size_t tile = 0; tile < tiles; tile++) {
        size_t scaled = data_tile_start(from, tile) * to_size;
        if (scaled % from_size != 0) {
            return;
        }
        to->tile_starts[tile] = scaled / from_size;
    }
    to->tile_count = tiles;
}

// Takes a field such as {col} off the front of `rest`, and appends what it stands for.
static bool expand_field(Text *rest, const TileFacts *facts, Buffer *name) {
    const struct {
        const char *field;
        size_t value;
    } numbers[] = {
        {"{n}", facts->number}, {"{col}", facts->column}, {"{row}", facts->row},
        {"{x}", facts->x},      {"{y}", facts->y},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (text_starts_with(*rest, numbers[i].field)) {
            buffer_format(name, "%zu", numbers[i].value);
            *rest = text_from(*rest, strlen(numbers[i].field));
            return true;
        }
    }
    if (facts->path && text_starts_with(*rest, "{stem}")) {
        buffer_text(name, path_stem(facts->path));
        *rest = text_from(*rest, strlen("{stem}"));
        return true;
    }
    return false;
}

static const char *expand_template(BoundCall *call, Text rest, const TileFacts *facts) {
    Buffer name = {0};
    while (rest.length > 0 && !call->failed) {
        if (rest.chars[0] != '{') {
            buffer_byte(&name, (uint8_t)rest.chars[0]);
            rest = text_from(rest, 1);
        } else if (!expand_field(&rest, facts, &name)) {
            call_fail(call, "labels",
                      "%s starts with no field that labels= knows: {n}, {col}, {row}, {x}, {y} "
                      "and, for tiles from a file, {stem}",
                      call_quote(call, rest));
        }
    }
    bool plain = name.length > 0 && name.length <= LONGEST_LABEL;
    for (size_t i = 0; i < name.length; i++) {
        plain &= name.data[i] > ' ';
    }
    if (!plain) {
        call_fail(call, "labels", "%s cannot be a label: use 1 to %d characters and no spaces",
                  call_quote(call, buffer_as_text(&name)), LONGEST_LABEL);
    }
    return buffer_keep(&name, call->arena).chars;
}

void marks_label_tile(BoundCall *call, Data *sheet, size_t tile, TileFacts facts) {
    if (call->failed || !call_given(call, "labels")) {
        return;
    }
    if (data_tile_count(sheet) > MOST_LABELS) {
        call_fail(call, "labels", "there are %zu tiles, and the limit for labels is %d",
                  data_tile_count(sheet), MOST_LABELS);
        return;
    }
    if (!sheet->labels) {
        sheet->labels = ARENA_ARRAY(call->arena, DataLabel, data_tile_count(sheet));
    }
    const char *name = expand_template(call, call_string(call, "labels"), &facts);
    if (sheet->label_count > 0 && strcmp(sheet->labels[sheet->label_count - 1].name, name) == 0) {
        call_fail(call, "labels", "two tiles would be labelled '%s'; {n} tells tiles apart", name);
    }
    sheet->labels[sheet->label_count++] = (DataLabel){name, data_tile_start(sheet, tile)};
}

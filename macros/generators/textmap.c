// Maps drawn with characters.
#include "base/unicode.h"
#include "macros/generators/families.h"

enum { NOT_IN_LEGEND = -1 };

static int place_in_legend(Text legend, uint32_t code) {
    for (int place = 0; legend.length > 0; place++) {
        if (unicode_next(&legend) == code) {
            return place;
        }
    }
    return NOT_IN_LEGEND;
}

typedef struct MapSize {
    size_t width;
    size_t height;
} MapSize;

// Empty lines at the end are an editor's doing, and are not rows.
static MapSize measure(Text rest, bool trims) {
    MapSize size = {0};
    Text line;
    for (size_t lines = 1; text_next_line(&rest, &line); lines++) {
        size_t length = unicode_length(trims ? text_trim_end(line) : line);
        size.width = length > size.width ? length : size.width;
        size.height = length > 0 ? lines : size.height;
    }
    return size;
}

static Data *blank_map(BoundCall *call, const TextFile *file, bool trims) {
    MapSize size = measure(file->text, trims);
    MapSize seen = measure(file->text, true);
    if (size.width == 0) {
        call_fail(call, "path", "the map '%s' is empty", file->path);
    }
    if (!call_has_room(call, (double)size.width * (double)size.height)) {
        return NULL;
    }
    if (!call_given(call, "trim") && (size.width != seen.width || size.height != seen.height)) {
        call_warn(call,
                  "spaces at the ends of its lines make '%s' %zu by %zu, not %zu by %zu; trim=1 "
                  "drops them, and trim=0 keeps them without a warning",
                  file->path, size.width, size.height, seen.width, seen.height);
    }
    Data *grid = data_new_grid(call->arena, size.width, size.height);
    grid->origin = (DataOrigin){.kind = ORIGIN_TEXT,
                                .path = file->path,
                                .places = ARENA_ARRAY(call->arena, DataPlace, grid->count)};
    return grid;
}

static void read_row(BoundCall *call, const TextFile *file, Text line, Data *grid, uint32_t y) {
    Text legend = call_string(call, "legend");
    double fill = call_number(call, "fill");
    for (uint32_t x = 0; x < grid->width && !call->failed; x++) {
        grid->origin.places[y * grid->width + x] = (DataPlace){y + 1, x + 1};
        grid->items[y * grid->width + x] = fill;
        if (line.length > 0) {
            const char *at = line.chars;
            uint32_t code = unicode_next(&line);
            int place = place_in_legend(legend, code);
            if (place == NOT_IN_LEGEND) {
                call_fail_in(call, file, at, "%s is not in the legend %s",
                             unicode_describe(call->arena, code), call_quote(call, legend));
            }
            grid->items[y * grid->width + x] = place;
        }
    }
}

Value generate_textmap(BoundCall *call) {
    enum { LONGEST_LEGEND = 1024 };
    TextFile file = call_text_file(call, "path");
    Text legend = call_string(call, "legend");
    if (unicode_length(legend) > LONGEST_LEGEND) {
        return call_fail(call, "legend", "a legend may have %d characters at most", LONGEST_LEGEND);
    }
    (void)call_spend(call, (double)file.text.length * (double)legend.length);
    int space = place_in_legend(legend, ' ');
    bool trims = call_given(call, "trim")
                     ? call_switch(call, "trim")
                     : space == NOT_IN_LEGEND && place_in_legend(legend, '\t') == NOT_IN_LEGEND;
    Data *grid = blank_map(call, &file, trims);
    Text rest = file.text;
    Text line;
    for (uint32_t y = 0; grid && y < grid->height && text_next_line(&rest, &line); y++) {
        line = trims ? text_trim_end(line) : line;
        read_row(call, &file, line, grid, y);
        // Many editors drop the spaces at the end of a line.
        if (space > 0 && unicode_length(line) < grid->width && !call_given(call, "fill")) {
            call_warn(call,
                      "%s, line %u: the row is short, and is filled with 0, not with spaces; "
                      "fill=%d makes them spaces, and fill=0 keeps this without a warning",
                      file.path, (unsigned)y + 1, space);
        }
    }
    return value_of_data(grid);
}

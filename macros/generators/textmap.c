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

// Empty lines at the end are an editor's doing, and are not rows.
static Data *blank_map(BoundCall *call, const TextFile *file) {
    size_t width = 0;
    size_t height = 0;
    Text rest = file->text;
    Text line;
    for (size_t lines = 1; text_next_line(&rest, &line); lines++) {
        size_t length = unicode_length(line);
        width = length > width ? length : width;
        height = length > 0 ? lines : height;
    }
    if (width == 0) {
        call_fail(call, "path", "the map '%s' is empty", file->path);
    }
    if (!call_has_room(call, (double)width * (double)height)) {
        return NULL;
    }
    Data *grid = data_new_grid(call->arena, width, height);
    grid->origin = (DataOrigin){.kind = ORIGIN_TEXT,
                                .path = file->path,
                                .places = ARENA_ARRAY(call->arena, DataPlace, grid->count)};
    return grid;
}

Value generate_textmap(BoundCall *call) {
    enum { LONGEST_LEGEND = 1024 };
    TextFile file = call_text_file(call, "path");
    Text legend = call_string(call, "legend");
    if (unicode_length(legend) > LONGEST_LEGEND) {
        return call_fail(call, "legend", "a legend may have %d characters at most", LONGEST_LEGEND);
    }
    Data *grid = blank_map(call, &file);
    Text rest = file.text;
    Text line;
    for (uint32_t y = 0; grid && y < grid->height && text_next_line(&rest, &line); y++) {
        for (uint32_t x = 0; x < grid->width; x++) {
            grid->origin.places[y * grid->width + x] = (DataPlace){y + 1, x + 1};
            if (line.length == 0) {
                continue;
            }
            const char *at = line.chars;
            uint32_t code = unicode_next(&line);
            int place = place_in_legend(legend, code);
            if (place == NOT_IN_LEGEND) {
                return call_fail_in(call, &file, at, "%s is not in the legend %s",
                                    unicode_describe(call->arena, code), call_quote(call, legend));
            }
            grid->items[y * grid->width + x] = place;
        }
    }
    return value_of_data(grid);
}

// The lines of a text file.
#include "base/unicode.h"
#include "macros/generators/families.h"

enum { MOST_LINES = 1024 * 1024 };

// Empty lines at the end of the file are left out.
typedef struct Lines {
    TextFile file;
    Text *items;
    size_t count;
} Lines;

static const Lines *read_lines(BoundCall *call) {
    GeneratorFile file = call_file(call, "path");
    void **parsed = call_parsed_file(call, "lines", file.path);
    if (*parsed || call->failed) {
        return call->failed ? NULL : *parsed;
    }
    Lines lines = {.file = call_decode(call, file)};
    Text rest = lines.file.text;
    Text line;
    for (size_t seen = 1; text_next_line(&rest, &line); seen++) {
        lines.count = text_trim(line).length > 0 ? seen : lines.count;
    }
    if (lines.count > MOST_LINES) {
        call_fail(call, "path", "'%s' passes the limit of %d lines", file.path, MOST_LINES);
        return NULL;
    }
    lines.items = ARENA_ARRAY(call->arena, Text, lines.count);
    rest = lines.file.text;
    for (size_t i = 0; i < lines.count; i++) {
        (void)text_next_line(&rest, &lines.items[i]);
    }
    *parsed = arena_copy(call->arena, &lines, sizeof lines);
    return *parsed;
}

static Text text_of_line(BoundCall *call, const Lines *lines, size_t index) {
    return call_switch(call, "trim") ? text_trim_end(lines->items[index]) : lines->items[index];
}

static Value one_line(BoundCall *call, const Lines *lines) {
    if (lines->count == 0) {
        return call_fail(call, "line", "'%s' has no lines", lines->file.path);
    }
    Text line = text_of_line(call, lines, call_size(call, "line", 0, lines->count - 1));
    if (call_given(call, "end")) {
        return call_fail(call, "end", "end= is for all the lines, and line= gives one as a string");
    }
    if (line.length > LIMIT_STRING_BYTES) {
        return call_fail_in(call, &lines->file, line.chars,
                            "the line passes the limit of %d bytes in a string",
                            LIMIT_STRING_BYTES);
    }
    Value string = value_of_text(line);
    string.is_unicode = true;
    return string;
}

static Value all_lines(BoundCall *call, const Lines *lines) {
    const Data *end = call_given(call, "end") ? call_list(call, "end") : &(Data){0};
    if (lines->count == 0) {
        call_warn(call, "'%s' is empty", lines->file.path);
    }
    double most =
        (double)unicode_length(lines->file.text) + (double)lines->count * (double)end->count;
    if (!call_has_room(call, most)) {
        return UNKNOWN_VALUE;
    }
    Data *list = data_new_list(call->arena, (size_t)most);
    list->origin = (DataOrigin){.kind = ORIGIN_TEXT,
                                .path = lines->file.path,
                                .places = ARENA_ARRAY(call->arena, DataPlace, list->count)};
    list->tile_starts = ARENA_ARRAY(call->arena, size_t, lines->count);
    for (list->count = 0; list->tile_count < lines->count;) {
        list->tile_starts[list->tile_count] = list->count;
        Text rest = text_of_line(call, lines, list->tile_count++);
        for (uint32_t column = 1, ended = 0; rest.length > 0 || ended < end->count; column++) {
            double code = rest.length > 0 ? unicode_next_for_bbc(&rest) : end->items[ended++];
            list->origin.places[list->count] = (DataPlace){(uint32_t)list->tile_count, column};
            list->items[list->count++] = code;
        }
    }
    return value_of_data(list);
}

Value generate_lines(BoundCall *call) {
    const Lines *lines = read_lines(call);
    return !lines                     ? UNKNOWN_VALUE
           : call_given(call, "line") ? one_line(call, lines)
                                      : all_lines(call, lines);
}

// The grid of a Motobug Studio level.
#include "base/numerals.h"
#include "macros/generators/families.h"
#include "macros/generators/motobug.h"

enum { NO_TILE = -1 };

// The length of a heading such as "TILESET:" at the start of the line, or 0.
static size_t heading_length(Text line) {
    size_t length = 0;
    while (length < line.length && ascii_is_letter(line.chars[length])) {
        length++;
    }
    return length > 0 && length < line.length && line.chars[length] == ':' ? length + 1 : 0;
}

MotobugSection motobug_section(const TextFile *level, const char *heading) {
    MotobugSection section = {0};
    MotobugSection rest = {level->text, {1, 1}};
    Text line;
    DataPlace place;
    while (motobug_next_line(&rest, &line, &place)) {
        size_t length = heading_length(line);
        if (length > 0 && section.text.chars) {
            section.text.length = (size_t)(line.chars - section.text.chars);
            break;
        }
        if (length > 0 && text_equal_nocase((Text){line.chars, length - 1}, text_of(heading))) {
            section.text =
                text_from(level->text, (size_t)(line.chars - level->text.chars) + length);
            section.start = (DataPlace){place.line, place.column + (uint32_t)length};
        }
    }
    return section;
}

bool motobug_next_line(MotobugSection *section, Text *line, DataPlace *place) {
    for (Text whole; text_next_line(&section->text, &whole);) {
        *line = text_trim(whole);
        *place = section->start;
        place->column += (uint32_t)(line->chars - whole.chars);
        section->start = (DataPlace){place->line + 1, 1};
        if (line->length > 0) {
            return true;
        }
    }
    return false;
}

typedef struct RowReader {
    BoundCall *call;
    const TextFile *file;
    size_t layer;
    Text rest;
} RowReader;

static bool is_separator(char c) {
    return c == ',' || ascii_is_space(c);
}

static bool has_more(RowReader *reader) {
    while (reader->rest.length > 0 && is_separator(reader->rest.chars[0])) {
        reader->rest = text_from(reader->rest, 1);
    }
    return reader->rest.length > 0 && !reader->call->failed;
}

static double take_number(RowReader *reader) {
    Text word = {reader->rest.chars, 1};
    while (word.length < reader->rest.length && !is_separator(word.chars[word.length]) &&
           word.chars[word.length] != ']') {
        word.length++;
    }
    reader->rest = text_from(reader->rest, word.length);
    double number = 0;
    if (!numeral_parse(word, &number)) {
        call_fail_in(reader->call, reader->file, word.chars, "%s is not a tile's number",
                     call_quote(reader->call, word));
    }
    return number;
}

// A plain number is in every layer; [3, -1] gives a tile for each.
static double take_cell(RowReader *reader) {
    const char *start = reader->rest.chars;
    if (*start != '[') {
        return take_number(reader);
    }
    double tile = NO_TILE;
    reader->rest = text_from(reader->rest, 1);
    for (size_t layer = 0; has_more(reader); layer++) {
        if (reader->rest.chars[0] == ']') {
            reader->rest = text_from(reader->rest, 1);
            return tile;
        }
        double number = take_number(reader);
        tile = layer == reader->layer ? number : tile;
    }
    call_fail_in(reader->call, reader->file, start, "this '[' has no ']' on its line");
    return tile;
}

// Fills the grid if it has its cells already, and otherwise measures it.
static void read_rows(RowReader *reader, MotobugSection section, Data *grid) {
    Text line;
    DataPlace place;
    for (size_t y = 0; motobug_next_line(&section, &line, &place); y++) {
        size_t x = 0;
        for (reader->rest = line; has_more(reader); x++) {
            uint32_t column = place.column + (uint32_t)(reader->rest.chars - line.chars);
            double tile = take_cell(reader);
            if (grid->items) {
                grid->items[y * grid->width + x] = tile;
                grid->origin.places[y * grid->width + x] = (DataPlace){place.line, column};
            }
        }
        for (; grid->items && x < grid->width; x++) {
            grid->items[y * grid->width + x] = NO_TILE;
            grid->origin.places[y * grid->width + x] =
                (DataPlace){place.line, place.column + (uint32_t)line.length};
        }
        grid->width = x > grid->width ? x : grid->width;
        grid->height = y >= grid->height ? y + 1 : grid->height;
    }
}

Value generate_motobug(BoundCall *call) {
    TextFile file = call_text_file(call, "path");
    RowReader reader = {
        .call = call, .file = &file, .layer = call_size(call, "layer", 0, UINT8_MAX)};
    MotobugSection section = motobug_section(&file, "TILES");
    section = section.text.chars ? section : motobug_section(&file, "TILEMAP");
    Data size = {0};
    read_rows(&reader, section, &size);
    if (size.width == 0) {
        call_fail(call, "path", "'%s' has no numbers after TILES: or TILEMAP:", file.path);
    }
    if (!call_has_room(call, (double)size.width * (double)size.height)) {
        return UNKNOWN_VALUE;
    }
    Data *grid = data_new_grid(call->arena, size.width, size.height);
    grid->origin = (DataOrigin){.kind = ORIGIN_TEXT,
                                .path = file.path,
                                .places = ARENA_ARRAY(call->arena, DataPlace, grid->count)};
    read_rows(&reader, section, grid);
    return value_of_data(grid);
}

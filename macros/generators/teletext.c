// Text for MODE 7.
#include "macros/generators/teletext.h"

#include "base/data_join.h"
#include "base/number.h"
#include "base/numerals.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "disk/acorn_text.h"
#include "macros/generators/families.h"
#include "macros/generators/palette.h"

enum { LONGEST_NAME = 24 };

typedef struct RowReader {
    BoundCall *call;
    Buffer codes;
    ARRAY(size_t) ends; // of each row, in `codes`
} RowReader;

// Unicode's sextants run through the patterns in order, less the four that it had already.
static bool sixels_of_character(uint32_t character, unsigned *sixels) {
    enum { FIRST_SEXTANT = 0x1FB00, SEXTANTS = 60, LEFT_HALF = 0x258C, RIGHT_HALF = 0x2590 };
    unsigned place = character - FIRST_SEXTANT;
    *sixels = character == LEFT_HALF ? 21 : character == RIGHT_HALF ? 42 : place + 1 + place / 20;
    return place < SEXTANTS || character == LEFT_HALF || character == RIGHT_HALF;
}

bool teletext_code_of(uint32_t character, unsigned *code) {
    static const uint16_t moved[][2] =
        {
            {UNICODE_POUND, 0x23}, {BBC_POUND, 0x23}, {'#', 0x5F},
            {'_', 0x60},           {0x2014, 0x60},    {0x2015, 0x60}, // long dash
            {0x2190, 0x5B},        {0x2192, 0x5D},    {0x2191, 0x5E}, // arrows
            {0xBD, 0x5C},          {0xBC, 0x7B},      {0xBE, 0x7D},
            {0xF7, 0x7E}, // fractions, and divide
            {'|', 0x7C},           {0x2016, 0x7C},    {0x2588, 0x7F},
            {0x25A0, 0x7F}, // double bar, and block
        };
    for (size_t i = 0; i < COUNT_OF(moved); i++) {
        if (moved[i][0] == character) {
            *code = moved[i][1];
            return true;
        }
    }
    unsigned sixels = 0;
    if (sixels_of_character(character, &sixels)) {
        *code = teletext_code_of_sixels(sixels);
        return true;
    }
    Buffer plain = {0};
    bool known = acorn_text_append(&plain, character) && plain.length == 1;
    *code = known ? plain.data[0] : 0;
    buffer_free(&plain);
    return *code >= ' ' && *code < TELETEXT_TOP_BIT && !strchr("[\\]^{}~", (int)*code);
}

Data *teletext_new_grid(BoundCall *call, size_t width, size_t height) {
    Data *grid = data_new_grid(call->arena, width, height);
    for (size_t i = 0; i < grid->count; i++) {
        grid->items[i] = ' ';
    }
    return grid;
}

static size_t count_in_row(const Data *grid, size_t y, unsigned code) {
    size_t count = 0;
    for (size_t x = 0; x < grid->width; x++) {
        count += (unsigned)grid->items[y * grid->width + x] % TELETEXT_TOP_BIT == code;
    }
    return count;
}

void teletext_repeat_tall_rows(Data *grid, bool overwrites) {
    for (size_t y = 0; y + 1 < grid->height; y++) {
        if (count_in_row(grid, y, TELETEXT_DOUBLE_HEIGHT) == 0) {
            continue;
        }
        y++;
        if (count_in_row(grid, y, TELETEXT_DOUBLE_HEIGHT) == 0 &&
            (overwrites || count_in_row(grid, y, ' ') == grid->width)) {
            double *row = grid->items + y * grid->width;
            memcpy(row, row - grid->width, grid->width * sizeof *row);
        }
    }
}

Value teletext_finish(BoundCall *call, Data *data) {
    bool for_vdu = call_switch(call, "vdu");
    for (size_t i = 0; i < data->count; i++) {
        unsigned code = (unsigned)data->items[i];
        bool is_changed = code == 0x23 || code == 0x5F || code == 0x60 || code == 0x7F;
        data->items[i] = code | (code < ' ' || (for_vdu && is_changed) ? TELETEXT_TOP_BIT : 0);
    }
    data->is_teletext = true;
    return value_of_data(data);
}

// The name of a control code, or NULL if the SAA5050 ignores that code.
static const char *name_of_control(BoundCall *call, unsigned code) {
    static const char *const names[' '] = {
        [0x08] = "flash",
        [0x09] = "steady",
        [TELETEXT_NORMAL_HEIGHT] = "normal height",
        [TELETEXT_DOUBLE_HEIGHT] = "double height",
        [TELETEXT_CONCEAL] = "conceal",
        [TELETEXT_CONTIGUOUS] = "contiguous",
        [TELETEXT_SEPARATED] = "separated",
        [TELETEXT_BLACK_BACKGROUND] = "black background",
        [TELETEXT_NEW_BACKGROUND] = "new background",
        [TELETEXT_HOLD] = "hold",
        [TELETEXT_RELEASE] = "release",
    };
    unsigned colour = code % TELETEXT_GRAPHICS_COLOUR;
    if (colour == 0 || colour >= COUNT_OF(BBC_COLOUR_NAMES)) {
        return names[code];
    }
    return code == colour ? BBC_COLOUR_NAMES[colour]
                          : arena_format(call->arena, "graphics %s", BBC_COLOUR_NAMES[colour]);
}

static unsigned code_named(BoundCall *call, Text name) {
    double number = 0;
    int64_t whole = 0;
    if (numeral_parse(name, &number) && number_in_range(number, 0, UINT8_MAX, &whole)) {
        return (unsigned)whole;
    }
    Suggestion suggestion = suggestion_for(name);
    for (unsigned code = 0; code < ' '; code++) {
        const char *known = name_of_control(call, code);
        if (known && text_equal_nocase(name, text_of(known))) {
            return code;
        }
        if (known) {
            suggestion_consider(&suggestion, text_of(known));
        }
    }
    if (suggestion.best.chars) {
        call_fail(call, NULL, "there is no control code {%.*s}; did you mean {%.*s}?",
                  TEXT_ARGS(name), TEXT_ARGS(suggestion.best));
    }
    call_fail(call, NULL, "there is no control code {%.*s}; 'adder gen teletext' lists them",
              TEXT_ARGS(name));
    return ' ';
}

// Reads a name whose brace is at `at`, and gives the place of the closing one.
static size_t read_name(RowReader *reader, const Data *text, size_t at, size_t end) {
    char name[LONGEST_NAME];
    for (size_t i = at + 1, length = 0; i < end && length < sizeof name; i++) {
        int32_t character = number_wrap(text->items[i]);
        if (character == '}') {
            buffer_byte(&reader->codes, code_named(reader->call, text_trim((Text){name, length})));
            return i;
        }
        bool is_plain = character >= ' ' && character <= '~';
        name[length++] = (char)(character == '_' || character == '-' ? ' '
                                : is_plain                           ? character
                                                                     : '?');
    }
    call_fail_item(reader->call, text, at, "this '{' has no '}'");
    return end;
}

// In `raw` text, every high byte is a screen code; otherwise only those of control codes are.
static void read_row(RowReader *reader, const Data *text, size_t start, size_t end, bool raw) {
    BoundCall *call = reader->call;
    for (size_t at = start; at < end && !call->failed; at++) {
        uint32_t character = call_item(call, text, at, INT32_MAX, "a character");
        unsigned code = character;
        bool is_code = character >= TELETEXT_TOP_BIT && character < (raw ? 0x100 : 0xA0);
        if (text->is_teletext) {
            buffer_byte(&reader->codes, call_item(call, text, at, UINT8_MAX, "a byte"));
        } else if (character == '{') {
            at = read_name(reader, text, at, end);
        } else if (is_code || teletext_code_of(character, &code)) {
            buffer_byte(&reader->codes, code);
        } else {
            const char *where = data_item_path(text, at);
            call_fail(call, NULL, "%s%sMODE 7 has no %s",
                      where ? data_describe_item(call->arena, text, at) : "", where ? ": " : "",
                      unicode_describe(call->arena, character));
        }
    }
    ARRAY_PUSH(reader->ends, reader->codes.length);
}

// A grid gives its rows, a list that is divided gives its parts, and anything else is one row.
static void read_argument(RowReader *reader, Value value) {
    enum { WORK_PER_CHARACTER = 100 };
    const Data *text =
        value.kind == VALUE_DATA ? value.data : data_join(reader->call->arena, &value, 1);
    bool is_list = text->shape == DATA_LIST;
    size_t rows = !is_list               ? text->count / text->width
                  : text->tile_count > 0 ? text->tile_count
                                         : 1;
    (void)call_spend(reader->call, WORK_PER_CHARACTER * (double)text->count);
    for (size_t row = 0, start = 0; row < rows && !reader->call->failed; row++) {
        size_t end = row + 1 == rows ? text->count
                     : is_list       ? data_tile_start(text, row + 1)
                                     : start + text->width;
        read_row(reader, text, start, end, value.kind == VALUE_STRING && !value.is_unicode);
        start = end;
    }
}

static Data *lay_out_rows(const RowReader *reader) {
    BoundCall *call = reader->call;
    size_t width = call_given(call, "width") ? call_size(call, "width", 1, LIMIT_STRING_BYTES)
                                             : TELETEXT_COLUMNS;
    size_t height = call_given(call, "height") ? call_size(call, "height", 1, LIMIT_STRING_BYTES)
                                               : reader->ends.count;
    size_t halves_before = call_choice(call, "align", "left centre right");
    if (reader->ends.count > height) {
        call_fail(call, "height", "there are %zu rows, and the height is %zu", reader->ends.count,
                  height);
    }
    if (!call_has_room(call, (double)width * (double)height)) {
        return NULL;
    }
    Data *grid = teletext_new_grid(call, width, height);
    for (size_t y = 0, start = 0; y < reader->ends.count; start = reader->ends.items[y++]) {
        size_t length = reader->ends.items[y] - start;
        if (length > width) {
            call_fail(
                call, NULL,
                "row %zu takes %zu columns, with one for each control code, and the width is %zu",
                y, length, width);
            return NULL;
        }
        for (size_t i = 0; i < length; i++) {
            grid->items[y * width + (width - length) * halves_before / 2 + i] =
                reader->codes.data[start + i];
        }
    }
    teletext_repeat_tall_rows(grid, false);
    return grid;
}

Value generate_teletext(BoundCall *call) {
    RowReader reader = {.call = call};
    for (size_t i = 0; i < call->positional_count && !call->failed; i++) {
        read_argument(&reader, call->site->arguments[i].value);
        call->site->blamed_argument = call->failed ? (int)i : NO_ARGUMENT;
    }
    bool is_bare = reader.ends.count == 1 && !call_given(call, "width") &&
                   !call_given(call, "height") && !call_given(call, "align");
    Data *data =
        is_bare ? data_of_bytes(call->arena, buffer_bytes(&reader.codes)) : lay_out_rows(&reader);
    buffer_free(&reader.codes);
    ARRAY_FREE(reader.ends);
    return data ? teletext_finish(call, data) : UNKNOWN_VALUE;
}

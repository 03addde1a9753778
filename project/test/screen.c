// Compares a part of the CHIP-8 screen with a picture in characters, or with a generator's grid.
#include "backends/chip8/screen.h"
#include "base/unicode.h"
#include "project/test/test.h"

enum { ANY_COLOUR = 4, WIDEST_SIDE_BY_SIDE = 40 };

// By colour. A picture may also use 0 and 1, and the + and @ of a text screenshot.
static const char PIXELS[] = ".#23?";

// A Chip8Screen serves as the picture too, with ANY_COLOUR for a pixel that does not matter.
static bool read_row(Test *test, const YamlNode *node, Text row, Chip8Screen *picture) {
    const YamlReader *reader = &test->suite->reader;
    unsigned width = 0;
    for (; row.length > 0; width++) {
        uint32_t code = unicode_next(&row);
        code = code == '0' ? '.' : code == '1' ? '#' : code;
        code = code == '+' ? '2' : code == '@' ? '3' : code;
        const char *pixel = code < 0x80 ? strchr(PIXELS, (int)code) : NULL;
        if (!pixel) {
            return yaml_fail(reader, node, "row %u of the picture holds %s; use . # 2 3 or ?",
                             picture->height + 1, unicode_describe(reader->arena, code));
        }
        if (width == CHIP8_MOST_COLUMNS || picture->height == CHIP8_MOST_ROWS) {
            return yaml_fail(reader, node, "this picture is larger than any screen");
        }
        picture->pixels[picture->height][width] = (uint8_t)(pixel - PIXELS);
    }
    if (picture->height > 0 && width != picture->width) {
        return yaml_fail(reader, node, "row %u of the picture is %u wide, and the first is %u",
                         picture->height + 1, width, picture->width);
    }
    picture->width = width;
    picture->height++;
    return true;
}

static bool read_grid(Test *test, const YamlNode *node, Chip8Screen *picture) {
    Value value = UNKNOWN_VALUE;
    if (!test_evaluate(test, node, node->text, &value)) {
        return false;
    }
    if (value.kind != VALUE_DATA || value.data->shape != DATA_GRID ||
        value.data->width > CHIP8_MOST_COLUMNS || value.data->height > CHIP8_MOST_ROWS) {
        return yaml_fail(&test->suite->reader, node, "this is not a grid that fits on a screen");
    }
    picture->width = (unsigned)value.data->width;
    picture->height = (unsigned)value.data->height;
    bool ok = true;
    for (size_t i = 0; ok && i < value.data->count; i++) {
        int64_t colour = 0;
        ok = test_whole_number(test, node, value.data->items[i], 0, 3, &colour);
        picture->pixels[i / picture->width][i % picture->width] = (uint8_t)colour;
    }
    return ok;
}

static bool read_picture(Test *test, const YamlNode *node, Chip8Screen *picture) {
    bool ok = yaml_expect(&test->suite->reader, node, YAML_SCALAR);
    if (node->text[0] == '@' || ascii_is_letter(node->text[0])) {
        ok = read_grid(test, node, picture);
    } else {
        Text row;
        for (Text rest = text_of(node->text); ok && text_next_word(&rest, &row);) {
            ok = read_row(test, node, row, picture);
        }
    }
    return ok && (picture->width * picture->height > 0 ||
                  yaml_fail(&test->suite->reader, node, "this picture is empty"));
}

static void show_row(Buffer *out, const uint8_t *pixels, unsigned width) {
    buffer_string(out, "  ");
    for (unsigned x = 0; x < width; x++) {
        buffer_byte(out, (uint8_t)PIXELS[pixels[x]]);
    }
}

static void show_pictures(Test *test, const Chip8Screen *expected, unsigned left, unsigned top) {
    Buffer *out = &test->suite->report;
    Screen actual = test->game.machine->kind->screen(test->game.machine);
    unsigned width = expected->width;
    bool side_by_side = width <= WIDEST_SIDE_BY_SIDE;
    unsigned padding = width < strlen("expected:") ? (unsigned)strlen("expected:") - width : 0;
    buffer_format(out, side_by_side ? "  %-*s  actual:\n" : "  %.*s\n", (int)(width + padding),
                  "expected:");
    for (unsigned y = 0; y < expected->height; y++) {
        show_row(out, expected->pixels[y], width);
        if (side_by_side) {
            buffer_fill(out, ' ', padding);
            show_row(out, &actual.pixels[(top + y) * actual.width + left], width);
        }
        buffer_byte(out, '\n');
    }
    for (unsigned y = 0; !side_by_side && y < expected->height; y++) {
        buffer_string(out, y == 0 ? "  actual:\n" : "");
        show_row(out, &actual.pixels[(top + y) * actual.width + left], width);
        buffer_byte(out, '\n');
    }
}

bool test_read_corner(Test *test, const YamlNode *node, unsigned width, unsigned height,
                      int64_t corner[2]) {
    if (node->kind != YAML_LIST || node->count != 2) {
        return yaml_fail(&test->suite->reader, node, "'at' takes [x, y]");
    }
    return test_number(test, node->items[0], 0, width - 1, &corner[0]) &&
           test_number(test, node->items[1], 0, height - 1, &corner[1]);
}

bool test_expect_screen(Test *test, const YamlNode *picture, const YamlNode *corner) {
    const YamlReader *reader = &test->suite->reader;
    Screen actual = test->game.machine->kind->screen(test->game.machine);
    Chip8Screen expected = {0};
    int64_t place[2] = {0, 0};
    if (!read_picture(test, picture, &expected) ||
        (corner && !test_read_corner(test, corner, CHIP8_MOST_COLUMNS, CHIP8_MOST_ROWS, place))) {
        return false;
    }
    int64_t left = place[0];
    int64_t top = place[1];
    if (left + expected.width > actual.width || top + expected.height > actual.height) {
        return yaml_fail(
            reader, picture, "%u by %u pixels at %d, %d do not fit on a screen of %u by %u",
            expected.width, expected.height, (int)left, (int)top, actual.width, actual.height);
    }
    for (unsigned y = 0; y < expected.height; y++) {
        for (unsigned x = 0; x < expected.width; x++) {
            uint8_t colour = expected.pixels[y][x];
            if (colour != ANY_COLOUR &&
                colour != actual.pixels[(top + y) * actual.width + left + x]) {
                (void)yaml_fail(reader, picture, "the screen differs at x %d, y %d",
                                (int)(left + x), (int)(top + y));
                suite_flush(test->suite);
                show_pictures(test, &expected, (unsigned)left, (unsigned)top);
                return false;
            }
        }
    }
    return true;
}

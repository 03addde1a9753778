// Looks for MODE 7 text, or for a picture, on the BBC Micro's screen.
#include "base/unicode.h"
#include "project/test/test.h"

enum { COLOURS = 8, FURTHEST_CORNER = 1024 };

// Characters or colours, row by row. ANYTHING in a pattern matches all.
typedef struct Cells {
    ARRAY(uint32_t) items;
    size_t width;
    size_t height;
} Cells;

static const uint32_t ANYTHING = UINT32_MAX;

// How many of a screenshot's pixels one of the pattern's covers: its own, then those of the modes.
typedef struct Stride {
    size_t across;
    size_t down;
} Stride;

static const Stride STRIDES[] = {{1, 1}, {1, 2}, {2, 2}, {4, 2}};

// Short rows are made up with `fill`.
static void read_text(Text text, size_t least_width, uint32_t fill, Cells *cells) {
    Text line;
    cells->width = least_width;
    for (Text rest = text; text_next_line(&rest, &line);) {
        cells->width = unicode_length(line) > cells->width ? unicode_length(line) : cells->width;
    }
    for (Text rest = text; text_next_line(&rest, &line); cells->height++) {
        for (size_t x = 0; x < cells->width; x++) {
            ARRAY_PUSH(cells->items, line.length > 0 ? unicode_next(&line) : fill);
        }
    }
}

static bool read_grid(Test *test, const YamlNode *node, Cells *cells) {
    Value value = UNKNOWN_VALUE;
    if (!test_evaluate(test, node, node->text, &value)) {
        return false;
    }
    if (value.kind != VALUE_DATA || value.data->shape != DATA_GRID) {
        return yaml_fail(&test->suite->reader, node, "this is not a grid");
    }
    cells->width = value.data->width;
    cells->height = value.data->height;
    for (size_t i = 0; i < value.data->count; i++) {
        double colour = value.data->items[i];
        ARRAY_PUSH(cells->items, colour >= 0 && colour < COLOURS ? (uint32_t)colour : ANYTHING);
    }
    return true;
}

static bool matches_at(const Cells *screen, const Cells *pattern, size_t left, size_t top,
                       Stride stride) {
    if (!screen->items.items || !pattern->items.items ||
        left + pattern->width * stride.across > screen->width ||
        top + pattern->height * stride.down > screen->height) {
        return false;
    }
    for (size_t y = 0; y < pattern->height; y++) {
        const uint32_t *row = &screen->items.items[(top + y * stride.down) * screen->width + left];
        for (size_t x = 0; x < pattern->width; x++) {
            uint32_t wanted = pattern->items.items[y * pattern->width + x];
            if (wanted != ANYTHING && wanted != row[x * stride.across]) {
                return false;
            }
        }
    }
    return true;
}

// `corner` is NULL for anywhere.
static bool appears(const Cells *screen, const Cells *pattern, const int64_t *corner,
                    size_t stride_count) {
    for (size_t i = 0; i < stride_count; i++) {
        if (corner &&
            matches_at(screen, pattern, (size_t)corner[0], (size_t)corner[1], STRIDES[i])) {
            return true;
        }
        for (size_t at = 0; !corner && at < screen->items.count; at++) {
            if (matches_at(screen, pattern, at % screen->width, at / screen->width, STRIDES[i])) {
                return true;
            }
        }
    }
    return false;
}

static bool has_content(const Cells *pattern) {
    for (size_t i = 0; i < pattern->items.count; i++) {
        if (pattern->items.items[i] != ANYTHING) {
            return true;
        }
    }
    return false;
}

static bool expect_text(Test *test, const YamlNode *node, const int64_t *corner, Cells *screen,
                        Cells *pattern) {
    enum { COLUMNS = 40 };
    Machine *machine = test->game.machine;
    Buffer text = {0};
    Problem problem;
    bool ok = machine->kind->screen_text(machine, &text, &problem) ||
              yaml_fail(&test->suite->reader, node,
                        "the screen is not in MODE 7; check text with 'output', or give a picture");
    read_text(buffer_as_text(&text), COLUMNS, ' ', screen);
    if (ok && !appears(screen, pattern, corner, 1)) {
        ok = yaml_fail(&test->suite->reader, node, "the screen does not show this text%s",
                       corner ? " there" : "");
        suite_flush(test->suite);
        buffer_string(&test->suite->report, "  actual:\n");
        Text rest = buffer_as_text(&text);
        while (rest.length > 0 && rest.chars[rest.length - 1] == '\n') {
            rest.length--;
        }
        for (Text line; text_next_line(&rest, &line);) {
            buffer_format(&test->suite->report, "  |%.*s\n", TEXT_ARGS(line));
        }
    }
    buffer_free(&text);
    return ok;
}

static bool expect_picture(Test *test, const YamlNode *node, const int64_t *corner, Cells *screen,
                           const Cells *pattern) {
    Screen actual = test->game.machine->kind->screen(test->game.machine);
    screen->width = actual.width;
    screen->height = actual.height;
    for (size_t i = 0; i < screen->width * screen->height; i++) {
        ARRAY_PUSH(screen->items, actual.pixels[i]);
    }
    return appears(screen, pattern, corner, COUNT_OF(STRIDES)) ||
           yaml_fail(&test->suite->reader, node, "the screen does not show this picture%s",
                     corner ? " there" : "");
}

bool test_expect_bbc_screen(Test *test, const YamlNode *picture, const YamlNode *corner) {
    const YamlReader *reader = &test->suite->reader;
    int64_t place[2] = {0, 0};
    if (!yaml_expect(reader, picture, YAML_SCALAR) ||
        (corner && !test_read_corner(test, corner, FURTHEST_CORNER, FURTHEST_CORNER, place))) {
        return false;
    }
    Cells screen = {0};
    Cells pattern = {0};
    bool is_grid = picture->text[0] == '@';
    if (!is_grid) {
        read_text(text_of(picture->text), 0, ANYTHING, &pattern);
    }
    bool ok = (!is_grid || read_grid(test, picture, &pattern)) &&
              (has_content(&pattern) || yaml_fail(reader, picture, "this picture is empty")) &&
              (is_grid ? expect_picture(test, picture, corner ? place : NULL, &screen, &pattern)
                       : expect_text(test, picture, corner ? place : NULL, &screen, &pattern));
    ARRAY_FREE(screen.items);
    ARRAY_FREE(pattern.items);
    return ok;
}

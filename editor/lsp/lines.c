#include "editor/lsp/lines.h"

#include "base/unicode.h"

enum { FIRST_SURROGATE_PAIR = 0x10000 };

// False if there is none.
static bool find_another_line(Lines *lines) {
    if (lines->starts.count == 0) {
        ARRAY_PUSH(lines->starts, 0);
        return true;
    }
    Text rest = text_from(lines->text, ARRAY_LAST(lines->starts));
    Text line = rest;
    lines->complete = lines->complete || !text_next_line(&rest, &line) ||
                      line.chars + line.length == lines->text.chars + lines->text.length;
    if (!lines->complete) {
        ARRAY_PUSH(lines->starts, (uint32_t)(rest.chars - lines->text.chars));
    }
    return !lines->complete;
}

Text lines_text(Lines *lines, uint32_t line) {
    while (lines->starts.count <= line && find_another_line(lines)) {
    }
    Text rest = text_from(lines->text, line < lines->starts.count ? lines->starts.items[line]
                                                                  : lines->text.length);
    Text text = rest;
    (void)text_next_line(&rest, &text);
    return text;
}

static uint32_t take_units(Text *rest) {
    return unicode_next(rest) >= FIRST_SURROGATE_PAIR ? 2 : 1;
}

size_t utf16_length(Text text) {
    size_t length = 0;
    while (text.length > 0) {
        length += take_units(&text);
    }
    return length;
}

size_t lines_offset(Lines *lines, Position position) {
    Text rest = lines_text(lines, position.line);
    for (uint32_t units = 0; units < position.character && rest.length > 0;) {
        units += take_units(&rest);
    }
    return (size_t)(rest.chars - lines->text.chars);
}

Position lines_position(Lines *lines, size_t offset) {
    offset = offset < lines->text.length ? offset : lines->text.length;
    while ((lines->starts.count == 0 || ARRAY_LAST(lines->starts) <= offset) &&
           find_another_line(lines)) {
    }
    size_t line = 0;
    for (size_t high = lines->starts.count; high - line > 1;) {
        size_t middle = (line + high) / 2;
        if (lines->starts.items[middle] <= offset) {
            line = middle;
        } else {
            high = middle;
        }
    }
    if (lines->last.line != line || lines->last_offset > offset) {
        lines->last = (Position){(uint32_t)line, 0};
        lines->last_offset = lines->starts.items[line];
    }
    lines->last.character += (uint32_t)utf16_length(
        (Text){lines->text.chars + lines->last_offset, offset - lines->last_offset});
    lines->last_offset = offset;
    return lines->last;
}

static bool read_count(const json_t *object, const char *key, uint32_t *count) {
    const json_t *number = json_object_get(object, key);
    json_int_t value = json_integer_value(number);
    *count = value < INT32_MAX ? (uint32_t)value : INT32_MAX;
    return json_is_integer(number) && value >= 0;
}

bool lines_read_offset(Lines *lines, const json_t *position, size_t *offset) {
    Position read;
    if (!read_count(position, "line", &read.line) ||
        !read_count(position, "character", &read.character)) {
        return false;
    }
    *offset = lines_offset(lines, read);
    return true;
}

json_t *lines_json_position(Lines *lines, size_t offset) {
    Position position = lines_position(lines, offset);
    return json_pack("{si si}", "line", (int)position.line, "character", (int)position.character);
}

json_t *lines_json_range(Lines *lines, size_t start, size_t length) {
    json_t *from = lines_json_position(lines, start);
    return json_pack("{so so}", "start", from, "end", lines_json_position(lines, start + length));
}

void lines_free(Lines *lines) {
    ARRAY_FREE(lines->starts);
    *lines = (Lines){0};
}

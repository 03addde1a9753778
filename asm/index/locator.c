#include "asm/index/locator.h"

#include "base/unicode.h"

static bool holds(const struct LocatedLine *line, uint32_t position) {
    return position - line->start < line->place.line_text.length;
}

Location locator_find(Locator *locator, uint32_t position) {
    size_t index = 0;
    while (index < LOCATOR_LINES - 1 && !holds(&locator->recent[index], position)) {
        index++;
    }
    struct LocatedLine line = locator->recent[index];
    if (!holds(&line, position)) {
        line.place = source_locate(locator->sources, position);
        const SourceFile *file = source_file_at(locator->sources, position);
        line.start = file->base + (uint32_t)(line.place.line_text.chars - file->text.chars);
    }
    Location *place = &line.place;
    while (holds(&line, position) && place->offset < position - line.start) {
        place->column += unicode_starts_character(place->line_text.chars[place->offset++]);
    }
    while (place->offset > position - line.start) {
        place->column -= unicode_starts_character(place->line_text.chars[--place->offset]);
    }
    memmove(&locator->recent[1], &locator->recent[0], index * sizeof line);
    locator->recent[0] = line;
    return line.place;
}

#include "base/source.h"

#include "base/limits.h"
#include "base/unicode.h"

SourceFile *source_add(SourceMap *map, const char *path, Text text, Span origin) {
    size_t base = 1;
    if (map->files.count > 0) {
        // One spare position, so that the end of a file is a place in it.
        base = ARRAY_LAST(map->files)->base + ARRAY_LAST(map->files)->text.length + 1;
    }
    if (base + text.length > LIMIT_SOURCE_BYTES) {
        return NULL;
    }
    SourceFile *file = ARENA_NEW(&map->arena, SourceFile);
    file->path = arena_string(&map->arena, text_of(path));
    file->text = text;
    file->base = (uint32_t)base;
    file->origin = origin;
    ARRAY_PUSH(map->files, file);
    return file;
}

SourceFile *source_file_at(const SourceMap *map, uint32_t position) {
    size_t low = 0;
    for (size_t high = map->files.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        if (map->files.items[middle]->base <= position) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return map->files.items[low];
}

// The index of the last mark at or before `position`, plus one.
static size_t marks_before(const SourceFile *file, uint32_t position) {
    size_t count = file->marks.count;
    while (count > 0 && file->marks.items[count - 1].position > position) {
        count--;
    }
    return count;
}

void source_mark_line(SourceMap *map, uint32_t position, uint32_t line, const char *path) {
    SourceFile *file = source_file_at(map, position);
    size_t index = marks_before(file, position);
    LineMark *before = index > 0 ? &file->marks.items[index - 1] : NULL;
    LineMark mark = {position, line, before ? before->path : file->path};
    if (path && strcmp(path, mark.path) != 0) {
        mark.path = arena_string(&map->arena, text_of(path));
    }
    if (before && before->position == position) {
        *before = mark;
        return;
    }
    ARRAY_PUSH(file->marks, mark);
    LineMark *slot = &file->marks.items[index];
    memmove(slot + 1, slot, (file->marks.count - 1 - index) * sizeof *slot);
    *slot = mark;
}

static size_t line_index(SourceFile *file, uint32_t position) {
    if (file->line_starts.count == 0) {
        Text line;
        ARRAY_PUSH(file->line_starts, 0);
        for (Text rest = file->text; text_next_line(&rest, &line) && rest.length > 0;) {
            ARRAY_PUSH(file->line_starts, (uint32_t)(rest.chars - file->text.chars));
        }
    }
    size_t low = 0;
    for (size_t high = file->line_starts.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        if (file->line_starts.items[middle] <= position - file->base) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

static Text line_text(const SourceFile *file, size_t index) {
    size_t start = file->line_starts.items[index];
    size_t end = index + 1 < file->line_starts.count ? file->line_starts.items[index + 1]
                                                     : file->text.length;
    while (end > start &&
           (file->text.chars[end - 1] == '\n' || file->text.chars[end - 1] == '\r')) {
        end--;
    }
    return (Text){file->text.chars + start, end - start};
}

Location source_locate_line(const SourceMap *map, uint32_t position) {
    SourceFile *file = source_file_at(map, position);
    size_t index = line_index(file, position);
    Location location = {file->path, (uint32_t)index + 1, 1, line_text(file, index),
                         position - file->base - file->line_starts.items[index]};
    if (location.offset > location.line_text.length) {
        location.offset = location.line_text.length;
    }
    size_t marks = marks_before(file, position - (uint32_t)location.offset);
    if (marks > 0) {
        const LineMark *mark = &file->marks.items[marks - 1];
        location.path = mark->path;
        location.line = mark->line + (uint32_t)(index - line_index(file, mark->position));
    }
    return location;
}

Location source_locate(const SourceMap *map, uint32_t position) {
    Location location = source_locate_line(map, position);
    location.column += (uint32_t)unicode_length((Text){location.line_text.chars, location.offset});
    return location;
}

Text source_text(const SourceMap *map, Span span) {
    const SourceFile *file = source_file_at(map, span.start);
    Text rest = text_from(file->text, span.start - file->base);
    return (Text){rest.chars, span.length < rest.length ? span.length : rest.length};
}

static bool continues_word(Text text, size_t offset) {
    return offset < text.length && ascii_is_word(text.chars[offset]);
}

Span source_find_word(const SourceMap *map, Span within, Text word) {
    Text text = source_text(map, within);
    for (size_t at = 0; at + word.length <= text.length; at++) {
        if (text_equal((Text){text.chars + at, word.length}, word) &&
            !(at > 0 && continues_word(text, at - 1)) && !continues_word(text, at + word.length)) {
            return (Span){within.start + (uint32_t)at, (uint32_t)word.length};
        }
    }
    return NO_SPAN;
}

Span source_written_span(const SourceMap *map, Span span) {
    while (span.start != 0 && source_file_at(map, span.start)->computed) {
        span = source_file_at(map, span.start)->origin;
    }
    return span;
}

const char *source_path_holding(const SourceMap *map, Span span) {
    span = source_written_span(map, span);
    return span.start ? source_file_at(map, span.start)->path : "";
}

void source_map_free(SourceMap *map) {
    for (size_t i = 0; i < map->files.count; i++) {
        ARRAY_FREE(map->files.items[i]->line_starts);
        ARRAY_FREE(map->files.items[i]->marks);
    }
    ARRAY_FREE(map->files);
    arena_free(&map->arena);
}

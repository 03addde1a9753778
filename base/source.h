// Source text and places in it. All the files of a run share one range of positions, so a place
// is two small numbers, and lines are counted only when somebody asks.
#ifndef ADDER_BASE_SOURCE_H
#define ADDER_BASE_SOURCE_H

#include "base/arena.h"

typedef struct Span {
    uint32_t start; // 0 means no place
    uint32_t length;
} Span;

#define NO_SPAN ((Span){0, 0})

static inline Span span_join(Span first, Span last) {
    bool ordered = last.start >= first.start;
    return ordered ? (Span){first.start, last.start + last.length - first.start} : first;
}

// From `position` on, lines are numbered from `line` and belong to `path`.
typedef struct LineMark {
    uint32_t position;
    uint32_t line;
    const char *path;
} LineMark;

typedef struct SourceFile {
    const char *path;
    Text text;
    uint32_t base; // the position of the first character
    Span origin;   // the statement that included or computed the text, if any
    bool computed; // made by the program, as for EVAL: its place is its origin's
    ARRAY(uint32_t) line_starts;
    ARRAY(LineMark) marks;
} SourceFile;

// All zeros is an empty map. It borrows the texts.
typedef struct SourceMap {
    Arena arena;
    ARRAY(SourceFile *) files;
} SourceMap;

typedef struct Location {
    const char *path;
    uint32_t line;   // from 1
    uint32_t column; // from 1, in characters
    Text line_text;  // without its line end
    size_t offset;   // of the place within line_text
} Location;

// NULL if the texts together would pass LIMIT_SOURCE_BYTES.
SourceFile *source_add(SourceMap *map, const char *path, Text text, Span origin);
void source_mark_line(SourceMap *map, uint32_t position, uint32_t line, const char *path);

// `position` must not be 0.
SourceFile *source_file_at(const SourceMap *map, uint32_t position);
Location source_locate(const SourceMap *map, uint32_t position);

// The same without the column, which takes as long to count as the line is.
Location source_locate_line(const SourceMap *map, uint32_t position);
Text source_text(const SourceMap *map, Span span);

// The first place in `within` that holds `word` with no letter, digit or '_' touching it; or
// NO_SPAN.
Span source_find_word(const SourceMap *map, Span within, Text word);

// The span itself or, within computed text, the place in a real file that computed it.
Span source_written_span(const SourceMap *map, Span span);

// The path of the file that holds that place; empty if there is none.
const char *source_path_holding(const SourceMap *map, Span span);
void source_map_free(SourceMap *map);

#endif

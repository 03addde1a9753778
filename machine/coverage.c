#include "machine/coverage.h"

#include "base/unicode.h"

// One copy of a statement, or the label of a routine.
typedef struct CoveredLine {
    SourceLine line;
    const char *routine; // NULL for a statement
    uint32_t program;
    uint32_t position; // in that program's sources
    uint64_t count;
} CoveredLine;

static void see(void *context, const Executed *batch, size_t count) {
    PlacementCounts *counts = context;
    const Placement *placement = NULL;
    for (size_t i = 0; i < count; i++) {
        placement = game_follow(counts->game, placement, &batch[i]);
        if (placement) {
            counts->counts[placement - counts->game->index->assembly->placements.items]++;
        }
    }
}

void coverage_count(PlacementCounts *counts, Game *game) {
    counts->game = game;
    if (!counts->counts) {
        counts->counts =
            memory_zeroed(game->index->assembly->placements.count + 1, sizeof *counts->counts);
    }
    game_add_watcher(game, (Watcher){counts, see, NULL});
}

// ---- Adding a program

typedef struct Adding {
    Coverage *coverage;
    const AddressIndex *index;
    NameTable paths; // to write, or "" for those left out
    CoveragePath *path_of;
    void *context;
} Adding;

static void add_line(Adding *adding, Span span, const char *routine, uint64_t count) {
    Coverage *coverage = adding->coverage;
    SourceLine line = address_index_line_of_span(adding->index, span);
    if (!line.path) {
        return;
    }
    const char *path = name_table_get(&adding->paths, line.path);
    if (!path) {
        path = adding->path_of(adding->context, &coverage->arena, line.path);
        path = path ? path : "";
        (void)name_table_set(&adding->paths, line.path, path);
    }
    if (path[0]) {
        routine = routine ? arena_string(&coverage->arena, text_of(routine)) : NULL;
        ARRAY_PUSH(
            coverage->lines,
            (CoveredLine){{path, line.line}, routine, coverage->program_count, span.start, count});
    }
}

static bool is_within(const Placement *placement, const Expansion *call) {
    const Expansion *own = placement ? placement->expansion : NULL;
    while (own && own != call) {
        own = own->caller;
    }
    return own != NULL;
}

// An Octo statement may make several instructions, and a macro's call any number. Each counts as
// its first.
void coverage_add(Coverage *coverage, const AddressIndex *index, const uint64_t *counts,
                  CoveragePath *path_of, void *context) {
    const Assembly *assembly = index->assembly;
    Adding adding = {coverage, index, .path_of = path_of, .context = context};
    const Placement *before = NULL;
    for (size_t i = 0; i < assembly->placements.count - assembly->has_entry_jump; i++) {
        const Placement *placement = &assembly->placements.items[i];
        if (placement->kind != PLACED_INSTRUCTION) {
            continue;
        }
        if (!address_index_goes_on(index, before, placement)) {
            add_line(&adding, placement->span, NULL, counts[i]);
        }
        for (const Expansion *call = placement->expansion; call && !is_within(before, call);
             call = call->caller) {
            add_line(&adding, call->call, NULL, counts[i]);
        }
        const Label *label = address_index_label(index, (uint16_t)placement->address, placement);
        const Symbol *symbol = label && label->address == placement->address
                                   ? name_table_get(&index->symbols, label->name)
                                   : NULL;
        if (symbol) {
            add_line(&adding, symbol->span, symbol->name, counts[i]);
        }
        before = placement;
    }
    coverage->program_count++;
    name_table_free(&adding.paths);
}

// ---- Writing

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

// Within a file, the routines come first.
static int compare_lines(const void *one, const void *other) {
    const CoveredLine *a = one;
    const CoveredLine *b = other;
    int order = strcmp(a->line.path, b->line.path);
    order = order != 0 ? order : compare_numbers(!a->routine, !b->routine);
    order = order != 0 ? order : compare_numbers(a->line.line, b->line.line);
    order = order != 0 || !a->routine ? order : strcmp(a->routine, b->routine);
    order = order != 0 ? order : compare_numbers(a->program, b->program);
    return order != 0 ? order : compare_numbers(a->position, b->position);
}

static bool share_a_record(const CoveredLine *a, const CoveredLine *b) {
    return a->line.line == b->line.line && !a->routine == !b->routine &&
           (!a->routine || strcmp(a->routine, b->routine) == 0);
}

// A line has run as often as its busiest statement, with all of that one's copies. Moves past it.
static uint64_t count_record(const CoveredLine **cursor, const CoveredLine *end) {
    const CoveredLine *first = *cursor;
    uint64_t total = 0;
    uint64_t busiest = 0;
    uint64_t statement = 0;
    for (const CoveredLine *line = first; line < end && share_a_record(line, first);
         *cursor = ++line) {
        if (line > first && line->program != line[-1].program) {
            total += busiest;
            busiest = statement = 0;
        }
        statement =
            (line > first && line->position == line[-1].position ? statement : 0) + line->count;
        busiest = statement > busiest ? statement : busiest;
    }
    return total + busiest;
}

static void write_file(const CoveredLine *line, const CoveredLine *end, Buffer *out) {
    Buffer routine_counts = {0};
    Buffer line_counts = {0};
    unsigned found[2] = {0}; // of lines, and of routines
    unsigned hit[2] = {0};
    buffer_string(out, "TN:\nSF:");
    unicode_append_printable(out, text_of(line->line.path));
    buffer_byte(out, '\n');
    while (line < end) {
        const CoveredLine *first = line;
        unsigned long long count = count_record(&line, end);
        found[first->routine != NULL]++;
        hit[first->routine != NULL] += count > 0;
        if (first->routine) {
            buffer_format(out, "FN:%u,%s\n", first->line.line, first->routine);
            buffer_format(&routine_counts, "FNDA:%llu,%s\n", count, first->routine);
        } else {
            buffer_format(&line_counts, "DA:%u,%llu\n", first->line.line, count);
        }
    }
    buffer_format(out, "%sFNF:%u\nFNH:%u\n%sLF:%u\nLH:%u\nend_of_record\n",
                  buffer_terminated(&routine_counts), found[1], hit[1],
                  buffer_terminated(&line_counts), found[0], hit[0]);
    buffer_free(&routine_counts);
    buffer_free(&line_counts);
}

void coverage_write(Coverage *coverage, Buffer *out) {
    CoveredLine *lines = coverage->lines.items;
    size_t count = coverage->lines.count;
    if (count > 0) {
        qsort(lines, count, sizeof *lines, compare_lines);
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(lines[end].line.path, lines[first].line.path) == 0) {
            end++;
        }
        write_file(lines + first, lines + end, out);
    }
}

void coverage_free(Coverage *coverage) {
    ARRAY_FREE(coverage->lines);
    arena_free(&coverage->arena);
}

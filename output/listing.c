// The listing: a row for each placement, in the order that the statements ran.
//
// A line is active if bytes came from it, from a macro that it calls or from a file that it
// includes. The other lines (comments, labels, definitions) are listed once, just before the active
// line below them, so that loops and Octopus's segments leave them with the code they describe.
#include "backends/mos6502/disassemble.h"
#include "base/hash.h"
#include "base/unicode.h"
#include "output/formats.h"
#include "output/report_common.h"

enum { BYTES_PER_ROW = 8, BYTES_COLUMN = 6, CYCLES_COLUMN = 31, PLACE_COLUMN = 36 };
enum { LINE_NUMBER_WIDTH = 7, WIDEST_PLACE = 40, DEEPEST_MARK = 8, LONGEST_REPEATED_LINE = 200 };
enum { NO_ADDRESS = -1, MANY_ADDRESSES = -2 };

typedef struct Line {
    uint32_t start; // its first position
    long label_address;
    uint32_t label_section;
    bool is_active;
    bool is_listed;
    size_t last_use; // the last placement that an active line leads to
} Line;

typedef struct Listing {
    const Assembly *assembly;
    Buffer out;
    Arena arena;
    HashTable lines;
    size_t place_width;
    size_t section_width; // of a first column, which only a program with sections has
    Mos6502Decoder decoders[CPU_COUNT];
    ARRAY(const Expansion *) calls; // of the last placement listed, outermost first
    Span last_span;                 // of the last row with source
    const Expansion *last_expansion;
} Listing;

// ---- Lines

static Line *line_at(Listing *listing, uint32_t position) {
    const SourceMap *sources = &listing->assembly->sources;
    const SourceFile *file = source_file_at(sources, position);
    const char *text = source_locate_line(&listing->assembly->sources, position).line_text.chars;
    uint32_t start = file->base + (uint32_t)(text - file->text.chars);
    size_t cursor = 0;
    Line *line = hash_table_next(&listing->lines, hash_mix(0, start), &cursor);
    while (line && line->start != start) {
        line = hash_table_next(&listing->lines, hash_mix(0, start), &cursor);
    }
    if (!line) {
        line = ARENA_NEW(&listing->arena, Line);
        *line = (Line){.start = start, .label_address = NO_ADDRESS};
        hash_table_add(&listing->lines, hash_mix(0, start), line);
    }
    return line;
}

static const SourceFile *file_of(const Listing *listing, const Line *line) {
    return source_file_at(&listing->assembly->sources, line->start);
}

static Line *line_above(Listing *listing, const Line *line) {
    return line->start > file_of(listing, line)->base ? line_at(listing, line->start - 1) : NULL;
}

static Line *line_below(Listing *listing, const Line *line) {
    const SourceFile *file = file_of(listing, line);
    Text rest = text_from(file->text, line->start - file->base);
    Text text;
    bool is_last = !text_next_line(&rest, &text) || rest.length == 0;
    return is_last ? NULL
                   : line_at(listing, file->base + (uint32_t)(rest.chars - file->text.chars));
}

static Line *line_of_span(Listing *listing, Span span) {
    span = source_written_span(&listing->assembly->sources, span);
    return span.start != 0 ? line_at(listing, span.start) : NULL;
}

static Line *including_line(Listing *listing, const Line *line) {
    return line_of_span(listing, file_of(listing, line)->origin);
}

static Line *outermost_line(Listing *listing, const Placement *placement) {
    return line_of_span(listing, report_outermost_span(listing->assembly, placement));
}

static Text section_column(const Assembly *assembly, uint32_t section) {
    const char *name = report_section_name(assembly, section);
    return unicode_prefix(text_of(name ? name : ""), WIDEST_PLACE);
}

static void survey(Listing *listing) {
    const Assembly *assembly = listing->assembly;
    for (size_t i = 0; i < assembly->placements.count; i++) {
        Line *line = outermost_line(listing, &assembly->placements.items[i]);
        for (; line; line = including_line(listing, line)) {
            line->is_active = true;
            line->last_use = i;
        }
    }
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        Line *line = symbol->kind == SYMBOL_LABEL ? line_of_span(listing, symbol->span) : NULL;
        uint32_t address = 0;
        if (line && report_symbol_address(symbol, &address)) {
            bool agrees =
                line->label_address == NO_ADDRESS ||
                (line->label_address == (long)address && line->label_section == symbol->section);
            line->label_section = symbol->section;
            line->label_address = agrees ? (long)address : MANY_ADDRESSES;
        }
    }
    for (size_t i = 0; i < assembly->sections.count; i++) {
        size_t width = unicode_length(section_column(assembly, (uint32_t)i + 1)) + 1;
        listing->section_width = width > listing->section_width ? width : listing->section_width;
    }
    for (size_t i = 0; i < assembly->sources.files.count; i++) {
        const SourceFile *file = assembly->sources.files.items[i];
        size_t width = strlen(file->path) + LINE_NUMBER_WIDTH;
        if (!file->computed && width > listing->place_width) {
            listing->place_width = width < WIDEST_PLACE ? width : WIDEST_PLACE;
        }
    }
}

// ---- Rows

// Gives where the row starts, after any column of sections.
static size_t start_row(Listing *listing, uint32_t section, long address) {
    Text name = section_column(listing->assembly, address >= 0 ? section : 0);
    unicode_append_printable(&listing->out, name);
    buffer_fill(&listing->out, ' ', listing->section_width - unicode_length(name));
    size_t start = listing->out.length;
    if (address >= 0) {
        buffer_hex(&listing->out, (uint32_t)address, 4);
    }
    report_pad(&listing->out, start, BYTES_COLUMN);
    return start;
}

static void end_row(Buffer *out) {
    while (out->data[out->length - 1] == ' ') {
        out->length--;
    }
    buffer_byte(out, '\n');
}

// Tabs are expanded, since the source does not start at a tab stop.
static void write_source_text(Buffer *out, Text text) {
    size_t start = out->length;
    for (const char *tab; (tab = memchr(text.chars, '\t', text.length));) {
        unicode_append_printable(out, (Text){text.chars, (size_t)(tab - text.chars)});
        buffer_fill(out, ' ', 8 - (out->length - start) % 8);
        text = text_from(text, (size_t)(tab - text.chars) + 1);
    }
    unicode_append_printable(out, text);
}

static void write_source(Listing *listing, size_t row, Location place, Text text, size_t depth) {
    Buffer *out = &listing->out;
    report_pad(out, row, PLACE_COLUMN);
    unicode_append_printable(out, text_of(place.path));
    buffer_format(out, ":%u ", place.line);
    report_pad(out, row, PLACE_COLUMN + listing->place_width);
    buffer_fill(out, '+', depth < DEEPEST_MARK ? depth : DEEPEST_MARK);
    buffer_byte(out, ' ');
    write_source_text(out, text);
}

// The whole line; but for a later statement of the line that was just shown, or for any
// statement of a very long line, only that statement.
static void write_statement(Listing *listing, size_t row, Span span, const Expansion *expansion,
                            size_t depth) {
    const SourceMap *sources = &listing->assembly->sources;
    span = source_written_span(sources, span);
    if (span.start == 0) {
        report_pad(&listing->out, row, PLACE_COLUMN);
        buffer_string(&listing->out, listing->assembly->has_entry_jump ? "(jump main)" : "");
        return;
    }
    Location place = source_locate_line(&listing->assembly->sources, span.start);
    Span last = listing->last_span;
    Text text = place.line_text;
    bool same_call = expansion == listing->last_expansion;
    listing->last_span = span;
    listing->last_expansion = expansion;
    if (same_call && last.start == span.start && listing->assembly->syntax == SYNTAX_OCTO) {
        return;
    }
    bool follows = same_call && last.start < span.start && last.start >= span.start - place.offset;
    if (follows || text.length > LONGEST_REPEATED_LINE) {
        text = text_from(text, place.offset);
        text.length = span.length < text.length ? span.length : text.length;
        text = unicode_prefix(text, LONGEST_REPEATED_LINE);
        text = text_of(arena_format(&listing->arena, "    ... %.*s", TEXT_ARGS(text)));
    }
    write_source(listing, row, place, text, depth);
}

static void list_line(Listing *listing, Line *line) {
    Location place = source_locate_line(&listing->assembly->sources, line->start);
    line->is_listed = true;
    write_source(listing, start_row(listing, line->label_section, line->label_address), place,
                 place.line_text, 0);
    end_row(&listing->out);
}

// Lists what leads up to an active line: the lines that include its file, and those above it.
static void list_lead_in(Listing *listing, Line *line) {
    Line *includer = including_line(listing, line);
    if (includer && !includer->is_listed) {
        list_lead_in(listing, includer);
        list_line(listing, includer);
    }
    Line *first = line;
    for (Line *above;
         (above = line_above(listing, first)) && !above->is_active && !above->is_listed;) {
        first = above;
    }
    for (; first && first != line; first = line_below(listing, first)) {
        list_line(listing, first);
    }
    line->is_listed = true;
}

// Lists the rest of each file that is finished with after placement `index`.
static void list_tails(Listing *listing, Line *line, size_t index) {
    for (; line && line->last_use == index; line = including_line(listing, line)) {
        Line *end = line_below(listing, line);
        while (end && !end->is_active) {
            end = line_below(listing, end);
        }
        for (Line *next = line; !end && (next = line_below(listing, next));) {
            list_line(listing, next);
        }
    }
}

// Lists the macro calls that lead to this placement and did not lead to the one before.
static void list_calls(Listing *listing, const Placement *placement) {
    size_t known = listing->calls.count;
    size_t depth = 0;
    for (const Expansion *call = placement->expansion; call; call = call->caller) {
        depth++;
    }
    ARRAY_RESERVE(listing->calls, depth);
    listing->calls.count = depth;
    const Expansion **calls = listing->calls.items;
    size_t shared = depth;
    for (const Expansion *call = placement->expansion;
         call && (shared > known || calls[shared - 1] != call); call = call->caller) {
        calls[--shared] = call;
    }
    for (size_t i = shared; i < depth; i++) {
        size_t row = start_row(listing, placement->section, placement->address);
        write_statement(listing, row, calls[i]->call, calls[i]->caller, i);
        end_row(&listing->out);
    }
}

static void write_bytes(Buffer *out, Bytes bytes, size_t from) {
    for (size_t i = from; i < bytes.length && i < from + BYTES_PER_ROW; i++) {
        buffer_hex(out, bytes.data[i], 2);
        buffer_byte(out, ' ');
    }
}

static void list_placement(Listing *listing, const Placement *placement, Bytes bytes) {
    Buffer *out = &listing->out;
    size_t row = start_row(listing, placement->section, placement->address);
    bool shows_bytes = placement->kind == PLACED_INSTRUCTION || placement->kind == PLACED_DATA;
    if (shows_bytes) {
        write_bytes(out, bytes, 0);
    } else {
        buffer_format(out, "(%zu %s)", bytes.length,
                      placement->kind == PLACED_SPACE ? "reserved" : "copied");
    }
    if (placement->kind == PLACED_INSTRUCTION &&
        listing->assembly->instruction_set == INSTRUCTIONS_MOS6502) {
        report_pad(out, row, CYCLES_COLUMN);
        mos6502_append_cycles(listing->decoders[placement->cpu].instructions[bytes.data[0]],
                              (uint16_t)placement->address, bytes.data, out);
    }
    write_statement(listing, row, placement->span, placement->expansion, listing->calls.count);
    end_row(out);
    for (size_t at = BYTES_PER_ROW; shows_bytes && at < bytes.length; at += BYTES_PER_ROW) {
        start_row(listing, placement->section, (long)(placement->address + at));
        write_bytes(out, bytes, at);
        end_row(out);
    }
}

// Gathers the data that one line makes in a row, as a FOR loop does. Returns its last placement.
static size_t gather_data(Listing *listing, size_t index, Buffer *bytes) {
    const Placement *placements = listing->assembly->placements.items;
    const Placement *first = &placements[index];
    buffer_append(bytes, first->bytes.data, first->bytes.length);
    for (; index + 1 < listing->assembly->placements.count; index++) {
        const Placement *next = &placements[index + 1];
        if (next->kind != PLACED_DATA || next->expansion != first->expansion ||
            next->section != first->section || next->address != first->address + bytes->length ||
            line_of_span(listing, next->span) != line_of_span(listing, first->span)) {
            break;
        }
        buffer_append(bytes, next->bytes.data, next->bytes.length);
    }
    return index;
}

static void list_placements(Listing *listing) {
    Buffer data = {0};
    for (size_t i = 0; i < listing->assembly->placements.count; i++) {
        const Placement *placement = &listing->assembly->placements.items[i];
        Line *line = outermost_line(listing, placement);
        if (report_is_full(&listing->out)) {
            break;
        }
        if (line && !line->is_listed) {
            list_lead_in(listing, line);
        }
        list_calls(listing, placement);
        Bytes bytes = placement->bytes;
        if (placement->kind == PLACED_DATA) {
            data.length = 0;
            i = gather_data(listing, i, &data);
            bytes = buffer_bytes(&data);
        }
        list_placement(listing, placement, bytes);
        list_tails(listing, line, i);
    }
    buffer_free(&data);
}

bool format_listing(Rendering *rendering, const char *path) {
    Assembly assembly = report_with_main_jump_first(rendering->assembly);
    Listing listing = {.assembly = &assembly};
    for (int cpu = 0; cpu < CPU_COUNT; cpu++) {
        mos6502_decoder_init(&listing.decoders[cpu], (Mos6502Cpu)cpu);
    }
    survey(&listing);
    list_placements(&listing);
    ARRAY_FREE(assembly.placements);
    ARRAY_FREE(listing.calls);
    hash_table_free(&listing.lines);
    arena_free(&listing.arena);
    return report_finish(rendering, path, &listing.out);
}

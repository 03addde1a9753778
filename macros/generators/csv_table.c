#include "macros/generators/csv_table.h"

#include "base/numerals.h"

enum { MOST_CELLS = 4 * 1024 * 1024 };

typedef struct CsvReader {
    BoundCall *call;
    CsvTable *table;
    const char *next;
    const char *end;
    uint32_t line;
    ARRAY(CsvCell) cells;
    ARRAY(CsvRow) rows;
    size_t cells_read;
} CsvReader;

// Whichever of tab, semicolon and comma is outside quotes on the most lines. A tie goes to the
// earlier, since a comma can also be a decimal point or part of a name.
static char guess_separator(Text text) {
    static const char candidates[] = "\t;,";
    size_t lines[sizeof candidates] = {0};
    bool quoted = false;
    for (Text line; text_next_line(&text, &line);) {
        bool seen[sizeof candidates] = {0};
        for (size_t i = 0; i < line.length; i++) {
            // Only a quote beside a separator or a line's end can open a cell; 5" is a length.
            bool opens = i == 0 || strchr("\t;, \"", line.chars[i - 1]);
            quoted ^= line.chars[i] == '"' && (quoted || opens);
            const char *found = quoted ? NULL : strchr(candidates, line.chars[i]);
            bool aligns = line.chars[i] == '\t' && i > 0 && strchr(";,", line.chars[i - 1]);
            if (found && !aligns && !seen[found - candidates]) {
                seen[found - candidates] = true;
                lines[found - candidates]++;
            }
        }
    }
    size_t best = 0;
    for (size_t i = 1; candidates[i]; i++) {
        best = lines[i] > lines[best] ? i : best;
    }
    return (char)(lines[best] > 0 ? candidates[best] : ',');
}

static bool ends_cell(const CsvReader *reader) {
    return reader->next == reader->end || *reader->next == reader->table->separator ||
           *reader->next == '\n' || *reader->next == '\r';
}

static void skip_blanks(CsvReader *reader) {
    while (!ends_cell(reader) && ascii_is_space(*reader->next)) {
        reader->next++;
    }
}

static bool takes(CsvReader *reader, char wanted) {
    bool there = reader->next < reader->end && *reader->next == wanted;
    reader->next += there;
    return there;
}

static bool takes_line_end(CsvReader *reader) {
    bool ended = takes(reader, '\r');
    ended |= takes(reader, '\n');
    reader->line += ended;
    return ended;
}

static void read_quoted(CsvReader *reader, CsvCell *cell) {
    const char *start = reader->next;
    for (;;) {
        const char *here = reader->next;
        if (here == reader->end) {
            call_fail_at(reader->call, &reader->table->file, start - 1, cell->place,
                         "this quote is never closed");
            return;
        }
        if (takes(reader, '"')) {
            if (!takes(reader, '"')) {
                cell->text = text_trim((Text){start, (size_t)(here - start)});
                break;
            }
        } else if (!takes_line_end(reader)) {
            reader->next++;
        }
    }
    skip_blanks(reader);
    if (!ends_cell(reader)) {
        call_fail_at(reader->call, &reader->table->file, reader->next, cell->place,
                     "the cell goes on after its closing quote");
    }
}

static CsvCell read_cell(CsvReader *reader, uint32_t column) {
    skip_blanks(reader);
    CsvCell cell = {.text = {reader->next, 0}, .place = {reader->line, column}};
    cell.quoted = takes(reader, '"');
    if (cell.quoted) {
        read_quoted(reader, &cell);
        return cell;
    }
    for (; !ends_cell(reader); reader->next++) {
        cell.text.length++;
    }
    cell.text = text_trim(cell.text);
    return cell;
}

static void read_row(CsvReader *reader) {
    CsvRow row = {.first = (uint32_t)reader->cells.count};
    CsvCell cell;
    do {
        cell = read_cell(reader, ++row.written);
        if (reader->cells_read++ == MOST_CELLS) {
            call_fail_at(reader->call, &reader->table->file, cell.text.chars, cell.place,
                         "the table passes the limit of %d cells", MOST_CELLS);
        }
        ARRAY_PUSH(reader->cells, cell);
        row.count = cell.text.length > 0 ? row.written : row.count;
    } while (!reader->call->failed && takes(reader, reader->table->separator));
    (void)takes_line_end(reader);
    row.written -= row.written == 1 && row.count == 0 && !cell.quoted;
    row.line = cell.place.line;
    row.end = cell.text.chars + cell.text.length;
    reader->cells.count = row.first + row.count;
    ARRAY_PUSH(reader->rows, row);
}

static void index_rows(Arena *arena, CsvTable *table) {
    table->filled = ARENA_ARRAY(arena, size_t, table->row_count);
    for (size_t i = 0; i < table->row_count; i++) {
        table->rows[i].filled_above = (uint32_t)table->filled_count;
        if (table->rows[i].count > 0) {
            table->filled[table->filled_count++] = i;
        }
    }
    uint32_t next_blank = (uint32_t)table->row_count;
    uint32_t widest = 0;
    for (uint32_t i = next_blank; i-- > 0;) {
        CsvRow *row = &table->rows[i];
        row->next_blank = next_blank = row->count == 0 ? i : next_blank;
        row->widest_below = widest;
        widest = row->count > widest ? row->count : widest;
    }
}

static CsvTable *parse(BoundCall *call, TextFile file) {
    CsvTable *table = ARENA_NEW(call->arena, CsvTable);
    Text text = file.text;
    CsvReader reader = {.call = call, table, text.chars, text.chars + text.length, 1};
    table->file = file;
    if (text_starts_with(text, "PK\3\4")) {
        call_fail(call, "path", "'%s' is a spreadsheet's own file; export it as CSV", file.path);
    } else if (text_starts_with(text, "sep=") && text.length > strlen("sep=")) {
        // Excel's way to name the separator.
        reader.next += strlen("sep=");
        table->separator = *reader.next++;
        (void)takes_line_end(&reader);
    } else {
        table->separator = guess_separator(text);
    }
    while (reader.next < reader.end && !call->failed) {
        read_row(&reader);
    }
    while (reader.rows.count > 0 && ARRAY_LAST(reader.rows).written == 0) {
        reader.rows.count--;
    }
    if (!call->failed) {
        table->row_count = reader.rows.count;
        table->rows =
            arena_copy(call->arena, reader.rows.items, reader.rows.count * sizeof(CsvRow));
        table->cells =
            arena_copy(call->arena, reader.cells.items, reader.cells.count * sizeof(CsvCell));
        index_rows(call->arena, table);
    }
    ARRAY_FREE(reader.cells);
    ARRAY_FREE(reader.rows);
    return call->failed ? NULL : table;
}

const CsvTable *csv_read(BoundCall *call) {
    GeneratorFile file = call_file(call, "path");
    void **parsed = call_parsed_file(call, "csv", file.path);
    if (!*parsed && !call->failed) {
        *parsed = parse(call, call_decode(call, file));
    }
    return call->failed ? NULL : *parsed;
}

CsvCell csv_cell(const CsvTable *table, size_t row, size_t column) {
    const CsvRow *cells = &table->rows[row];
    if (column < cells->count) {
        return table->cells[cells->first + column];
    }
    return (CsvCell){.text = {cells->end, 0}, .place = {cells->line, (uint32_t)column + 1}};
}

bool csv_number(const CsvTable *table, CsvCell cell, double *number) {
    return table->separator == ';' ? numeral_parse_continental(cell.text, number)
                                   : numeral_parse(cell.text, number);
}

Text csv_text(Arena *arena, CsvCell cell) {
    char *chars = arena_alloc(arena, cell.text.length);
    size_t length = 0;
    for (size_t i = 0; i < cell.text.length; i++) {
        chars[length++] = cell.text.chars[i];
        i += cell.quoted && cell.text.chars[i] == '"';
    }
    return (Text){chars, length};
}

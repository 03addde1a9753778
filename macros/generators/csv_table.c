#include "macros/generators/csv_table.h"

#include "base/numerals.h"

enum { MOST_CELLS = 4 * 1024 * 1024 };

typedef struct CsvReader {
    BoundCall *call;
    CsvTable *table;
    const char *next;
    const char *end;
    uint32_t line;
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
    CsvTable *table = reader->table;
    CsvRow row = {.first = table->cells.count};
    uint32_t column = 0;
    do {
        CsvCell cell = read_cell(reader, ++column);
        if (table->cells.count == MOST_CELLS) {
            call_fail_at(reader->call, &table->file, cell.text.chars, cell.place,
                         "the table passes the limit of %d cells", MOST_CELLS);
        }
        ARRAY_PUSH(table->cells, cell);
        row.count = cell.text.length > 0 ? column : row.count;
    } while (!reader->call->failed && takes(reader, table->separator));
    (void)takes_line_end(reader);
    row.written = column;
    table->cells.count = row.first + row.count;
    if (row.count > 0) {
        ARRAY_PUSH(table->rows, row);
    }
}

CsvTable csv_read(BoundCall *call) {
    CsvTable table = {.file = call_text_file(call, "path")};
    Text text = table.file.text;
    CsvReader reader = {call, &table, text.chars, text.chars + text.length, 1};
    if (text_starts_with(text, "PK\3\4")) {
        call_fail(call, "path", "'%s' is a spreadsheet's own file; export it as CSV",
                  table.file.path);
    } else if (text_starts_with(text, "sep=") && text.length > strlen("sep=")) {
        // Excel's way to name the separator.
        reader.next += strlen("sep=");
        table.separator = *reader.next++;
    } else {
        table.separator = guess_separator(text);
    }
    while (reader.next < reader.end && !call->failed) {
        read_row(&reader);
    }
    return table;
}

void csv_free(CsvTable *table) {
    ARRAY_FREE(table->cells);
    ARRAY_FREE(table->rows);
}

CsvCell csv_cell(const CsvTable *table, size_t row, size_t column) {
    CsvRow cells = table->rows.items[row];
    if (column < cells.count) {
        return table->cells.items[cells.first + column];
    }
    CsvCell last = table->cells.items[cells.first + cells.count - 1];
    return (CsvCell){.text = text_from(last.text, last.text.length),
                     .place = {last.place.line, (uint32_t)column + 1}};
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

// Numbers and names from a spreadsheet.
#include "base/suggest.h"
#include "macros/generators/csv_table.h"
#include "macros/generators/families.h"

// A rectangle of the table that runs to its last row.
typedef struct Block {
    size_t row;
    size_t column;
    size_t width;
} Block;

static bool has_number(const CsvTable *table, size_t row) {
    double number = 0;
    for (size_t column = 0; column < table->rows.items[row].count; column++) {
        if (csv_number(table, csv_cell(table, row, column), &number)) {
            return true;
        }
    }
    return false;
}

// All that is below the titles and headings.
static Block find_numbers(BoundCall *call, const CsvTable *table) {
    Block block = {0};
    while (block.row < table->rows.count && !has_number(table, block.row)) {
        block.row++;
    }
    for (size_t row = block.row; row < table->rows.count; row++) {
        size_t width = table->rows.items[row].count;
        block.width = width > block.width ? width : block.width;
    }
    if (block.width == 0) {
        call_fail(call, "path", "'%s' has no numbers", table->file.path);
    }
    return block;
}

// A title may be the same word as a heading, so a lone cell gives way to a fuller row below it.
static bool is_title(const CsvTable *table, size_t row) {
    return table->rows.items[row].count == 1 && row + 1 < table->rows.count &&
           table->rows.items[row + 1].count > 1 && !has_number(table, row + 1);
}

// A stray separator, as in 1,200 or an unquoted name, would move numbers into the wrong column.
static void check_row_lengths(BoundCall *call, const CsvTable *table, size_t headings) {
    size_t width = table->rows.items[headings].written;
    for (size_t row = headings + 1; row < table->rows.count; row++) {
        if (table->rows.items[row].count > width) {
            CsvCell cell = csv_cell(table, row, width);
            call_fail_at(call, &table->file, cell.text.chars, cell.place,
                         "the row has more cells than there are headings; a cell that holds the "
                         "separator needs quotes");
            return;
        }
    }
}

static Block find_heading(BoundCall *call, const CsvTable *table) {
    Text heading = text_trim(call_string(call, "column"));
    Suggestion suggestion = suggestion_for(heading);
    for (size_t row = 0; row < table->rows.count && heading.length > 0; row++) {
        size_t count = is_title(table, row) ? 0 : table->rows.items[row].count;
        Block block = {0};
        for (size_t column = 0; column < count; column++) {
            CsvCell cell = csv_cell(table, row, column);
            if (!text_equal_nocase(cell.text, heading)) {
                suggestion_consider(&suggestion, cell.text);
            } else if (block.width == 0) {
                block = (Block){row + 1, column, 1};
            } else {
                call_fail_at(call, &table->file, cell.text.chars, cell.place,
                             "a second column is headed %s", call_quote(call, heading));
            }
        }
        if (block.width > 0) {
            check_row_lengths(call, table, row);
            return block;
        }
    }
    const char *hint = suggestion.best.chars ? arena_format(call->arena, "; did you mean %s?",
                                                            call_quote(call, suggestion.best))
                                             : "";
    call_fail(call, "column", "'%s' has no column headed %s%s", table->file.path,
              call_quote(call, heading), hint);
    return (Block){0};
}

// Such as 1.200 or 1,200, which is 1200 in some countries.
static bool may_have_thousands(Text text) {
    text = text_from(text, text_starts_with(text, "-") ? 1 : 0);
    return text.length > 4 && text.length <= 7 && text.chars[0] != '0' &&
           ascii_is_digit(text.chars[0]) &&
           (text.chars[text.length - 4] == '.' || text.chars[text.length - 4] == ',');
}

static double cell_number(BoundCall *call, const CsvTable *table, CsvCell cell) {
    double number = 0;
    if (cell.text.length == 0 && call_given(call, "empty")) {
        return call_number(call, "empty");
    }
    if (cell.text.length == 0) {
        call_fail_at(call, &table->file, cell.text.chars, cell.place,
                     "the cell is empty; empty=0 would give it a number");
    } else if (!csv_number(table, cell, &number)) {
        call_fail_at(call, &table->file, cell.text.chars, cell.place, "%s is not a number%s",
                     call_quote(call, cell.text),
                     call_given(call, "column") ? "" : "; column= picks one column");
    } else if (table->separator == ';' && may_have_thousands(cell.text)) {
        call_fail_at(call, &table->file, cell.text.chars, cell.place,
                     "%s could be a fraction or have a thousands mark; remove the mark, or add a 0",
                     call_quote(call, cell.text));
    }
    return number;
}

static Data *read_block(BoundCall *call, const CsvTable *table, Block block) {
    size_t height = table->rows.count - block.row;
    if (!call_has_room(call, (double)block.width * (double)height)) {
        return NULL;
    }
    Data *data = call_given(call, "column") ? data_new_list(call->arena, height)
                                            : data_new_grid(call->arena, block.width, height);
    data->origin = (DataOrigin){.kind = ORIGIN_TEXT,
                                .path = table->file.path,
                                .places = ARENA_ARRAY(call->arena, DataPlace, data->count)};
    for (size_t row = block.row, i = 0; row < table->rows.count && !call->failed; row++) {
        for (size_t column = block.column; column < block.column + block.width; column++, i++) {
            CsvCell cell = csv_cell(table, row, column);
            data->items[i] = cell_number(call, table, cell);
            data->origin.places[i] = cell.place;
        }
    }
    return data;
}

static void warn_of_totals(BoundCall *call, const CsvTable *table) {
    CsvCell first = csv_cell(table, table->rows.count - 1, 0);
    if (text_equal_nocase(first.text, text_of("total")) ||
        text_equal_nocase(first.text, text_of("totals"))) {
        call->site->warning =
            arena_format(call->arena, "%s, line %u: the row of totals is read as data too",
                         table->file.path, (unsigned)first.place.line);
    }
}

Value generate_csv(BoundCall *call) {
    CsvTable table = csv_read(call);
    Block block =
        call_given(call, "column") ? find_heading(call, &table) : find_numbers(call, &table);
    Data *data = read_block(call, &table, block);
    if (!call->failed) {
        warn_of_totals(call, &table);
    }
    csv_free(&table);
    return value_of_data(data);
}

Value generate_cell(BoundCall *call) {
    CsvTable table = csv_read(call);
    Block block = find_heading(call, &table);
    if (block.row == table.rows.count) {
        call_fail(call, "row", "'%s' has no rows below its headings", table.file.path);
    }
    size_t row = call_size(call, "row", 0, table.rows.count - block.row - 1);
    Value text = UNKNOWN_VALUE;
    if (!call->failed) {
        CsvCell cell = csv_cell(&table, block.row + row, block.column);
        if (cell.text.length > LIMIT_STRING_BYTES) {
            call_fail_at(call, &table.file, cell.text.chars, cell.place,
                         "the cell passes the limit of %d bytes in a string", LIMIT_STRING_BYTES);
        }
        text = value_of_text(csv_text(call->arena, cell));
        text.is_unicode = true;
    }
    csv_free(&table);
    return text;
}

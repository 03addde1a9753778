// Numbers and names from a spreadsheet.
#include "base/suggest.h"
#include "base/unicode.h"
#include "macros/generators/csv_table.h"
#include "macros/generators/families.h"

// The part of a table that a call reads: some columns, from one row to the last.
typedef struct Block {
    const CsvTable *table;
    bool keeps_blanks;
    size_t top; // the first row below the headings
    size_t column;
    size_t width;
} Block;

static Block open_table(BoundCall *call) {
    return (Block){.table = csv_read(call),
                   .keeps_blanks =
                       call_given(call, "blanks") && call_choice(call, "blanks", "skip keep") == 1};
}

static size_t filled_above(const CsvTable *table, size_t row) {
    return row < table->row_count ? table->rows[row].filled_above : table->filled_count;
}

static size_t height_of(const Block *block) {
    const CsvTable *table = block->table;
    return block->keeps_blanks ? table->row_count - block->top
                               : table->filled_count - filled_above(table, block->top);
}

static CsvCell cell_at(const Block *block, size_t x, size_t y) {
    const CsvTable *table = block->table;
    size_t row =
        block->keeps_blanks ? block->top + y : table->filled[filled_above(table, block->top) + y];
    return csv_cell(table, row, block->column + x);
}

static bool has_number(const CsvTable *table, size_t row) {
    double number = 0;
    for (size_t column = 0; column < table->rows[row].count; column++) {
        if (csv_number(table, csv_cell(table, row, column), &number)) {
            return true;
        }
    }
    return false;
}

// What a spreadsheet shows for a formula that has failed: #N/A, #DIV/0!, #NAME? or Err:502.
static bool is_formula_error(Text text) {
    bool marked = text_ends_with_nocase(text, "!") || text_ends_with_nocase(text, "?");
    return (text_starts_with(text, "#") && marked) || text_is(text, "#N/A") ||
           text_starts_with(text, "###") || text_starts_with(text, "Err:5");
}

// Whether a cell is more like a faulty number than a name: 1O, l2, 50%, TRUE or n/a.
static bool is_like_data(Text text) {
    size_t letters = 0;
    size_t digits = 0;
    for (Text rest = text; rest.length > 0;) {
        uint32_t code = unicode_next(&rest);
        bool other_alphabet = code >= 0xC0 && (code < 0x2000 || code >= 0x3000) && code < 0xFF00;
        bool resembles_digit = code == 'O' || code == 'o' || code == 'l' || code == 'I';
        letters += (ascii_is_letter((int)code) && !resembles_digit) || other_alphabet;
        digits += ascii_is_digit((int)code);
    }
    for (Text words = text_of("true false n/a nan null none inf - ?"), word;
         text_next_word(&words, &word);) {
        if (text_equal_nocase(text, word)) {
            return true;
        }
    }
    return (digits > 0 && letters == 0) || (text.length > 0 && ascii_is_digit(text.chars[0]));
}

// A row with no number in it is taken for a heading, so a faulty first row could be lost unseen.
static void check_headings(BoundCall *call, const Block *block) {
    const CsvTable *table = block->table;
    bool headed = false; // an earlier row has a heading for each column
    for (size_t row = 0; row < block->top; row++) {
        size_t count = table->rows[row].count;
        bool is_last = filled_above(table, row + 1) == filled_above(table, block->top);
        for (size_t column = 0; column < count; column++) {
            CsvCell cell = csv_cell(table, row, column);
            if (is_formula_error(cell.text) && (headed || is_last)) {
                call_fail_at(call, &table->file, cell.text.chars, cell.place, "%s is not a number",
                             call_quote(call, cell.text));
            } else if (cell.text.length > 0 && (headed || (is_last && is_like_data(cell.text)))) {
                call_warn(call,
                          "%s, line %u: %s is not a number, and its row is taken for a heading; "
                          "if that is right, say headings=%zu",
                          table->file.path, (unsigned)cell.place.line, call_quote(call, cell.text),
                          filled_above(table, block->top));
            }
        }
        headed |= count >= block->width;
    }
}

// All that is below the titles and headings.
static void find_numbers(BoundCall *call, Block *block) {
    const CsvTable *table = block->table;
    size_t headings = 0;
    if (call_given(call, "headings")) {
        headings = call_size(call, "headings", 0, table->filled_count);
    } else {
        while (headings < table->filled_count && !has_number(table, table->filled[headings])) {
            headings++;
        }
    }
    block->top = headings > 0 ? table->filled[headings - 1] + 1 : 0;
    for (size_t row = block->top; row < table->row_count; row++) {
        size_t width = block->keeps_blanks ? table->rows[row].written : table->rows[row].count;
        block->width = width > block->width ? width : block->width;
    }
    if (block->width == 0) {
        call_fail(call, "path", "'%s' has no numbers", table->file.path);
    } else if (!call_given(call, "headings")) {
        check_headings(call, block);
    }
}

// A title may be the same word as a heading, so a lone cell gives way to a fuller row below it.
static bool is_title(const CsvTable *table, size_t row) {
    size_t next = filled_above(table, row + 1);
    return table->rows[row].count == 1 && next < table->filled_count &&
           table->rows[table->filled[next]].count > 1 && !has_number(table, table->filled[next]);
}

// A stray separator, as in 1,200 or an unquoted name, would move numbers into the wrong column.
static void check_row_lengths(BoundCall *call, const CsvTable *table, size_t headings) {
    size_t width = table->rows[headings].written;
    for (size_t row = headings; table->rows[row].widest_below > width && !call->failed;) {
        if (table->rows[++row].count > width) {
            CsvCell cell = csv_cell(table, row, width);
            call_fail_at(call, &table->file, cell.text.chars, cell.place,
                         "the row has more cells than there are headings; a cell that holds the "
                         "separator needs quotes");
        }
    }
}

static void find_heading(BoundCall *call, Block *block) {
    enum { WORK_PER_CELL = 200 };
    const CsvTable *table = block->table;
    Text heading = text_trim(call_string(call, "column"));
    Suggestion suggestion = suggestion_for(heading);
    for (size_t row = 0; row < table->row_count && heading.length > 0; row++) {
        size_t count = is_title(table, row) ? 0 : table->rows[row].count;
        (void)call_spend(call, WORK_PER_CELL * (double)count);
        for (size_t column = 0; column < count; column++) {
            CsvCell cell = csv_cell(table, row, column);
            if (!text_equal_nocase(cell.text, heading)) {
                suggestion_consider(&suggestion, cell.text);
            } else if (block->width == 0) {
                *block = (Block){table, block->keeps_blanks, row + 1, column, 1};
            } else {
                call_fail_at(call, &table->file, cell.text.chars, cell.place,
                             "a second column is headed %s", call_quote(call, heading));
            }
        }
        if (block->width > 0) {
            check_row_lengths(call, table, row);
            if (call_given(call, "headings")) {
                size_t least = filled_above(table, row + 1);
                block->top =
                    table->filled[call_size(call, "headings", least, table->filled_count) - 1] + 1;
            }
            return;
        }
    }
    const char *hint = suggestion.best.chars ? arena_format(call->arena, "; did you mean %s?",
                                                            call_quote(call, suggestion.best))
                                             : "";
    call_fail(call, "column", "'%s' has no column headed %s%s", table->file.path,
              call_quote(call, heading), hint);
}

static void warn_of_blank(BoundCall *call, const CsvTable *table, size_t row, const char *what) {
    call_warn(call,
              "%s, line %u: %s is left out; blanks=\"keep\" reads it as empty cells, and "
              "blanks=\"skip\" leaves it out without a warning",
              table->file.path, (unsigned)table->rows[row].line, what);
}

// In a table of one column, a blank row between two others cannot be told from an empty cell.
static void check_inner_blanks(BoundCall *call, const Block *block) {
    const CsvTable *table = block->table;
    if (call_given(call, "blanks") || block->top == table->row_count) {
        return;
    }
    const CsvRow *top = &table->rows[block->top];
    size_t blank = top->next_blank;
    if (top->count <= 1 && top->widest_below <= 1 && blank < table->row_count &&
        table->rows[blank].widest_below > 0) {
        warn_of_blank(call, table, blank, "a blank row");
    }
}

// Where empty cells have a number, as in a level drawn in a spreadsheet, any blank may be data.
static void check_all_blanks(BoundCall *call, const Block *block) {
    const CsvTable *table = block->table;
    bool is_grid = !call_given(call, "column");
    bool all_longer = is_grid;
    for (size_t i = block->top; i < table->row_count && !call_given(call, "blanks"); i++) {
        if (table->rows[i].count == 0) {
            warn_of_blank(call, table, i, "a blank row");
        }
        all_longer &= table->rows[i].written > block->width;
        if (all_longer && i + 1 == table->row_count) {
            warn_of_blank(call, table, block->top, "a blank column at the right");
        }
    }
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

static Data *read_block(BoundCall *call, const Block *block) {
    const CsvTable *table = block->table;
    size_t height = height_of(block);
    if (!call_has_room(call, (double)block->width * (double)height)) {
        return NULL;
    }
    Data *data = call_given(call, "column") ? data_new_list(call->arena, height)
                                            : data_new_grid(call->arena, block->width, height);
    data->origin = (DataOrigin){.kind = ORIGIN_TEXT,
                                .path = table->file.path,
                                .places = ARENA_ARRAY(call->arena, DataPlace, data->count)};
    for (size_t y = 0, i = 0; y < height && !call->failed; y++) {
        for (size_t x = 0; x < block->width; x++, i++) {
            CsvCell cell = cell_at(block, x, y);
            data->items[i] = cell_number(call, table, cell);
            data->origin.places[i] = cell.place;
        }
    }
    return call->failed ? NULL : data;
}

static void warn_of_totals(BoundCall *call, const CsvTable *table) {
    CsvCell first = csv_cell(table, table->filled[table->filled_count - 1], 0);
    if (text_equal_nocase(first.text, text_of("total")) ||
        text_equal_nocase(first.text, text_of("totals"))) {
        call_warn(call, "%s, line %u: the row of totals is read as data too", table->file.path,
                  (unsigned)first.place.line);
    }
}

Value generate_csv(BoundCall *call) {
    Block block = open_table(call);
    if (!block.table) {
        return UNKNOWN_VALUE;
    }
    (call_given(call, "column") ? find_heading : find_numbers)(call, &block);
    Data *data = read_block(call, &block);
    if (data && block.table->filled_count > 0) {
        warn_of_totals(call, block.table);
        (call_given(call, "empty") ? check_all_blanks : check_inner_blanks)(call, &block);
    }
    return value_of_data(data);
}

// A row of units under the headings would move every other row down by one.
static void check_first_row(BoundCall *call, const Block *block) {
    const CsvTable *table = block->table;
    size_t first = filled_above(table, block->top);
    if (!call_given(call, "headings") && first + 1 < table->filled_count &&
        !has_number(table, table->filled[first]) && has_number(table, table->filled[first + 1])) {
        call_warn(call,
                  "%s, line %u: the row has no number, unlike the next, and is taken for row 0; "
                  "say headings=%zu if it is, or headings=%zu if it is a heading",
                  table->file.path, (unsigned)table->rows[table->filled[first]].line, first,
                  first + 1);
    }
}

Value generate_cell(BoundCall *call) {
    Block block = open_table(call);
    if (!block.table) {
        return UNKNOWN_VALUE;
    }
    find_heading(call, &block);
    const TextFile *file = &block.table->file;
    if (call->failed || height_of(&block) == 0) {
        return call_fail(call, "row", "'%s' has no rows below its headings", file->path);
    }
    check_first_row(call, &block);
    check_inner_blanks(call, &block);
    CsvCell cell = cell_at(&block, 0, call_size(call, "row", 0, height_of(&block) - 1));
    if (cell.text.length > LIMIT_STRING_BYTES) {
        return call_fail_at(call, file, cell.text.chars, cell.place,
                            "the cell passes the limit of %d bytes in a string",
                            LIMIT_STRING_BYTES);
    }
    Value text = value_of_text(csv_text(call->arena, cell));
    text.is_unicode = true;
    return text;
}

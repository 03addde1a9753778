// A spreadsheet's CSV export, split into rows and cells.
#ifndef ADDER_MACROS_GENERATORS_CSV_TABLE_H
#define ADDER_MACROS_GENERATORS_CSV_TABLE_H

#include "macros/generators/call.h"

typedef struct CsvCell {
    Text text; // in the file, without its outer quotes or blanks; an inner quote is still doubled
    bool quoted;
    DataPlace place;
} CsvCell;

typedef struct CsvRow {
    uint32_t first;   // in the table's cells
    uint32_t count;   // up to the last cell that is not empty; 0 for a blank row
    uint32_t written; // with the empty ones after that; 0 for an empty line
    uint32_t line;    // of its last cell
    const char *end;  // of its last cell, in the file

    // So that one look-up need not walk the table.
    uint32_t filled_above; // how many earlier rows are not blank
    uint32_t next_blank;   // the first blank row from here on, or the table's row_count
    uint32_t widest_below; // the greatest count of a later row
} CsvRow;

// Empty lines at the end of the file are not rows.
typedef struct CsvTable {
    TextFile file;
    char separator;
    CsvCell *cells;
    CsvRow *rows;
    size_t row_count;
    size_t *filled; // the rows that are not blank
    size_t filled_count;
} CsvTable;

// The file that `path` names, which is parsed once for all calls. NULL if the call has failed.
const CsvTable *csv_read(BoundCall *call);

// Past the end of its row, a cell is empty.
CsvCell csv_cell(const CsvTable *table, size_t row, size_t column);
bool csv_number(const CsvTable *table, CsvCell cell, double *number);

// The cell's text with its doubled quotes made single.
Text csv_text(Arena *arena, CsvCell cell);

#endif

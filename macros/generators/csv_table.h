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
    size_t first;   // in the table's cells
    size_t count;   // at least 1; the last is not empty
    size_t written; // with the empty ones after that
} CsvRow;

// Empty rows, and empty cells at the end of a row, are left out.
typedef struct CsvTable {
    TextFile file;
    char separator;
    ARRAY(CsvCell) cells;
    ARRAY(CsvRow) rows;
} CsvTable;

// Reads the file that `path` names. The table must be freed even if the call fails.
CsvTable csv_read(BoundCall *call);
void csv_free(CsvTable *table);

// Past the end of its row, a cell is empty.
CsvCell csv_cell(const CsvTable *table, size_t row, size_t column);
bool csv_number(const CsvTable *table, CsvCell cell, double *number);

// The cell's text with its doubled quotes made single.
Text csv_text(Arena *arena, CsvCell cell);

#endif

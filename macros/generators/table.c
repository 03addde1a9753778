// Every generator, for the engine, for `adder gen` and for suggestions.
#include "macros/generators/families.h"

static const Generator FILES[] = {
    {"file", "path, offset=0, length=", generate_file, "A file's bytes."},
    {"image", "path, palette=, nearest=0, dither=0, clear=0", generate_image,
     "A PNG or GIF picture as a grid of colour numbers."},
    {"channels", "path", generate_channels,
     "A picture as a grid in which red adds 1, green 2 and blue 4."},
    {"textmap", "path, legend=", generate_textmap,
     "A text file as a grid of each character's place in the legend."},
    {"csv", "path, column=, empty=", generate_csv,
     "A table's numbers as a grid, or the list under one heading."},
    {"cell", "path, column, row", generate_cell, "The text of one cell of a table, as a string."},
    {"basic", "path, NAME=value...", generate_basic,
     "A tokenised BBC BASIC program, with each @NAME replaced by its value."},
    {0},
};

static const Generator GRIDS[] = {
    {"crop", "grid, x, y, width, height", generate_crop, "Part of a grid."},
    {"tiles", "grid, width, height, order=\"rows\", pick=, labels=, gap=0", generate_tiles,
     "A grid cut into a sheet of tiles."},
    {"tile", "sheet, n", generate_tile, "One tile of a sheet, as a grid."},
    {"grid", "width, values...", generate_grid, "Numbers laid out in rows."},
    {"column", "grid, x", generate_column, "One column of a grid, as a list."},
    {0},
};

static const Generator BYTES[] = {
    {"bbc", "pixels, mode=, order=\"cells\"", generate_bbc,
     "A grid or sheet as BBC Micro screen bytes for mode 0, 1, 2, 4 or 5."},
    {"chip8", "pixels, planes=1", generate_chip8, "A grid or sheet as CHIP-8 sprite rows."},
    {"pack", "bits, values..., order=\"lsb\"", generate_pack,
     "Numbers as fields of so many bits each."},
    {"text", "string, width=, base=0, align=\"left\", alphabet=, last=0", generate_text,
     "Character codes, padded with spaces; last=128 marks the last one."},
    {"words", "bytes...", generate_words, "Pairs of bytes as little-endian words."},
    {0},
};

static const Generator LISTS[] = {
    {"list", "values...", generate_list, "One flat list."},
    {"slice", "values, start, length", generate_slice, "Part of a list."},
    {"range", "start, count, step=1", generate_range, "So many evenly spaced numbers."},
    {"interleave", "first, second, size=1", generate_interleave, "Two lists, taken in turn."},
    {"replace", "values, old, new", generate_replace,
     "The values with one number, or each of a list, changed for another."},
    {"lookup", "values, table", generate_lookup, "Each value changed for that entry of a table."},
    {"add", "values, n", generate_add, "Each value plus n."},
    {"low", "values...", generate_low, "The low byte of each value."},
    {"high", "values...", generate_high, "The high byte of each value."},
    {0},
};

static const Generator MEASURES[] = {
    {"len", "values...", generate_len, "How many numbers there are."},
    {"width", "grid", generate_width, "The width of a grid, or of a sheet's tiles."},
    {"height", "grid", generate_height, "The height of a grid, or of a sheet's tiles."},
    {"tilecount", "tiles...", generate_tilecount, "How many tiles there are."},
    {"offsets", "tiles..., base=0", generate_offsets, "Where each tile starts, plus base."},
    {"at", "values, position...", generate_at, "One number: at index i, or at x, y of a grid."},
    {"count", "values...", generate_count, "How many of the values equal the last argument."},
    {"find", "grid, n", generate_find, "The x, y of each cell that equals n, row by row."},
    {"min", "values...", generate_min, "The least value."},
    {"max", "values...", generate_max, "The greatest value."},
    {"sum", "values...", generate_sum, "The values added together."},
    {"xor", "values...", generate_xor, "The values combined by exclusive or."},
    {"crc16", "bytes...", generate_crc16, "XMODEM's 16-bit CRC."},
    {"crc32", "bytes...", generate_crc32, "zlib's 32-bit CRC."},
    {0},
};

static const Generator PROGRAM[] = {
    {"bytes", "start, end", NULL, "The program's final bytes, from start to just before end."},
    {"defined", "name", NULL, "Whether the name is defined above or on the command line."},
    {0},
};

const GeneratorFamily GENERATOR_FAMILIES[] = {
    {"Reading files", FILES},
    {"Grids and sheets", GRIDS},
    {"Making bytes", BYTES},
    {"Lists", LISTS},
    {"Measures", MEASURES},
    {"The program itself", PROGRAM},
    {0},
};

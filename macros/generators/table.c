// Every generator, for the engine, for `adder gen` and for suggestions.
#include "macros/generators/families.h"

static const Generator FILES[] = {
    {"file", "path, offset=0, length=", generate_file, "A file's bytes."},
    {"image", "path, palette=, nearest=0, dither=0, clear=0, width=, height=, colours=",
     generate_image, "A PNG or GIF picture as a grid of colour numbers."},
    {"channels", "path", generate_channels,
     "A picture as a grid in which red adds 1, green 2 and blue 4."},
    {"textmap", "path, legend=, trim=, fill=0", generate_textmap,
     "A text file as a grid of each character's place in the legend."},
    {"csv", "path, column=, empty=, blanks=, headings=", generate_csv,
     "A table's numbers as a grid, or the list under one heading."},
    {"cell", "path, column, row, blanks=, headings=", generate_cell,
     "The text of one cell of a table, as a string."},
    {"textfile", "path", generate_textfile,
     "A text file in the BBC Micro's characters, with CR for line ends."},
    {"json", "path, query, empty=, strings=", generate_json,
     "The number, string or array at a place in a JSON file, such as \"levels[2].name\"."},
    {"lines", "path, line=, end=, trim=1", generate_lines,
     "A text file's character codes, with a tile for each line; or one line as a string."},
    {"basic", "path, NAME=value..., unicode=", generate_basic,
     "A tokenised BBC BASIC program, with each @NAME replaced by its value."},
    {0},
};

static const Generator GRIDS[] = {
    {"crop", "grid, x, y, width, height", generate_crop, "Part of a grid."},
    {"tiles", "grid, width, height, order=\"rows\", pick=, labels=, gap=0, pad=", generate_tiles,
     "A grid cut into a sheet of tiles."},
    {"tile", "sheet, n", generate_tile, "One tile of a sheet as a grid, or of a list as a list."},
    {"grid", "width, values...", generate_grid, "Numbers laid out in rows."},
    {"column", "grid, x", generate_column, "One column of a grid, as a list."},
    {0},
};

static const Generator SPRITES[] = {
    {"mask", "pixels, key=, clear=1, solid=0, width=, height=", generate_mask,
     "Where a picture is transparent or the key colour, or a grid or sheet is the key number."},
    {"flip", "pixels, axis=\"x\", labels=", generate_flip, "Each tile mirrored in x, y or xy."},
    {"rotate", "pixels, turns=1, labels=", generate_rotate,
     "Each tile turned clockwise by quarters."},
    {"shifts", "pixels, count, step=1, fill=0, labels=", generate_shifts,
     "Copies of each tile, moved right by 0, step, 2 * step and so on."},
    {"unique", "sheet", generate_unique, "A sheet without its repeated tiles."},
    {"tilemap", "grid, sheet", generate_tilemap,
     "A grid of the numbers of the sheet's tiles that make up a picture."},
    {"font", "source, width=8, height=8, gap=0, first=32, chars=, trim=0, labels=, format=\"auto\"",
     generate_font, "Glyphs from a picture, from raw rows of bytes or from VDU 23 commands."},
    {"widths", "sheet, gap=1, blank=", generate_widths,
     "The width of each glyph, for proportional text."},
    {0},
};

static const Generator EDITORS[] = {
    {"tiled", "path, layer=, flips=", generate_tiled,
     "A layer of a Tiled map (.tmx or .tmj) as a grid; 0 is an empty cell."},
    {"tiled_objects", "path, layer=, type=, name=, fields=\"x y\", empty=, classes=",
     generate_tiled_objects, "A Tiled map's objects, as a grid with a row for each."},
    {"motobug", "path, layer=0", generate_motobug,
     "A Motobug Studio level as a grid; -1 is an empty cell."},
    {"motobug_tiles", "path, palette=, nearest=0, dither=0, clear=0, masks=0, labels=",
     generate_motobug_tiles, "The pictures of a Motobug tileset, as a sheet."},
    {"motobug_flags", "path", generate_motobug_flags,
     "Each tile's collision bits: north 1, east 2, south 4, west 8, mask 16."},
    {"motobug_items", "path, itemset, more..., fields=, unit=1, empty=", generate_motobug_items,
     "A Motobug level's items: for each, its number and then its arguments."},
    {"motobug_counts", "itemset, more...", generate_motobug_counts,
     "How many arguments each kind of item has."},
    {0},
};

static const Generator TELETEXT[] = {
    {"teletext", "rows..., width=, height=, align=\"left\", vdu=0", generate_teletext,
     "Text as MODE 7 codes. The control codes are {red} and {graphics red} in any colour but "
     "black, "
     "{flash}, {steady}, {double height}, {normal height}, {new background}, {black background}, "
     "{separated}, {contiguous}, {hold}, {release} and {conceal}."},
    {"sixels", "pixels, width=, height=, margin=, columns=40, vdu=0", generate_sixels,
     "A picture as MODE 7 graphics, with the control codes that come closest to its colours."},
    {"teletext_page", "source, subpage=, repeat=1, vdu=0", generate_teletext_page,
     "A MODE 7 screen from an edit.tf link, a .tti file or a dump."},
    {0},
};

static const Generator MUSIC[] = {
    {"tune", "notes..., chip=, beat=1, transpose=0, period=16, rest=0, end=1, envelope=0",
     generate_tune,
     "A pitch and a duration for each note, for chip \"bbc\", \"sn76489\", \"xo\" or \"midi\"."},
    {"envelopes", "levels...", generate_envelopes,
     "Volume envelopes for adder/music.6502, each a string such as \"15 13 | 11 10\"."},
    {"vgm", "path, rate=50, raise=0", generate_vgm,
     "A .vgm or .vgz file for the SN76489, retuned and packed for adder/vgm.6502."},
    {"wav", "path, pitch=109, gate=3", generate_wav,
     "A recording as XO-CHIP patterns, for adder/sample.8o."},
    {"patterns", "notes..., transpose=0", generate_patterns,
     "A 16-byte XO-CHIP square wave for each note or frequency."},
    {0},
};

static const Generator COMPRESSION[] = {
    {"rle", "bytes..., each=0, min=4, max=127, end=1", generate_rle,
     "Run-length coding; each=1 packs tile by tile."},
    {"zx02", "bytes..., each=0", generate_zx02, "ZX02 compression; each=1 packs tile by tile."},
    {0},
};

static const Generator BYTES[] = {
    {"bbc", "pixels, mode=, order=\"cells\", oversize=0", generate_bbc,
     "A grid or sheet as BBC Micro screen bytes for mode 0, 1, 2, 4 or 5."},
    {"palette", "colours, format=\"vdu\", mode=", generate_palette,
     "The VDU 19 or video ULA bytes that show a palette, or a picture's colours."},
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
    {"fill", "count, [value=0]", generate_fill, "So many copies of a number, or of a list."},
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
    {"offsets", "tiles..., base=0, each=", generate_offsets,
     "Where each tile starts, or each of several values, plus base."},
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
    {"bytes", "start, end | section", NULL,
     "The bytes assembled from start to just before end, or those of a section."},
    {"origin", "section", NULL, "The address that a section runs at."},
    {"size", "section", NULL,
     "The length of a section, from its origin to the highest address reached."},
    {"reserve", "pool, size, align=1, shared=0, default=", NULL,
     "An address from a pool; shared=1 marks a routine's scratch variable."},
    {"defined", "name", NULL, "Whether the name is defined above or on the command line."},
    {"immediate", "parameter", NULL, "Whether a 6502 macro's argument was written with '#'."},
    {"absolute", "address", NULL, "As a 6502 operand: the three-byte form, whatever the value."},
    {"cycles", "start, end", NULL,
     "The cycles of the 6502 code between two labels, with no branch taken."},
    {0},
};

static const Generator CONTROL[] = {
    {"if", "condition, a, b", NULL, "a if the condition holds, and otherwise b."},
    {"each", "name, items..., value", NULL, "The value for each item, joined as tiles."},
    {"error", "text, values...", NULL, "Stops the build with that message."},
    {0},
};

const GeneratorFamily GENERATOR_FAMILIES[] = {
    {"Reading files", FILES},
    {"Level editors", EDITORS},
    {"Grids and sheets", GRIDS},
    {"Sprites and fonts", SPRITES},
    {"Making bytes", BYTES},
    {"MODE 7", TELETEXT},
    {"Music", MUSIC},
    {"Compression", COMPRESSION},
    {"Lists", LISTS},
    {"Measures", MEASURES},
    {"Choosing and repeating", CONTROL},
    {"The program itself", PROGRAM},
    {0},
};

bool generator_packs(const Generator *generator) {
    return generator->run == generate_rle || generator->run == generate_zx02;
}

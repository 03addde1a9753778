// The functions behind table.c, by the file that holds them. Each returns its result, which is
// ignored if the call has failed.
#ifndef ADDER_MACROS_GENERATORS_FAMILIES_H
#define ADDER_MACROS_GENERATORS_FAMILIES_H

#include "macros/generators/call.h"

typedef Value Generate(BoundCall *call);

// basic.c
Generate generate_basic, generate_textfile;

// compression.c
Generate generate_rle, generate_zx02;

// csv.c
Generate generate_csv, generate_cell;

// fonts.c
Generate generate_font, generate_widths;

// grids.c
Generate generate_crop, generate_tiles, generate_tile, generate_grid, generate_column;

// json_file.c
Generate generate_json;

// lines.c
Generate generate_lines;

// lists.c
Generate generate_file, generate_list, generate_slice, generate_range, generate_fill,
    generate_interleave, generate_replace, generate_lookup, generate_add, generate_low,
    generate_high;

// measures.c
Generate generate_len, generate_width, generate_height, generate_tilecount, generate_offsets,
    generate_at, generate_count, generate_find, generate_min, generate_max, generate_sum,
    generate_xor, generate_crc16, generate_crc32;

// motobug_items.c
Generate generate_motobug_counts, generate_motobug_items;

// motobug_level.c
Generate generate_motobug;

// motobug_tiles.c
Generate generate_motobug_flags, generate_motobug_tiles;

// music.c
Generate generate_tune, generate_envelopes;

// packing.c
Generate generate_pack, generate_words, generate_text;

// patterns.c
Generate generate_patterns, generate_wav;

// pictures.c
Generate generate_image, generate_channels;

// screens.c
Generate generate_bbc, generate_palette, generate_chip8;

// sprites.c
Generate generate_mask, generate_flip, generate_rotate, generate_shifts, generate_unique,
    generate_tilemap;

// teletext.c
Generate generate_teletext;

// teletext_pages.c
Generate generate_teletext_page;

// teletext_sixels.c
Generate generate_sixels;

// textmap.c
Generate generate_textmap;

// tiled_layers.c
Generate generate_tiled;

// tiled_objects.c
Generate generate_tiled_objects;

// vgm.c
Generate generate_vgm;

#endif

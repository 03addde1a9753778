// The way in to output/: an assembly and options in, named bytes out. Nothing here reads a file.
#ifndef ADDER_OUTPUT_RENDER_H
#define ADDER_OUTPUT_RENDER_H

#include "asm/assemble.h"
#include "backends/chip8/options.h"
#include "output/outputs.h"

// What to make, as the user gave it. Strings are NULL when not given.
typedef struct OutputOptions {
    StringList paths;  // the extension picks the format; a final '/' means a folder
    const char *title; // of a disc, a page or a cartridge

    const char *disc; // a disc whatever its extension; .ssd if that is not known
    const char *disc_template;
    const char *boot;  // the file for !Boot to *RUN
    const char *chain; // or to CHAIN
    StringList places; // NAME=WHERE; see output_read_place
    long boot_option;
    long cycle;
    long tracks; // 40 or 80; 0 if not given

    StringList controls;      // for a page: KEY=LABEL, as control_parse reads them
    const char *instructions; // for a page

    const char *listing_file;
    const char *map_file;
    StringList symbol_files; // the extension picks the form
    const char *source_map_file;
    const char *dependency_file;
    StringList dependency_targets; // for its rule, in place of the program's outputs
    const char *labels_file;
    bool dump_labels; // these two add to Assembly.printed, unless there is a labels_file
    bool dump_all_labels;
} OutputOptions;

// What the caller has found out for the writers. All zeros will do for a plain disc or a report.
typedef struct OutputContext {
    Bytes disc_template;  // that file's contents
    Text title;           // of a page or a cartridge, in UTF-8
    Chip8Options player;  // how a CHIP-8 program is to be run
    bool platform_given;  // the user chose player.platform
    StringList inputs;    // the files that were read, for a dependency file
    Text absolute_folder; // that they start from; needed if that file's own path is absolute
    bool source_is_rom;   // so Octo source must come from disassembling it
    bool run_by_make;
    bool wants_space_left; // of a ROM, as the map gives it; needs keep_details
} OutputContext;

// Adds to `outputs`. False if the assembly's diagnostics then hold an error.
bool output_render(Assembly *assembly, const OutputOptions *options, const OutputContext *context,
                   Outputs *outputs);

// If the assembly failed only because the program does not fit, adds the map, which shows why.
void output_render_misfit(Assembly *assembly, const OutputOptions *options,
                          const OutputContext *context, Outputs *outputs);

// Whether the name asks for no format that only the other syntax can make.
bool output_can_make(const char *path, Syntax syntax);

// Whether the name asks for the program's bytes with nothing around them.
bool output_is_binary(const char *path);

// WHERE is "track" for the start of the next free one, "track N" or "sector N".
bool output_read_place(const char *where, DiscPlace *place, Problem *problem);

bool output_makes_volume(const OutputOptions *options);
bool output_needs_details(const OutputOptions *options); // AssemblyOptions.keep_details
bool output_needs_player(const OutputOptions *options);  // OutputContext.player

// Frees the lists, and not their strings.
void output_options_free(OutputOptions *options);

#endif

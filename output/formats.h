// The files that can be made from a finished assembly.
#ifndef ADDER_OUTPUT_FORMATS_H
#define ADDER_OUTPUT_FORMATS_H

#include "base/path.h"
#include "output/render.h"

// One call of output_render.
typedef struct Rendering {
    Assembly *assembly;
    const OutputOptions *options;
    const OutputContext *context;
    Outputs *outputs;
    size_t program_outputs; // how many of the outputs come before the reports
    Arena arena;
} Rendering;

// Adds an error to the assembly's diagnostics and returns false. The span may be NO_SPAN.
bool rendering_fail(Rendering *rendering, Span span, const char *format, ...) PRINTF_LIKE(3);

// Adds what belongs at `path` to the outputs, or returns rendering_fail's false.
typedef bool FormatWriter(Rendering *rendering, const char *path);

// BeebAsm syntax. A disc or a tape, by the extension (.ssd if it is none of them), or with a
// final '/' a folder of files and .inf sidecars.
FormatWriter format_volume;

// The bytes alone: an Octo ROM, or a BeebAsm program's one SAVE, or else all the memory it uses.
FormatWriter format_binary;

// What BeebAsm does without a disc: each SAVE goes to the host under its own name.
void format_saved_files(Rendering *rendering);
bool saves_memory(const Assembly *assembly);

// -d and -dd, if the options ask for either.
void format_label_dump(Rendering *rendering);

// Octo syntax. format_plain_octo and format_cartridge need keep_details.
FormatWriter format_page;
FormatWriter format_plain_octo;
FormatWriter format_cartridge;

// The program as one source that Octo itself accepts and that gives the same bytes.
void plain_octo_source(const Rendering *rendering, Buffer *out);

// Reports, for both syntaxes. They need keep_details.
FormatWriter format_listing;
FormatWriter format_map;
FormatWriter format_symbols;
FormatWriter format_source_map;

// Every file that the run read, for Make and Ninja. It comes last, and names other outputs.
FormatWriter format_dependencies;

#endif

// The files that a job can make from a finished assembly.
#ifndef ADDER_OUTPUT_FORMATS_H
#define ADDER_OUTPUT_FORMATS_H

#include "project/job/job.h"

// Adds what belongs at `path` to run->outputs, or returns job_fail's false.
typedef bool FormatWriter(JobRun *run, const char *path);

// BeebAsm syntax. A disc or a tape, by the extension (.ssd if it is none of them), or with a
// final '/' a folder of files and .inf sidecars.
FormatWriter format_volume;

// The bytes alone: an Octo ROM, or a BeebAsm program's one SAVE, or else all the memory it uses.
FormatWriter format_binary;

// What BeebAsm does without a disc: each SAVE goes to the host under its own name.
void format_saved_files(JobRun *run);
bool saves_memory(const Assembly *assembly);

// -d and -dd, if the job asks for either.
void format_label_dump(JobRun *run);

// Octo syntax. format_plain_octo and format_cartridge need keep_details.
FormatWriter format_page;
FormatWriter format_plain_octo;
FormatWriter format_cartridge;

// The program as one source that Octo itself accepts and that gives the same bytes.
void plain_octo_source(const Assembly *assembly, Buffer *out);

// Reports, for both syntaxes. They need keep_details.
FormatWriter format_listing;
FormatWriter format_map;
FormatWriter format_symbols;
FormatWriter format_source_map;

// Every file that the run read, for Make and Ninja. It comes last, and names the other outputs.
FormatWriter format_dependencies;

#endif

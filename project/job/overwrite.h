// Telling a user's own work from an earlier output, for a file that this run did not read.
// `adder *.asm` names a source as an output, and nothing but the file itself can show that.
#ifndef ADDER_PROJECT_JOB_OVERWRITE_H
#define ADDER_PROJECT_JOB_OVERWRITE_H

#include "output/outputs.h"

// Whether the output is named as inputs are, or as a kind of file that it is not. `source` is the
// run's first input, and may be NULL.
bool overwrite_needs_a_look(const Output *output, const char *source);

// For such an output: whether `old` is something other than an earlier version of it.
bool overwrite_loses_work(const Output *output, const char *source, Bytes old);

// Whether the extension is one that only BeebAsm sources have.
bool is_beebasm_source_name(const char *path);

#endif

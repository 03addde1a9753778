// Named bytes, waiting for the caller to store them.
#ifndef ADDER_OUTPUT_OUTPUTS_H
#define ADDER_OUTPUT_OUTPUTS_H

#include "disk/volume.h"

typedef struct Output {
    const char *path; // "-" is standard output
    Bytes contents;
    long space_left;     // bytes free on the disc or in memory; -1 if that means nothing
    long low_space_left; // the same for XO-CHIP's code, which must stay below 0x1000
    bool make_folders;   // create missing parent folders
    bool is_verbatim; // a program or an image chose its name and its bytes, which may be anything
    // The end of the path, if a disc image chose it and not the user. No symbolic link may lie
    // there.
    const char *chosen_by_image;
} Output;

// All zeros is an empty set.
typedef struct Outputs {
    Arena arena;
    ARRAY(Output) list;
    ARRAY(Output) folders; // to be made even if no file goes in them
} Outputs;

// Copies both. The result is valid until the next call.
Output *outputs_add(Outputs *outputs, const char *path, Bytes contents);

// Adds the volume's chosen files (NULL for all) below `folder`, each with its .inf sidecar.
void outputs_add_folder(Outputs *outputs, const char *folder, Volume *volume, const bool *chosen);

// NULL if there is none.
Output *outputs_find(const Outputs *outputs, const char *path);
bool output_is_standard(const Output *output);
void outputs_free(Outputs *outputs);

#endif

// The .inf sidecar, which keeps the Acorn name and attributes of a host file.
// The format is specified at github.com/stardot/inf_format.
#ifndef ADDER_DISK_INF_H
#define ADDER_DISK_INF_H

#include "disk/volume.h"

typedef struct Inf {
    VolumeFile file;  // the name, addresses, access and title; FS= gives the family
    int boot_option;  // OPT= or OPT4=; -1 if neither is there
    uint8_t cycle;    // CYCLE=
    uint32_t order;   // ORDER=, the place on a tape from 1; 0 if it is not there
    const char *next; // the name after NEXT, by which older tools order a tape; may be NULL
} Inf;

// A blank sidecar means the same as none.
bool inf_is_blank(Arena *arena, Bytes bytes);

// Reads every form that the specification lists. DIRTITLE= marks a directory.
bool inf_parse(Arena *arena, Bytes bytes, Inf *inf, Problem *problem);
void inf_write(Buffer *out, const Inf *inf);

// Hexadecimal, with or without & or 0x. Six digits that start FF, as DFS shows an address in the
// I/O processor, widen to &FFFFxxxx.
bool inf_parse_address(Text text, uint32_t *address);

#endif

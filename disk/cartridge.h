// Octo cartridges: GIF pictures with a program's source and options hidden in their colours.
#ifndef ADDER_DISK_CARTRIDGE_H
#define ADDER_DISK_CARTRIDGE_H

#include "base/arena.h"
#include "base/json.h"
#include "base/problem.h"
#include "disk/cartridge_label.h"

// Both results are UTF-8 in the arena, followed by a NUL. `options_json` is a JSON object.
// The problem does not name the file.
bool cartridge_read(Arena *arena, Bytes gif, Text *program, Text *options_json, Problem *problem);

// Appends the GIF file. `options` is a JSON object, and stays the caller's.
bool cartridge_write(Text program, json_t *options, const CartridgeLabel *label, Buffer *gif,
                     Problem *problem);

#endif

// Text files on their way to a BBC Micro's disc.
#ifndef ADDER_MACROS_GENERATORS_TEXT_FILE_H
#define ADDER_MACROS_GENERATORS_TEXT_FILE_H

#include "base/arena.h"

// What to say of a file that PUTTEXT copies byte for byte, if it is Unicode; otherwise NULL.
const char *text_file_warning(Arena *arena, const char *path, Bytes contents);

// A string from the source, in the BBC Micro's characters as far as it has them.
Bytes text_file_of_string(Arena *arena, Text string);

#endif

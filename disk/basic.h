// BBC BASIC II programs, from text to tokens and back.
#ifndef ADDER_DISK_BASIC_H
#define ADDER_DISK_BASIC_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/problem.h"

// The addresses that BASIC's own SAVE records.
#define BASIC_LOAD_ADDRESS 0xFFFF1900U
#define BASIC_EXEC_ADDRESS 0xFFFF8023U

// A host file as text for basic_tokenise. Use this and not unicode_decode: high bytes are teletext
// codes and stay as they are, unless a byte order mark says that the file is Unicode.
Text basic_source_text(Arena *arena, Bytes file);

// Appends the program, byte for byte as BeebAsm's PUTBASIC makes it. A line with no number takes
// the next one. On failure, *error_offset is the place in `source`.
bool basic_tokenise(Text source, Buffer *program, size_t *error_offset, Problem *problem);

// What a listing could not express.
typedef struct BasicLosses {
    size_t lines;        // that tokenise to other bytes, as when a cruncher has removed spaces
    unsigned first_line; // the number of the first such line
    size_t trailing;     // bytes after the end of the program
} BasicLosses;

// Appends the program as text, with LF line ends.
bool basic_list(Bytes program, Buffer *listing, BasicLosses *losses, Problem *problem);

#endif

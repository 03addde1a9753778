// BBC BASIC II programs, from text to tokens and back.
#ifndef ADDER_DISK_BASIC_H
#define ADDER_DISK_BASIC_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/problem.h"

// The addresses that BASIC's own SAVE records.
#define BASIC_LOAD_ADDRESS 0xFFFF1900U
#define BASIC_EXEC_ADDRESS 0xFFFF8023U

// Whether high bytes in a listing are Unicode, or the BBC Micro's own codes to be kept.
typedef enum BasicUnicode { UNICODE_IF_MARKED, UNICODE_ALWAYS, UNICODE_NEVER } BasicUnicode;

// A host file as text for basic_tokenise. `*warning` is NULL, or says what may not have come out
// as meant; it starts with a line number and a colon, and `option` is how to ask for
// UNICODE_ALWAYS.
Text basic_source_text(Arena *arena, Bytes file, BasicUnicode unicode, const char *option,
                       const char **warning);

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

// The length of the tokenised program at the start of a file, or 0 if there is no whole one.
size_t basic_program_length(Bytes file);

#endif

// Small programs that try the routines of macros/lib.
#ifndef ADDER_TESTS_SUPPORT_LIBRARY_PROGRAMS_H
#define ADDER_TESTS_SUPPORT_LIBRARY_PROGRAMS_H

#include "asm/assemble.h"

// Assembles a program that can read `input` as the file "input", and copies out its memory.
void build_library_program(Syntax syntax, const char *source, Bytes input, uint8_t *memory);

#endif

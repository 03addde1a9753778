// Reading symbol files, in every form that adder, BeebAsm and octo-cli write.
#ifndef ADDER_OUTPUT_DISASSEMBLER_SYMBOL_FILE_H
#define ADDER_OUTPUT_DISASSEMBLER_SYMBOL_FILE_H

#include "output/disassembler/disassemble.h"

// Tells the form from the contents. Values that are no address are passed over. The names are in
// the arena, and the problem gives the line but not the file.
bool symbol_file_read(Arena *arena, Bytes file, NamedAddresses *names, Problem *problem);

#endif

// The usual names of the BBC Micro's fixed addresses.
#ifndef ADDER_MACHINE_BBC_NAMES_H
#define ADDER_MACHINE_BBC_NAMES_H

#include <stdint.h>

enum { BBC_FIRST_VECTOR = 0x200, BBC_VECTORS_END = 0x236 };

// Of an operating system call, a vector or a hardware register; otherwise NULL.
const char *bbc_address_name(uint32_t address);

#endif

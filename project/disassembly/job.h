// `adder disassemble`: finds out what a file is and where it runs, and writes its source.
#ifndef ADDER_PROJECT_DISASSEMBLY_JOB_H
#define ADDER_PROJECT_DISASSEMBLY_JOB_H

#include "backends/mos6502/opcodes.h"
#include "base/host.h"

// As the command's arguments. Strings are NULL when not given.
typedef struct DisassemblyJob {
    const char *path; // a host file, an image, or IMAGE:NAME
    const char *output;
    const char *file_name; // in the image
    bool has_origin;
    uint32_t origin;
    bool has_cpu;
    bool is_chip8;
    Mos6502Cpu cpu;
    StringList entries; // addresses or symbols
    StringList symbol_files;
} DisassemblyJob;

// Writes the output, or prints why not.
bool disassembly_perform(const DisassemblyJob *job, const Host *host);

#endif

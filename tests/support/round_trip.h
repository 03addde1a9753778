// The disassembler's promise, as a check.
#ifndef ADDER_TESTS_SUPPORT_ROUND_TRIP_H
#define ADDER_TESTS_SUPPORT_ROUND_TRIP_H

#include "output/disassembler/disassemble.h"

// Whether the disassembly gives the same bytes, with no warning and nothing that --strict refuses.
bool round_trip(const Binary *binary, Problem *problem);

#endif

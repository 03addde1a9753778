// The sections of a Motobug Studio level (.mblvl).
#ifndef ADDER_MACROS_GENERATORS_MOTOBUG_H
#define ADDER_MACROS_GENERATORS_MOTOBUG_H

#include "macros/generators/call.h"

// A section runs from its heading's colon to the next heading. Its chars are NULL if it is absent.
typedef struct MotobugSection {
    Text text;
    DataPlace start;
} MotobugSection;

MotobugSection motobug_section(const TextFile *level, const char *heading);

// Takes the next line that is not blank, trimmed, and gives its place. False when none is left.
bool motobug_next_line(MotobugSection *section, Text *line, DataPlace *place);

#endif

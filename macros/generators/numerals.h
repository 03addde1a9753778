// Numbers as they are written in users' data files.
#ifndef ADDER_MACROS_GENERATORS_NUMERALS_H
#define ADDER_MACROS_GENERATORS_NUMERALS_H

#include "base/text.h"

// The whole of `text`, blanks aside: 12, -1.5, 2E3, &FF, $FF, 0xFF, %101 or 0b101.
bool numeral_parse(Text text, double *number);

// The same, where a comma may serve as the decimal point.
bool numeral_parse_continental(Text text, double *number);

#endif

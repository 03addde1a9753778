// Numbers as they are written in data files and on command lines.
#ifndef ADDER_BASE_NUMERALS_H
#define ADDER_BASE_NUMERALS_H

#include "base/problem.h"
#include "base/text.h"

// The whole of `text`, blanks aside: 12, -1.5, 2E3, &FF, $FF, 0xFF, %101 or 0b101.
bool numeral_parse(Text text, double *number);

// The same, where a comma may serve as the decimal point.
bool numeral_parse_continental(Text text, double *number);

// As numeral_parse, where an underscore may stand between digits.
bool numeral_parse_option(const char *text, double *number);
bool numeral_parse_whole(const char *text, int64_t low, int64_t high, int64_t *whole,
                         Problem *problem);

// Digits alone, with no sign or prefix.
bool numeral_parse_digits(Text digits, int base, uint32_t *number);

// RRGGBB or RGB, with or without a '#'. Gives 0xRRGGBB.
bool numeral_parse_colour(Text text, uint32_t *colour);

#endif

// The names that an author gives to a CHIP-8 game's keys, for its web page.
#ifndef ADDER_OUTPUT_CONTROLS_H
#define ADDER_OUTPUT_CONTROLS_H

#include "base/problem.h"
#include "base/text.h"

typedef struct Control {
    unsigned key; // on the keypad, 0 to 15
    Text label;   // if it is empty, the key has no button
} Control;

// Reads KEY=LABEL. The key is a letter or a digit of the keyboard, as in OCTO_KEY_W; up, down,
// left, right or space; or the keypad's own number, as in 0x5.
bool control_parse(const char *pair, Control *control, Problem *problem);

#endif

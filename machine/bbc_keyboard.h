// The names of the BBC Micro's keys.
#ifndef ADDER_MACHINE_BBC_KEYBOARD_H
#define ADDER_MACHINE_BBC_KEYBOARD_H

#include "machine/keyboard.h"

extern const Keyboard BBC_KEYBOARD;

#endif

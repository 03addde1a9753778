// CHIP-8, SUPER-CHIP and XO-CHIP as a Machine.
#ifndef ADDER_MACHINE_CHIP8_MACHINE_H
#define ADDER_MACHINE_CHIP8_MACHINE_H

#include "backends/chip8/simulator.h"
#include "machine/machine.h"

// The keys that Octo gives to the arrows and the space bar.
enum { KEY_UP = 5, KEY_SPACE = 6, KEY_LEFT = 7, KEY_DOWN = 8, KEY_RIGHT = 9 };

extern const Keyboard CHIP8_KEYBOARD;

// Takes over the core.
Machine *chip8_machine_new(Chip8 *core);

// For CHIP8_CPU: see Cpu.call and Cpu.finish_call.
OutsideCall chip8_machine_call(Machine *machine, uint16_t address);
void chip8_machine_finish_call(Machine *machine, OutsideCall outside);

#endif

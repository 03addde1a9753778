// The CHIP-8, SUPER-CHIP and XO-CHIP instruction set: one table for encoding, listing and the
// simulator.
#ifndef ADDER_BACKENDS_CHIP8_OPCODES_H
#define ADDER_BACKENDS_CHIP8_OPCODES_H

#include "base/buffer.h"

enum { CHIP8_PROGRAM_START = 0x200 };
enum { CHIP8_SHORT_ADDRESS_END = 0x1000 }; // jumps, calls and `i := a` reach only below this

// Each has all the instructions of the one before.
typedef enum Chip8Platform {
    PLATFORM_CHIP8,
    PLATFORM_SCHIP,
    PLATFORM_XOCHIP,
    PLATFORM_COUNT
} Chip8Platform;

typedef enum Chip8Operation {
    C8_CLEAR,
    C8_RETURN,
    C8_SCROLL_DOWN,
    C8_SCROLL_UP,
    C8_SCROLL_RIGHT,
    C8_SCROLL_LEFT,
    C8_EXIT,
    C8_LORES,
    C8_HIRES,
    C8_NATIVE,
    C8_JUMP,
    C8_CALL,
    C8_SKIP_EQUAL_BYTE,
    C8_SKIP_UNEQUAL_BYTE,
    C8_SKIP_EQUAL,
    C8_SAVE_RANGE,
    C8_LOAD_RANGE,
    C8_SET_BYTE,
    C8_ADD_BYTE,
    C8_COPY,
    C8_OR,
    C8_AND,
    C8_XOR,
    C8_ADD,
    C8_SUBTRACT,
    C8_SHIFT_RIGHT,
    C8_SUBTRACT_FROM,
    C8_SHIFT_LEFT,
    C8_SKIP_UNEQUAL,
    C8_SET_I,
    C8_JUMP0,
    C8_RANDOM,
    C8_SPRITE,
    C8_SKIP_KEY,
    C8_SKIP_NO_KEY,
    C8_SET_I_LONG,
    C8_PLANE,
    C8_AUDIO,
    C8_GET_DELAY,
    C8_WAIT_KEY,
    C8_SET_DELAY,
    C8_SET_BUZZER,
    C8_ADD_I,
    C8_HEX,
    C8_BIGHEX,
    C8_BCD,
    C8_SET_PITCH,
    C8_SAVE,
    C8_LOAD,
    C8_SAVE_FLAGS,
    C8_LOAD_FLAGS,
    C8_INVALID
} Chip8Operation;

typedef struct Chip8Opcode {
    uint16_t pattern;
    uint16_t mask; // the bits that operands leave alone
    Chip8Platform platform;
    // In Octo's words. %x and %y are registers, %n the low nybble, %p the nybble where %x goes,
    // %b the low byte, %a the low twelve bits and %l the following word.
    const char *syntax;
} Chip8Opcode;

const Chip8Opcode *chip8_opcode(Chip8Operation operation);
Chip8Operation chip8_decode(uint16_t word);

// The instruction in Octo's words, or its two bytes if it is none. `next` is the word after it.
// `name`, unless NULL, stands for its address.
void chip8_disassemble(uint16_t word, uint16_t next, const char *name, Buffer *out);

// 0 to 15 for v0 to vF, in either case; otherwise -1.
int chip8_find_register(Text name);

// The first platform that can run this instruction with these operands.
Chip8Platform chip8_platform_needed(uint16_t word);

// Takes "chip8", "schip" or "xochip", and gives PLATFORM_COUNT for any other name.
Chip8Platform chip8_find_platform(Text key);
const char *chip8_platform_title(Chip8Platform platform);

// The largest program that fits, in bytes.
size_t chip8_platform_capacity(Chip8Platform platform);

#endif

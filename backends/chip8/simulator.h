// A CHIP-8, SUPER-CHIP and XO-CHIP machine that behaves as Octo's does, and repeats exactly for a
// given seed. output/player/machine.js is the same machine for the web page.
#ifndef ADDER_BACKENDS_CHIP8_SIMULATOR_H
#define ADDER_BACKENDS_CHIP8_SIMULATOR_H

#include "backends/chip8/options.h"
#include "backends/chip8/screen.h"

enum { CHIP8_MEMORY_SIZE = 0x10000, CHIP8_STACK_SIZE = 256, CHIP8_PATTERN_SIZE = 16 };

// The calls that a COSMAC VIP has room for, and that Octo allows.
enum { CHIP8_SAFE_CALLS = 12 };

typedef enum Chip8State {
    CHIP8_RUNNING,
    CHIP8_WAITING, // for a key to be let go
    CHIP8_EXITED,
    CHIP8_CRASHED, // `pc` is at the instruction, and `crash` says what is wrong with it
} Chip8State;

// Callers may read all of it, and set the memory, registers and screen. It is about 140 KB.
typedef struct Chip8 {
    Chip8Options options;
    Chip8State state;
    Problem crash;

    uint8_t v[16];
    uint16_t i;
    uint16_t pc;
    uint8_t delay;
    uint8_t buzzer;
    uint8_t planes;
    uint8_t pitch;
    uint8_t pattern[CHIP8_PATTERN_SIZE];
    uint8_t flags[16];
    uint16_t stack[CHIP8_STACK_SIZE]; // return addresses
    unsigned depth;
    // Published games leak calls, which Octo's pages allow. With this set, passing the platform's
    // limit is no crash, and a call that finds the whole stack full drops the oldest.
    bool forgives_overflow;
    bool has_overflowed;     // a call has gone past CHIP8_SAFE_CALLS
    uint16_t first_overflow; // its address
    Chip8Screen screen;

    uint16_t keys;        // bit N is key N; set through chip8_set_keys
    uint8_t key_register; // what a waiting machine will fill
    uint32_t random;
    uint32_t frame; // how many have ended
    uint32_t ticks; // instructions so far in this frame
    uint64_t instructions;
    bool sounding;      // the buzzer was on at the end of the last frame
    uint8_t bytes_read; // by the last instruction, from where i was before it
    uint8_t bytes_written;

    uint8_t memory[CHIP8_MEMORY_SIZE];
    uint8_t decoded[0x10000]; // by word: its Chip8Operation plus one, or 0 if not met yet
} Chip8;

// A machine about to run `rom` from 0x200. What does not fit is left out. Release with free().
Chip8 *chip8_new(const Chip8Options *options, Bytes rom, uint32_t seed);

// Runs one instruction. The frame ends, and the timers count down, after `tickrate` of them.
// A waiting machine idles to the end of the frame; one that has exited or crashed does nothing.
void chip8_step(Chip8 *machine);

// Steps until the frame ends or the machine stops.
void chip8_run_frame(Chip8 *machine);

static inline bool chip8_has_stopped(const Chip8 *machine) {
    return machine->state == CHIP8_EXITED || machine->state == CHIP8_CRASHED;
}

// Enters a routine as `:call` would. It has returned when `depth` is back to what it was before.
void chip8_call(Chip8 *machine, uint16_t address);

// Says which keys are down. Letting one go ends a wait.
void chip8_set_keys(Chip8 *machine, uint16_t keys);

uint16_t chip8_word_at(const Chip8 *machine, uint16_t address);

#endif

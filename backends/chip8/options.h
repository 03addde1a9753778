// How a CHIP-8 program wants to be run: Octo's options, under Octo's names.
#ifndef ADDER_BACKENDS_CHIP8_OPTIONS_H
#define ADDER_BACKENDS_CHIP8_OPTIONS_H

#include "backends/chip8/opcodes.h"
#include "base/json.h"
#include "base/problem.h"

typedef enum Chip8Font {
    FONT_OCTO,
    FONT_VIP,
    FONT_DREAM,
    FONT_ETI,
    FONT_SCHIP,
    FONT_FISH
} Chip8Font;

typedef struct Chip8Options {
    Chip8Platform platform; // an instruction that it lacks is a crash
    uint32_t tickrate;      // instructions in each sixtieth of a second

    bool shift_quirk;      // shifts ignore their second register
    bool load_store_quirk; // load and save leave i alone
    bool flag_order_quirk; // a result in vF beats the carry
    bool clip_quirk;       // sprites stop at the edges
    bool vblank_quirk;     // a sprite ends the frame
    bool jump_quirk;       // jump0 adds the register named by the address's top nybble
    bool logic_quirk;      // and, or and xor clear vF

    uint32_t palette[4]; // 0xRRGGBB, by pixel value
    uint32_t buzz_colour;
    uint32_t quiet_colour;
    uint32_t quarter_turns; // clockwise
    uint32_t font;          // a Chip8Font
    uint32_t touch_mode;
    uint32_t max_size;
    bool max_size_given; // by name, and not by default or by the platform
    uint32_t volume;     // in hundredths
} Chip8Options;

// Octo's own: every instruction and no quirk.
Chip8Options chip8_default_options(void);

// Sets the platform, and the quirks and size that go with it.
void chip8_use_platform(Chip8Options *options, Chip8Platform platform);

// One option, such as "tickrate" and "200".
bool chip8_set_option(Chip8Options *options, Text name, Text value, Problem *problem);

// Takes a JSON object of options, or one that has such an object under "options". It passes over
// names that are nothing like an option's, and sets all that it can even when it fails.
bool chip8_read_options(Chip8Options *options, Text json, Problem *problem);

// A new object, which the caller releases. Octo refuses a ROM that is larger than maxSize, so that
// is raised if need be.
json_t *chip8_options_as_json(const Chip8Options *options, size_t rom_size);

#endif

// What a terminal sends for its keyboard, turned into CHIP-8 keys and commands.
#ifndef ADDER_CLI_RUN_TERMINAL_KEYS_H
#define ADDER_CLI_RUN_TERMINAL_KEYS_H

#include "base/text.h"

// Asks for key releases by kitty's keyboard protocol, and whether they will come; then undoes it.
#define TERMINAL_KEYS_BEGIN "\033[>11u\033[?u"
#define TERMINAL_KEYS_END "\033[<u"

typedef enum PlayCommand {
    PLAY_ON,
    PLAY_QUIT,
    PLAY_PAUSE, // or continue
    PLAY_ONE_FRAME,
    PLAY_ONE_INSTRUCTION,
} PlayCommand;

// All zeros is a keyboard with nothing pressed.
typedef struct TerminalKeys {
    char sequence[32]; // an escape sequence that has not ended yet
    size_t length;
    bool reports_releases;
    uint16_t down;           // pressed and not yet released, if releases are reported
    uint8_t frames_left[16]; // for which a key counts as down in any case
} TerminalKeys;

PlayCommand terminal_keys_feed(TerminalKeys *keys, uint8_t byte);

// True if the last byte was an escape: the Esc key, unless more follows at once.
bool terminal_keys_at_escape(const TerminalKeys *keys);

// The keys to hold for the next frame. Call once for each frame.
uint16_t terminal_keys_take(TerminalKeys *keys);

#endif

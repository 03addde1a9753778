#include "cli/run/terminal_keys.h"

#include <stdlib.h>

#include "machine/chip8_machine.h"

// Most terminals say only that a key was typed, so it is held for about as long as a finger would.
enum { TYPED_FRAMES = 6, ESCAPE = 0x1B };
enum { KITTY_REPORTS_EVENTS = 2, KITTY_CONTROL = 4, KITTY_RELEASE = 3 };

// The keyboard key for each of 0 to F.
static const char LAYOUT[16] = {'x', '1', '2', '3', 'q', 'w', 'e', 'a',
                                's', 'd', 'z', 'c', '4', 'r', 'f', 'v'};

static void change_key(TerminalKeys *keys, unsigned key, bool released) {
    if (released) {
        keys->down &= (uint16_t) ~(1U << key);
    } else if (keys->reports_releases) {
        keys->frames_left[key] |= !(keys->down >> key & 1); // so that the briefest tap is seen
        keys->down |= (uint16_t)(1U << key);
    } else {
        keys->frames_left[key] = TYPED_FRAMES;
    }
}

static PlayCommand take_character(TerminalKeys *keys, unsigned long code, bool released) {
    int character = code < 0x80 ? ascii_lower((int)code) : 0;
    const char *place = memchr(LAYOUT, character, sizeof LAYOUT);
    if (place || character == ' ') {
        change_key(keys, place ? (unsigned)(place - LAYOUT) : KEY_SPACE, released);
    }
    switch (released ? 0 : character) {
    case ESCAPE:
        return PLAY_QUIT;
    case 'p':
        return PLAY_PAUSE;
    case '.':
        return PLAY_ONE_FRAME;
    case 'n':
        return PLAY_ONE_INSTRUCTION;
    default:
        return PLAY_ON;
    }
}

// `parameters` is CODE;MODIFIERS:EVENT, where any part may be missing, or ?FLAGS.
static PlayCommand take_sequence(TerminalKeys *keys, const char *parameters, uint8_t final) {
    if (parameters[0] == '?') {
        keys->reports_releases =
            final == 'u' && (strtoul(parameters + 1, NULL, 10) & KITTY_REPORTS_EVENTS);
        return PLAY_ON;
    }
    const char *semicolon = strchr(parameters, ';');
    const char *colon = semicolon ? strchr(semicolon, ':') : NULL;
    bool released = colon && strtoul(colon + 1, NULL, 10) == KITTY_RELEASE;
    if (final >= 'A' && final <= 'D') {
        static const uint8_t ARROWS[] = {KEY_UP, KEY_DOWN, KEY_RIGHT, KEY_LEFT};
        change_key(keys, ARROWS[final - 'A'], released);
    }
    if (final != 'u') {
        return PLAY_ON;
    }
    // The protocol takes Ctrl+C away from the terminal driver.
    unsigned long code = strtoul(parameters, NULL, 10);
    bool control = semicolon && ((strtoul(semicolon + 1, NULL, 10) - 1) & KITTY_CONTROL);
    return take_character(keys, control && code == 'c' && !released ? ESCAPE : code, released);
}

PlayCommand terminal_keys_feed(TerminalKeys *keys, uint8_t byte) {
    if (keys->length == 0 && byte != ESCAPE) {
        return take_character(keys, byte, false);
    }
    if (keys->length == 1 && byte != '[' && byte != 'O') {
        keys->length = 0;
        return take_character(keys, byte, false);
    }
    if (keys->length >= 2 && byte >= '@') {
        keys->sequence[keys->length] = '\0';
        keys->length = 0;
        return take_sequence(keys, keys->sequence + 2, byte);
    }
    if (keys->length + 1 < sizeof keys->sequence) {
        keys->sequence[keys->length++] = (char)byte;
    }
    return PLAY_ON;
}

bool terminal_keys_at_escape(const TerminalKeys *keys) {
    return keys->length == 1;
}

uint16_t terminal_keys_take(TerminalKeys *keys) {
    uint16_t held = keys->down;
    for (unsigned key = 0; key < 16; key++) {
        if (keys->frames_left[key] > 0) {
            keys->frames_left[key]--;
            held |= (uint16_t)(1U << key);
        }
    }
    return held;
}

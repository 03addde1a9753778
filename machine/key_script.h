// Key presses by frame, as text: "60:5 +10:left+6/30". docs/running.md gives the form.
#ifndef ADDER_MACHINE_KEY_SCRIPT_H
#define ADDER_MACHINE_KEY_SCRIPT_H

#include "base/buffer.h"
#include "base/problem.h"

enum { MOST_FRAMES = 100000000 };

// The keys that Octo gives to the arrows and the space bar.
enum { KEY_UP = 5, KEY_SPACE = 6, KEY_LEFT = 7, KEY_DOWN = 8, KEY_RIGHT = 9 };

typedef struct KeyChange {
    uint32_t frame;
    uint16_t keys;
    bool pressed;
} KeyChange;

// All zeros is an empty script.
typedef struct KeyScript {
    ARRAY(KeyChange) changes; // in order of frame
    uint32_t end;             // the frame after the entry that was read last
    size_t played;
    uint32_t holders[16]; // how many entries are holding each key
} KeyScript;

// Adds the entries in `text`. On failure, `line` is where the bad one is, from 1.
bool key_script_add(KeyScript *script, Text text, size_t *line, Problem *problem);

// The keys that are down in `frame`, which must not be before the last frame asked about.
uint16_t key_script_play(KeyScript *script, uint32_t frame);
void key_script_free(KeyScript *script);

// Writes the script of a game as it is played. All zeros is an empty recording.
typedef struct KeyRecording {
    Buffer text;
    uint16_t keys;
    uint32_t since;
} KeyRecording;

// Notes the keys that are down from `frame` on. Finish with none.
void key_recording_note(KeyRecording *recording, uint32_t frame, uint16_t keys);

#endif

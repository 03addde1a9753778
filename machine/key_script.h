// Key presses by frame, as text: "60:5 +10:left+6/30". docs/running.md gives the form.
#ifndef ADDER_MACHINE_KEY_SCRIPT_H
#define ADDER_MACHINE_KEY_SCRIPT_H

#include "base/buffer.h"
#include "base/problem.h"
#include "machine/keyboard.h"

enum { MOST_FRAMES = 100000000 };

typedef struct KeyChange {
    uint32_t frame;
    uint8_t key;
    int32_t change; // 1 as an entry starts to hold the key, and -1 as it ends
} KeyChange;

// All zeros is an empty script.
typedef struct KeyScript {
    ARRAY(KeyChange) changes; // in order of frame
    uint32_t end;             // the frame after the entry that was read last
    size_t played;
    int32_t holders[MOST_KEYS]; // how many entries are holding each key
    KeySet keys;                // those with any
} KeyScript;

// Adds the entries in `text`. On failure, `line` is where the bad one is, from 1.
bool key_script_add(KeyScript *script, const Keyboard *keyboard, Text text, size_t *line,
                    Problem *problem);

// The keys that are down in `frame`. It is quickest when frames are asked about in order.
KeySet key_script_play(KeyScript *script, uint32_t frame);

// Drops all that the script has from `frame` on, and holds these keys from then on instead.
void key_script_replace_from(KeyScript *script, uint32_t frame, KeySet keys);
void key_script_free(KeyScript *script);

// Writes the script of a game as it is played. All zeros is an empty recording.
typedef struct KeyRecording {
    Buffer text;
    KeySet keys;
    uint32_t since;
} KeyRecording;

// Notes the keys that are down from `frame` on. Finish with none.
void key_recording_note(KeyRecording *recording, const Keyboard *keyboard, uint32_t frame,
                        KeySet keys);

#endif

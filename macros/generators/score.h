// Tunes written as text, such as "C4 E G:2 R:1/2 | Bb3 440Hz".
#ifndef ADDER_MACROS_GENERATORS_SCORE_H
#define ADDER_MACROS_GENERATORS_SCORE_H

#include "macros/generators/call.h"

typedef struct Note {
    bool is_rest;
    double semitone; // as in MIDI, so middle C is 60; a frequency may fall between two
    double length;
    Text word;
    TextFile source; // has no path if the notes were written in the call
} Note;

typedef ARRAY(Note) Score;

// From `notes...`: strings, the bytes of a file, or a number for a frequency. Applies transpose=.
// The caller frees the score even if the call fails.
Score score_read(BoundCall *call);

// The message follows the note's name and place.
void score_fail(BoundCall *call, const Note *note, const char *format, ...) PRINTF_LIKE(3);

// In hertz, by equal temperament from A4 = 440.
double score_frequency(double semitone);

#endif

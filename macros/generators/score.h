// Tunes written as text, such as "C4 E G:2 R:1/2 | Bb3 440Hz @2 N4".
#ifndef ADDER_MACROS_GENERATORS_SCORE_H
#define ADDER_MACROS_GENERATORS_SCORE_H

#include "macros/generators/call.h"

enum { NO_ENVELOPE = -1, ENVELOPES = 16 };

typedef struct Note {
    bool is_rest;
    bool is_noise;
    unsigned noise;  // for the SN76489's noise register
    int envelope;    // from the last word such as @2; NO_ENVELOPE before the first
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

// Fails if the note is noise, or has an envelope.
void score_refuse_sn76489_words(BoundCall *call, const Note *note);

// In hertz, by equal temperament from A4 = 440.
double score_frequency(double semitone);

#endif

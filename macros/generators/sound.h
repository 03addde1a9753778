// Facts about the two machines' sound, and how a generator's result sounds, for previews.
#ifndef ADDER_MACROS_GENERATORS_SOUND_H
#define ADDER_MACROS_GENERATORS_SOUND_H

#include <math.h>
#include <stddef.h>

enum {
    SN76489_BBC_CLOCK = 4000000,
    SN76489_LONGEST_PERIOD = 1023,
    SN76489_SILENT = 15,         // of attenuation, in steps of 2 dB
    SN76489_WHITE_NOISE = 4,     // in the noise register, whose low two bits give the rate
    SN76489_NOISE_FROM_TONE = 3, // the rate that follows the third tone
    SN76489_BBC_NOISE_BITS = 15, // so periodic noise repeats every 15 shifts

    XO_SAMPLE_RATE = 4000,
    XO_PLAIN_PITCH = 64,
    XO_STEPS_PER_OCTAVE = 48,
    XO_PATTERN_BYTES = 16,
};

// A period's frequency on the BBC Micro, or a frequency's period.
static inline double sn76489_reciprocal(double value) {
    return SN76489_BBC_CLOCK / 32.0 / value;
}

typedef enum Wave {
    WAVE_SQUARE,
    WAVE_PERIODIC_NOISE,
    WAVE_WHITE_NOISE,
    WAVE_BITS, // of the result's own bytes, from the top bit of the first
} Wave;

typedef struct SoundEvent {
    Wave wave;
    unsigned attenuation; // as the SN76489 counts it
    double rate;          // cycles of a square wave, or steps of the others, in a second
    double start;         // in seconds
    double end;
} SoundEvent;

typedef struct Sound {
    const SoundEvent *events;
    size_t count;
    double seconds;
} Sound;

// The wave and rate of a value of the noise register, given the period of the third tone.
static inline SoundEvent sn76489_noise(unsigned control, unsigned tone_period) {
    unsigned rate = control % SN76489_WHITE_NOISE;
    return (SoundEvent){
        .wave = control & SN76489_WHITE_NOISE ? WAVE_WHITE_NOISE : WAVE_PERIODIC_NOISE,
        .rate = sn76489_reciprocal(rate == SN76489_NOISE_FROM_TONE ? tone_period : 16U << rate)};
}

#endif

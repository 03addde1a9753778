// Notes as the numbers that each machine's sound hardware takes.
#include <math.h>

#include "macros/generators/families.h"
#include "macros/generators/score.h"

enum {
    BBC_LOWEST_NOTE = 47, // pitch 0 is the B below C3, and a semitone is four steps
    XO_SAMPLE_RATE = 4000,
    XO_PLAIN_PITCH = 64,
    XO_STEPS_PER_OCTAVE = 48,
    XO_PATTERN_BYTES = 16,
};

typedef enum Chip { CHIP_BBC, CHIP_XO, CHIP_MIDI } Chip;

typedef struct Tuning {
    Chip chip;
    double period; // of the XO-CHIP pattern's wave, in samples
    double rest;
} Tuning;

static double exact_pitch(const Tuning *tuning, double semitone) {
    switch (tuning->chip) {
    case CHIP_BBC:
        return 4 * (semitone - BBC_LOWEST_NOTE);
    case CHIP_XO:
        return XO_PLAIN_PITCH + XO_STEPS_PER_OCTAVE * log2(score_frequency(semitone) *
                                                           tuning->period / XO_SAMPLE_RATE);
    default:
        return semitone;
    }
}

static double pitch_of(BoundCall *call, const Tuning *tuning, const Note *note) {
    if (note->is_rest) {
        return tuning->rest;
    }
    double pitch = round(exact_pitch(tuning, note->semitone));
    if (pitch < 0 || pitch > UINT8_MAX) {
        score_fail(call, note, "is too %s: it needs a pitch of %.0f, and they run from 0 to 255",
                   pitch < 0 ? "low" : "high", pitch);
    } else if (pitch == tuning->rest) {
        score_fail(call, note, "has the pitch %.0f, which stands for a rest; rest= picks another",
                   pitch);
    }
    return pitch;
}

Value generate_tune(BoundCall *call) {
    Tuning tuning = {.chip = (Chip)call_choice(call, "chip", "bbc xo midi")};
    tuning.period = (double)call_size(call, "period", 2, 8 * (size_t)XO_PATTERN_BYTES);
    tuning.rest = call_number(call, "rest");
    double beat = call_number(call, "beat");
    bool ends = call_switch(call, "end");
    Score score = score_read(call);
    Data *pairs = data_new_grid(call->arena, 2, score.count + ends);
    // Each note ends at the nearest tick to its true time, so voices never drift apart.
    double beats = 0;
    double ticks = 0;
    for (size_t i = 0; i < score.count && !call->failed; i++) {
        const Note *note = &score.items[i];
        beats += note->length;
        double duration = round(beats * beat + 1e-6) - ticks;
        if (!(duration >= 1 && duration <= UINT8_MAX)) {
            score_fail(call, note, "would last %.0f ticks with beat=%g, and the range is 1 to 255",
                       duration, beat);
        }
        pairs->items[2 * i] = pitch_of(call, &tuning, note);
        pairs->items[2 * i + 1] = duration;
        ticks += duration;
    }
    ARRAY_FREE(score);
    return value_of_data(pairs);
}

// A square wave that is high for the first half of each period.
static void draw_wave(double hertz, double *bytes) {
    for (unsigned sample = 0; sample < 8 * XO_PATTERN_BYTES; sample++) {
        // The nudge keeps an edge that falls exactly on a sample from depending on rounding.
        double phase = fmod(sample * hertz / XO_SAMPLE_RATE + 1e-9, 1);
        bytes[sample / 8] += phase < 0.5 ? 0x80 >> sample % 8 : 0;
    }
}

Value generate_patterns(BoundCall *call) {
    Score score = score_read(call);
    Data *list = data_new_list(call->arena, score.count * XO_PATTERN_BYTES);
    list->tile_starts = ARENA_ARRAY(call->arena, size_t, score.count);
    for (; list->tile_count < score.count && !call->failed; list->tile_count++) {
        const Note *note = &score.items[list->tile_count];
        size_t start = list->tile_starts[list->tile_count] = list->tile_count * XO_PATTERN_BYTES;
        double hertz = score_frequency(note->semitone);
        if (note->is_rest) {
            continue;
        }
        if (2 * round(hertz) > XO_SAMPLE_RATE) {
            score_fail(call, note, "is too high: a pattern can hold %d Hz at most",
                       XO_SAMPLE_RATE / 2);
        }
        draw_wave(hertz, list->items + start);
    }
    ARRAY_FREE(score);
    return value_of_data(list);
}

// Notes as the numbers that each machine's sound hardware takes.
#include <math.h>

#include "base/buffer.h"
#include "base/numerals.h"
#include "macros/generators/families.h"
#include "macros/generators/score.h"
#include "macros/generators/sound.h"

enum {
    BBC_LOWEST_NOTE = 47, // pitch 0 is the B below C3, and a semitone is four steps
    SN76489_REST = 0x80,  // in the second byte of a note
};

typedef enum Chip { CHIP_BBC, CHIP_XO, CHIP_MIDI, CHIP_SN76489 } Chip;

typedef struct Tuning {
    Chip chip;
    double period; // of the XO-CHIP pattern's wave, in samples
    double rest;
    int envelope; // until the notes name another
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
    score_refuse_sn76489_words(call, note);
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

// The two bytes hold the period as the chip takes it: four bits, and then six.
static void write_sn76489_pitch(BoundCall *call, const Tuning *tuning, const Note *note,
                                double *row) {
    if (note->is_rest) {
        row[1] = SN76489_REST;
        return;
    }
    double period =
        note->is_noise ? note->noise : round(sn76489_reciprocal(score_frequency(note->semitone)));
    if (!note->is_noise && (period < 1 || period > SN76489_LONGEST_PERIOD)) {
        score_fail(
            call, note,
            "is too %s: it needs a period of %.0f, and they run from 1 to %d, which is about B2",
            period < 1 ? "high" : "low", period, SN76489_LONGEST_PERIOD);
        return;
    }
    row[0] =
        fmod(period, 16) + 16 * (note->envelope == NO_ENVELOPE ? tuning->envelope : note->envelope);
    row[1] = floor(period / 16);
}

static void check_one_kind(BoundCall *call, const Score *score) {
    const Note *first = NULL;
    for (size_t i = 0; i < score->count; i++) {
        const Note *note = &score->items[i];
        first = first || note->is_rest ? first : note;
        if (!note->is_rest && note->is_noise != first->is_noise) {
            score_fail(call, note, "cannot share a voice with %s: noise has a channel of its own",
                       call_quote(call, first->word));
            return;
        }
    }
}

// For previews: a plain wave between two ticks.
static SoundEvent event_of(const Tuning *tuning, const Note *note, double start, double end) {
    static const double ticks_in_a_second[] = {
        [CHIP_BBC] = 20, [CHIP_XO] = 60, [CHIP_MIDI] = 50, [CHIP_SN76489] = 50};
    SoundEvent event = note->is_noise ? sn76489_noise(note->noise, SN76489_LONGEST_PERIOD)
                                      : (SoundEvent){.rate = score_frequency(note->semitone)};
    event.start = start / ticks_in_a_second[tuning->chip];
    event.end = end / ticks_in_a_second[tuning->chip];
    return event;
}

static Data *tabulate(BoundCall *call, const Tuning *tuning, const Score *score) {
    const double gap_in_seconds = 0.005; // keeps repeated notes apart in a preview
    double beat = call_number(call, "beat");
    Data *grid = data_new_grid(call->arena, tuning->chip == CHIP_SN76489 ? 3 : 2,
                               score->count + call_switch(call, "end"));
    SoundEvent *events = ARENA_ARRAY(call->arena, SoundEvent, score->count);
    Sound sound = {.events = events};
    // Each note ends at the nearest tick to its true time, so voices never drift apart.
    double beats = 0;
    double ticks = 0;
    for (size_t i = 0; i < score->count && !call->failed; i++) {
        const Note *note = &score->items[i];
        double *row = grid->items + i * grid->width;
        beats += note->length;
        double duration = round(beats * beat + 1e-6) - ticks;
        if (!(duration >= 1 && duration <= UINT8_MAX)) {
            score_fail(call, note, "would last %.0f ticks with beat=%g, and the range is 1 to 255",
                       duration, beat);
        }
        if (tuning->chip == CHIP_SN76489) {
            write_sn76489_pitch(call, tuning, note, row);
        } else {
            row[0] = pitch_of(call, tuning, note);
        }
        row[grid->width - 1] = duration;
        events[sound.count] = event_of(tuning, note, ticks, ticks + duration);
        sound.seconds = events[sound.count].end;
        events[sound.count].end -= gap_in_seconds;
        sound.count += !note->is_rest;
        ticks += duration;
    }
    grid->sound = arena_copy(call->arena, &sound, sizeof sound);
    return grid;
}

Value generate_tune(BoundCall *call) {
    Tuning tuning = {.chip = (Chip)call_choice(call, "chip", "bbc xo midi sn76489")};
    tuning.period = (double)call_size(call, "period", 2, 8 * (size_t)XO_PATTERN_BYTES);
    tuning.rest = call_number(call, "rest");
    tuning.envelope = (int)call_size(call, "envelope", 0, ENVELOPES - 1);
    if (tuning.chip != CHIP_SN76489 && call_given(call, "envelope")) {
        call_fail(call, "envelope", "envelope= is for chip=\"sn76489\"");
    }
    Score score = score_read(call);
    Data *grid = tabulate(call, &tuning, &score);
    check_one_kind(call, &score);
    ARRAY_FREE(score);
    return value_of_data(grid);
}

// Appends an attenuation for each level, and then a byte that says how far to go back.
static void read_envelope(BoundCall *call, Text text, Buffer *table) {
    enum { GO_BACK = 0x80 };
    size_t first = table->length;
    size_t repeat = SIZE_MAX;
    for (Text word; text_next_word(&text, &word) && !call->failed;) {
        uint32_t level = 0;
        if (text_is(word, "|") && repeat == SIZE_MAX) {
            repeat = table->length;
        } else if (numeral_parse_digits(word, 10, &level) && level <= SN76489_SILENT) {
            buffer_byte(table, SN76489_SILENT - level);
        } else {
            call_fail(
                call, NULL,
                "%s is not a level; write 0 to 15, and at most one | before the part that repeats",
                call_quote(call, word));
        }
    }
    size_t back = repeat == SIZE_MAX ? 1 : table->length - repeat;
    if (table->length == first || back == 0 || back >= GO_BACK) {
        call_fail(call, NULL, "an envelope needs a level, and 1 to %d of them after a |",
                  GO_BACK - 1);
    }
    buffer_byte(table, GO_BACK | (unsigned)back);
}

// The table starts with where each envelope is. Those that are not given are the first again.
Value generate_envelopes(BoundCall *call) {
    if (call->positional_count == 0 || call->positional_count > ENVELOPES) {
        return call_fail(call, NULL, "@envelopes takes 1 to %d strings of levels", ENVELOPES);
    }
    Buffer table = {0};
    buffer_fill(&table, ENVELOPES, ENVELOPES);
    for (size_t i = 0; i < call->positional_count && !call->failed; i++) {
        Value levels = call->site->arguments[i].value;
        table.data[i] = (uint8_t)table.length;
        if (levels.kind == VALUE_STRING) {
            read_envelope(call, value_text(levels), &table);
        } else {
            call_fail(call, NULL, "an envelope is a string of levels, such as \"15 12 9\"");
        }
        call->site->blamed_argument = call->failed ? (int)i : NO_ARGUMENT;
    }
    if (table.length > UINT8_MAX + 1) {
        call_fail(call, NULL, "the envelopes take %zu bytes, and the limit is 256", table.length);
    }
    Data *list = data_of_bytes(call->arena, buffer_bytes(&table));
    buffer_free(&table);
    return value_of_data(list);
}

// XO-CHIP's sound patterns, of 128 one-bit samples each: from notes, and from recordings.
#include "base/wav.h"
#include "macros/generators/families.h"
#include "macros/generators/score.h"
#include "macros/generators/sound.h"

enum { PATTERN_SAMPLES = 8 * XO_PATTERN_BYTES };

// Silent patterns, each a tile, which a preview plays at `rate`.
static Data *new_patterns(BoundCall *call, size_t count, double rate) {
    Data *list = data_new_list(call->arena, count * XO_PATTERN_BYTES);
    list->tile_starts = ARENA_ARRAY(call->arena, size_t, count);
    for (; list->tile_count < count; list->tile_count++) {
        list->tile_starts[list->tile_count] = list->tile_count * XO_PATTERN_BYTES;
    }
    SoundEvent event = {
        .wave = WAVE_BITS, .rate = rate, .end = (double)count * PATTERN_SAMPLES / rate};
    Sound sound = {arena_copy(call->arena, &event, sizeof event), 1, event.end};
    list->sound = arena_copy(call->arena, &sound, sizeof sound);
    return list;
}

// A square wave that is high for the first half of each period.
static void draw_wave(double hertz, double *bytes) {
    for (unsigned sample = 0; sample < PATTERN_SAMPLES; sample++) {
        // The nudge keeps an edge that falls exactly on a sample from depending on rounding.
        double phase = fmod(sample * hertz / XO_SAMPLE_RATE + 1e-9, 1);
        bytes[sample / 8] += phase < 0.5 ? 0x80 >> sample % 8 : 0;
    }
}

Value generate_patterns(BoundCall *call) {
    Score score = score_read(call);
    Data *list = new_patterns(call, score.count, XO_SAMPLE_RATE);
    for (size_t i = 0; i < score.count && !call->failed; i++) {
        const Note *note = &score.items[i];
        double hertz = score_frequency(note->semitone);
        score_refuse_sn76489_words(call, note);
        if (note->is_rest) {
            continue;
        }
        if (2 * round(hertz) > XO_SAMPLE_RATE) {
            score_fail(call, note, "is too high: a pattern can hold %d Hz at most",
                       XO_SAMPLE_RATE / 2);
        }
        draw_wave(hertz, list->items + i * XO_PATTERN_BYTES);
    }
    ARRAY_FREE(score);
    return value_of_data(list);
}

// The mean of the recording between two times, which are counted in its frames.
static double mean_level(const Wav *wav, double start, double end) {
    double sum = 0;
    end = fmin(end, (double)wav->frame_count);
    for (size_t frame = (size_t)start; (double)frame < end; frame++) {
        sum += wav_level(wav, frame) * (fmin(end, (double)frame + 1) - fmax(start, (double)frame));
    }
    return end > start ? sum / (end - start) : 0;
}

// Resamples the recording, centres it on 0 and scales its peak to 1. False if it is flat.
static bool resample(const Wav *wav, double rate, double *levels, size_t count) {
    double step = wav->rate / rate;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        levels[i] = mean_level(wav, (double)i * step, (double)(i + 1) * step);
        sum += levels[i];
    }
    double peak = 0;
    for (size_t i = 0; i < count; i++) {
        levels[i] -= sum / (double)count;
        peak = fmax(peak, fabs(levels[i]));
    }
    bool has_sound = peak > 1e-6;
    for (size_t i = 0; i < count; i++) {
        levels[i] = has_sound ? levels[i] / peak : 0;
    }
    return has_sound;
}

// A bit changes only once the level passes the gate, so that hiss in the quiet parts stays silent.
static void choose_bits(const double *levels, size_t count, double gate, Data *list) {
    bool high = false;
    for (size_t i = 0; i < 8 * list->count; i++) {
        high = i < count && fabs(levels[i]) > gate ? levels[i] > 0 : high;
        list->items[i / 8] += high ? 0x80 >> i % 8 : 0;
    }
}

Value generate_wav(BoundCall *call) {
    enum { WORK_PER_FILE_BYTE = 20 };
    GeneratorFile file = call_file(call, "path");
    double pitch = (double)call_size(call, "pitch", 0, UINT8_MAX);
    double rate = XO_SAMPLE_RATE * exp2((pitch - XO_PLAIN_PITCH) / XO_STEPS_PER_OCTAVE);
    double gate = (double)call_size(call, "gate", 0, 99) / 100;
    Wav wav;
    Problem problem;
    if (!wav_read(file.contents, &wav, &problem)) {
        return call_fail(call, "path", "cannot read the sound '%s': %s", file.path, problem.text);
    }
    double samples = ceil((double)wav.frame_count * rate / wav.rate);
    if (samples > 8.0 * UINT16_MAX) {
        call_fail(call, "path",
                  "'%s' lasts %.0f seconds, and passes the limit of 64 KB, which is %.0f seconds "
                  "at this pitch",
                  file.path, samples / rate, 8.0 * UINT16_MAX / rate);
    }
    if (!call_spend(call, WORK_PER_FILE_BYTE *
                              ((double)file.contents.length + samples * (double)wav.channels))) {
        return UNKNOWN_VALUE;
    }
    size_t count = (size_t)samples;
    double *levels = memory_zeroed(count, sizeof *levels);
    if (!resample(&wav, rate, levels, count)) {
        call_warn(call, "'%s' is silent, or its channels cancel each other", file.path);
    }
    Data *list = new_patterns(call, (count + PATTERN_SAMPLES - 1) / PATTERN_SAMPLES, rate);
    choose_bits(levels, count, gate, list);
    free(levels);
    return value_of_data(list);
}

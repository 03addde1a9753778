#include "output/sound_preview.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/wav.h"
#include "macros/generators/sound.h"

enum { RATE = 44100, MOST_SECONDS = 600, LOUDEST_VOICE = 8000 };

static bool is_high(const Data *data, Wave wave, double position) {
    size_t step = (size_t)position;
    switch (wave) {
    case WAVE_SQUARE:
        return (size_t)(2 * position) % 2 == 0;
    case WAVE_PERIODIC_NOISE:
        return step % SN76489_BBC_NOISE_BITS == 0;
    case WAVE_WHITE_NOISE:
        return hash_mix(hash_mix(0, step), 0) >> 63;
    default:
        return step / 8 < data->count &&
               (uint32_t)number_wrap(data->items[step / 8]) << step % 8 & 0x80;
    }
}

static void add_event(const Data *data, const SoundEvent *event, int16_t *samples, size_t count) {
    // A square wave above half the rate cannot be heard, but its alias could.
    if (event->wave == WAVE_SQUARE && !(2 * event->rate <= RATE)) {
        return;
    }
    int level = (int)(LOUDEST_VOICE * pow(10, -(double)event->attenuation / 10));
    size_t end = (size_t)(event->end * RATE);
    for (size_t i = (size_t)(event->start * RATE); i < end && i < count; i++) {
        bool high = is_high(data, event->wave, (double)i * event->rate / RATE);
        samples[i] = (int16_t)(samples[i] + (high                                 ? level
                                             : event->wave == WAVE_PERIODIC_NOISE ? 0
                                                                                  : -level));
    }
}

bool preview_play(const Data *data, Buffer *out, Problem *problem) {
    const Sound *sound = data->sound;
    if (!sound) {
        return FAIL(problem, "a wav needs the result of @tune, @patterns, @vgm or @wav");
    }
    if (sound->seconds > MOST_SECONDS) {
        return FAIL(problem, "the preview would last %.0f seconds, and the limit is %d",
                    sound->seconds, MOST_SECONDS);
    }
    size_t count = (size_t)(sound->seconds * RATE);
    int16_t *samples = memory_zeroed(count + 1, sizeof *samples);
    for (size_t i = 0; i < sound->count; i++) {
        add_event(data, &sound->events[i], samples, count);
    }
    Buffer bytes = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_little_endian(&bytes, (uint16_t)samples[i], 2);
    }
    wav_write(buffer_bytes(&bytes), RATE, out);
    buffer_free(&bytes);
    free(samples);
    return true;
}

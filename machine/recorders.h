// A game's display as an animated GIF, and its sound as a WAV file. Each stops growing at
// LIMIT_RECORDING_BYTES. All zeros is one that has not begun; it must not move once it has.
#ifndef ADDER_MACHINE_RECORDERS_H
#define ADDER_MACHINE_RECORDERS_H

#include "machine/game.h"

enum { LIMIT_RECORDING_BYTES = 256 * 1024 * 1024 };

typedef struct Video {
    Machine *machine;
    unsigned scale;
    struct GifFileType *gif;
    Buffer file;
    bool is_full;
    bool has_failed;
    uint32_t frames;
    Screen shown;   // the last that was written
    Screen pending; // which cannot be written until it is known how long it lasts
    Buffer shown_pixels;
    Buffer pending_pixels;
    uint64_t pending_since; // in hundredths of a second
} Video;

// The machine must have a display. `scale` is as for a screenshot.
void video_begin(Video *video, Game *game, unsigned scale);

// Completes `file`.
bool video_finish(Video *video, Problem *problem);
void video_free(Video *video);

typedef struct Audio {
    Machine *machine;
    Buffer samples;
    bool is_full;
} Audio;

void audio_begin(Audio *audio, Game *game);
void audio_write(const Audio *audio, Buffer *out);

#endif

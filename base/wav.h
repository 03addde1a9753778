// WAV files of uncompressed sound.
#ifndef ADDER_BASE_WAV_H
#define ADDER_BASE_WAV_H

#include "base/buffer.h"
#include "base/problem.h"

// Borrows the file's bytes. A frame is one sample of each channel.
typedef struct Wav {
    uint32_t rate;
    size_t channels;
    size_t sample_bytes;
    size_t sample_stride; // more, where 24 bits are stored in 32
    bool is_float;
    size_t frame_count;
    const uint8_t *frames;
} Wav;

// The problem does not name the file.
bool wav_read(Bytes file, Wav *wav, Problem *problem);

// The mean of a frame's channels, from -1 to 1.
double wav_level(const Wav *wav, size_t frame);

// Appends a file of one channel. `samples` are signed, little-endian and 16 bits each.
void wav_write(Bytes samples, uint32_t rate, Buffer *out);

#endif

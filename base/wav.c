#include "base/wav.h"

#include <math.h>

#include "base/bytes.h"

enum {
    RIFF_HEADER = 12,
    CHUNK_HEADER = 8,
    FORMAT_BYTES = 16,
    PCM = 1,
    FLOATING_POINT = 3,
    EXTENSIBLE = 0xFFFE, // the real encoding starts the GUID at the end of the chunk
    GUID_OFFSET = 24,
};

static bool has_tag(const uint8_t *at, const char *tag) {
    return memcmp(at, tag, 4) == 0;
}

static bool read_format(Bytes chunk, Wav *wav, Problem *problem) {
    if (chunk.length < FORMAT_BYTES) {
        return FAIL(problem, "its format chunk is too short");
    }
    uint32_t encoding = little_endian(chunk.data, 2);
    if (encoding == EXTENSIBLE && chunk.length >= GUID_OFFSET + 2) {
        encoding = little_endian(chunk.data + GUID_OFFSET, 2);
    }
    if (encoding != PCM && encoding != FLOATING_POINT) {
        return FAIL(problem, "it is compressed (encoding %u); save it as 16-bit PCM",
                    (unsigned)encoding);
    }
    uint32_t bits = little_endian(chunk.data + 14, 2);
    *wav = (Wav){.channels = little_endian(chunk.data + 2, 2),
                 .rate = little_endian(chunk.data + 4, 4),
                 .sample_bytes = (bits + 7) / 8,
                 .is_float = encoding == FLOATING_POINT};
    size_t stride = wav->channels > 0 ? little_endian(chunk.data + 12, 2) / wav->channels : 0;
    wav->sample_stride = stride > wav->sample_bytes && stride <= 4 ? stride : wav->sample_bytes;
    bool has_size = wav->is_float ? bits == 32 || bits == 64 : bits > 0 && bits <= 32;
    return (has_size && wav->channels > 0 && wav->rate > 0) ||
           FAIL(problem, "its format is damaged: %zu channels of %u bits at %u Hz", wav->channels,
                (unsigned)bits, (unsigned)wav->rate);
}

bool wav_read(Bytes file, Wav *wav, Problem *problem) {
    *wav = (Wav){0};
    if (file.length < RIFF_HEADER || !has_tag(file.data, "RIFF") ||
        !has_tag(file.data + 8, "WAVE")) {
        return FAIL(problem, "it is not a WAV file; save it as 16-bit PCM");
    }
    for (size_t at = RIFF_HEADER; at + CHUNK_HEADER <= file.length;) {
        const uint8_t *header = file.data + at;
        size_t left = file.length - at - CHUNK_HEADER;
        Bytes chunk = {header + CHUNK_HEADER, little_endian(header + 4, 4)};
        // A program that writes to a pipe cannot know the length, and gives a huge one.
        chunk.length = has_tag(header, "data") && chunk.length >= 0x7FFF0000 ? left : chunk.length;
        if (chunk.length > left) {
            return FAIL(problem, "it is cut short by at least %zu bytes", chunk.length - left);
        }
        if (has_tag(header, "fmt ") && !read_format(chunk, wav, problem)) {
            return false;
        }
        if (has_tag(header, "data")) {
            size_t frame_bytes = wav->channels * wav->sample_stride;
            if (frame_bytes == 0) {
                return FAIL(problem, "it has no format chunk before its samples");
            }
            wav->frames = chunk.data;
            wav->frame_count = chunk.length / frame_bytes;
            return wav->frame_count > 0 || FAIL(problem, "it has no samples");
        }
        at += CHUNK_HEADER + chunk.length + chunk.length % 2;
    }
    return FAIL(problem, "it is cut short before its samples");
}

static double sample_at(const Wav *wav, const uint8_t *at) {
    uint64_t bits = 0;
    uint64_t range = 1;
    for (size_t i = wav->sample_bytes; i-- > 0; range <<= 8) {
        bits = bits << 8 | at[i];
    }
    if (!wav->is_float) {
        // Samples of one byte are unsigned, and longer ones are in two's complement.
        return 2 * (double)(wav->sample_bytes > 1 ? bits ^ range / 2 : bits) / (double)range - 1;
    }
    float single = 0;
    double level = 0;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&level, &bits, sizeof level);
    level = wav->sample_bytes == sizeof single ? single : level;
    return isnan(level) ? 0 : fmax(-1, fmin(1, level));
}

double wav_level(const Wav *wav, size_t frame) {
    double sum = 0;
    for (size_t channel = 0; channel < wav->channels; channel++) {
        sum += sample_at(wav, wav->frames + (frame * wav->channels + channel) * wav->sample_stride);
    }
    return sum / (double)wav->channels;
}

void wav_write(Bytes samples, uint32_t rate, Buffer *out) {
    enum { HEADER_AFTER_SIZE = 36, CHANNELS = 1, SAMPLE_BYTES = 2 };
    uint32_t length = (uint32_t)samples.length;
    buffer_string(out, "RIFF");
    buffer_little_endian(out, HEADER_AFTER_SIZE + length, 4);
    buffer_string(out, "WAVEfmt ");
    buffer_little_endian(out, FORMAT_BYTES, 4);
    buffer_little_endian(out, PCM, 2);
    buffer_little_endian(out, CHANNELS, 2);
    buffer_little_endian(out, rate, 4);
    buffer_little_endian(out, rate * SAMPLE_BYTES, 4);
    buffer_little_endian(out, SAMPLE_BYTES, 2);
    buffer_little_endian(out, 8 * SAMPLE_BYTES, 2);
    buffer_string(out, "data");
    buffer_little_endian(out, length, 4);
    buffer_append(out, samples.data, length);
}

// Music from VGM files, as the state of the SN76489 in each frame.
#ifndef ADDER_MACROS_GENERATORS_VGM_H
#define ADDER_MACROS_GENERATORS_VGM_H

#include "base/buffer.h"
#include "base/problem.h"

// In the chip's own order: each channel has a period (or for noise, a control) and an attenuation.
enum { VGM_REGISTERS = 8, VGM_THIRD_TONE = 4, VGM_NOISE = 6, VGM_MOST_FRAMES = 65535 };

static inline bool vgm_is_tone(size_t index) {
    return index % 2 == 0 && index != VGM_NOISE;
}

typedef struct VgmFrame {
    uint16_t registers[VGM_REGISTERS]; // after the frame's last write
    bool restarts_noise;               // any write to the noise control does that
} VgmFrame;

typedef struct VgmTune {
    ARRAY(VgmFrame) frames;
    size_t loop;          // the frame to go back to
    double clock;         // in hertz
    unsigned noise_bits;  // in the chip's shift register
    bool zero_is_longest; // a period of 0 counts as 1024, not as 1
} VgmTune;

// `file` is not compressed. The problem does not name it. The caller frees the frames either way.
bool vgm_read(Bytes file, unsigned frames_in_a_second, VgmTune *tune, Problem *problem);

// Appends the form that adder/vgm.6502 plays, and gives the work done in the units of
// LIMIT_GENERATOR_WORK. It is of use only if it comes to less than 64 KB.
double vgm_pack(const VgmTune *tune, Buffer *out);

#endif

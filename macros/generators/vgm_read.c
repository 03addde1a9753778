// The VGM format: a header, then commands that write to sound chips or wait, at 44100 to the
// second.
#include "base/bytes.h"
#include "macros/generators/sound.h"
#include "macros/generators/vgm.h"

enum {
    TICKS_IN_A_SECOND = 44100,

    // In the header. An offset counts from its own place.
    END_OFFSET = 0x04,
    VERSION = 0x08,
    CLOCK = 0x0C,
    LOOP_OFFSET = 0x1C,
    NOISE_BITS = 0x2A,
    CHIP_FLAGS = 0x2B,
    DATA_OFFSET = 0x34,
    SHORTEST_HEADER = 0x40,

    CLOCK_MASK = 0x3FFFFFFF, // the bits above say that there are two chips
    ZERO_IS_LONGEST = 1,
    NO_CLOCK_DIVIDER = 8,

    GAME_GEAR_STEREO = 0x4F,
    WRITE = 0x50,
    WAIT = 0x61,
    WAIT_SIXTIETH = 0x62,
    WAIT_FIFTIETH = 0x63,
    END = 0x66,
    SHORT_WAITS = 0x70,
};

typedef struct VgmReader {
    VgmTune *tune;
    unsigned frames_in_a_second;
    uint64_t ticks;
    VgmFrame chip;
    unsigned latched; // the register that a data byte goes to
    bool has_written; // in the frame that has not been added yet
    bool has_any_write;
} VgmReader;

static void write_to_chip(VgmReader *reader, unsigned byte) {
    bool latches = byte & 0x80;
    reader->latched = latches ? byte >> 4 & 7 : reader->latched;
    uint16_t *value = &reader->chip.registers[reader->latched];
    if (!vgm_is_tone(reader->latched)) {
        *value = (uint16_t)(byte & (reader->latched == VGM_NOISE ? 7 : 15));
    } else {
        *value = (uint16_t)(latches ? (*value & 0x3F0) | (byte & 15)
                                    : (byte & 0x3F) << 4 | (*value & 15));
    }
    reader->chip.restarts_noise |= reader->latched == VGM_NOISE;
    reader->has_written = reader->has_any_write = true;
}

static bool add_frame(VgmReader *reader, Problem *problem) {
    if (reader->tune->frames.count == VGM_MOST_FRAMES) {
        return FAIL(problem, "it passes the limit of %d frames", VGM_MOST_FRAMES);
    }
    ARRAY_PUSH(reader->tune->frames, reader->chip);
    reader->chip.restarts_noise = reader->has_written = false;
    return true;
}

static bool wait_for(VgmReader *reader, unsigned ticks, Problem *problem) {
    reader->ticks += ticks;
    while (reader->tune->frames.count <
           reader->ticks * reader->frames_in_a_second / TICKS_IN_A_SECOND) {
        if (!add_frame(reader, problem)) {
            return false;
        }
    }
    return true;
}

static const char *chip_of_command(unsigned command) {
    static const struct {
        uint8_t first;
        uint8_t last;
        const char *name;
    } chips[] = {
        {0x30, 0x30, "a second SN76489"},
        {0x3F, 0x3F, "a second SN76489"},
        {0x51, 0x51, "the YM2413"},
        {0x52, 0x53, "the YM2612"},
        {0x54, 0x54, "the YM2151"},
        {0x55, 0x55, "the YM2203"},
        {0x56, 0x57, "the YM2608"},
        {0x58, 0x59, "the YM2610"},
        {0x5A, 0x5A, "the YM3812"},
        {0x5B, 0x5B, "the YM3526"},
        {0x5E, 0x5F, "the YMF262"},
        {0x67, 0x68, "one that plays samples"},
        {0x80, 0x8F, "the YM2612"},
        {0x90, 0x95, "one that plays samples"},
        {0xA0, 0xA0, "the AY-3-8910 or YM2149"},
        {0xB3, 0xB3, "the Game Boy's"},
        {0xB4, 0xB4, "the NES's"},
        {0xB9, 0xB9, "the HuC6280"},
        {0xBB, 0xBB, "the POKEY"},
        {0xBD, 0xBD, "the SAA1099"},
        {0x51, 0x5F, "one of Yamaha's"},
        {0xA1, 0xE1, "one that adder does not know"},
    };
    for (size_t i = 0; i < COUNT_OF(chips); i++) {
        if (command >= chips[i].first && command <= chips[i].last) {
            return chips[i].name;
        }
    }
    return NULL;
}

static bool obey(VgmReader *reader, const uint8_t *command, size_t at, Problem *problem) {
    if (*command == WRITE) {
        write_to_chip(reader, command[1]);
    }
    if (*command == WRITE || *command == GAME_GEAR_STEREO) {
        return true;
    }
    if (*command == WAIT) {
        return wait_for(reader, little_endian(command + 1, 2), problem);
    }
    if (*command == WAIT_SIXTIETH || *command == WAIT_FIFTIETH) {
        return wait_for(reader, TICKS_IN_A_SECOND / (*command == WAIT_SIXTIETH ? 60 : 50), problem);
    }
    if ((*command & 0xF0) == SHORT_WAITS) {
        return wait_for(reader, (*command & 15U) + 1, problem);
    }
    const char *chip = chip_of_command(*command);
    return chip ? FAIL(problem, "it has music for another chip, %s; the BBC Micro has one SN76489",
                       chip)
                : FAIL(problem, "it is damaged: byte %zu, &%02X, is not a command", at, *command);
}

static bool read_commands(VgmReader *reader, Bytes file, uint64_t at, uint64_t loop,
                          Problem *problem) {
    for (size_t size = 0; at < file.length; at += size) {
        const uint8_t *command = file.data + at;
        size = *command == WAIT ? 3 : *command == WRITE || *command == GAME_GEAR_STEREO ? 2 : 1;
        reader->tune->loop = at <= loop ? reader->tune->frames.count : reader->tune->loop;
        if (*command == END) {
            return true;
        }
        if (at + size <= file.length && !obey(reader, command, (size_t)at, problem)) {
            return false;
        }
    }
    return FAIL(problem, "it is cut short: its commands have no end mark");
}

// The place that an offset in the header points at; 0 if the offset is 0.
static uint64_t follow(Bytes file, size_t field) {
    uint64_t offset = little_endian(file.data + field, 4);
    return offset > 0 ? field + offset : 0;
}

static void read_chip(Bytes file, VgmTune *tune) {
    enum { SEGA_NOISE_BITS = 16 };
    uint32_t version = little_endian(file.data + VERSION, 4);
    unsigned flags = version >= 0x151 ? file.data[CHIP_FLAGS] : 0;
    tune->clock =
        (little_endian(file.data + CLOCK, 4) & CLOCK_MASK) * (flags & NO_CLOCK_DIVIDER ? 8.0 : 1.0);
    tune->noise_bits =
        version >= 0x110 && file.data[NOISE_BITS] > 0 ? file.data[NOISE_BITS] : SEGA_NOISE_BITS;
    tune->zero_is_longest = (flags & ZERO_IS_LONGEST) || tune->noise_bits != SEGA_NOISE_BITS;
}

bool vgm_read(Bytes file, unsigned frames_in_a_second, VgmTune *tune, Problem *problem) {
    *tune = (VgmTune){0};
    if (!text_starts_with(text_of_bytes(file), "Vgm ")) {
        return FAIL(problem, "it is not a VGM file");
    }
    if (file.length < SHORTEST_HEADER) {
        return FAIL(problem, "it is cut short in its header");
    }
    if (follow(file, END_OFFSET) > file.length) {
        return FAIL(problem, "it is cut short: it has %zu bytes, and should have %llu", file.length,
                    (unsigned long long)follow(file, END_OFFSET));
    }
    read_chip(file, tune);
    bool has_offset =
        little_endian(file.data + VERSION, 4) >= 0x150 && follow(file, DATA_OFFSET) > 0;
    VgmReader reader = {.tune = tune, .frames_in_a_second = frames_in_a_second};
    for (size_t i = 1; i < VGM_REGISTERS; i += 2) {
        reader.chip.registers[i] = SN76489_SILENT;
    }
    if (!read_commands(&reader, file, has_offset ? follow(file, DATA_OFFSET) : SHORTEST_HEADER,
                       follow(file, LOOP_OFFSET), problem)) {
        return false;
    }
    if (tune->clock == 0 || !reader.has_any_write) {
        return FAIL(problem, "it is for another chip, or empty: it has no music for the SN76489");
    }
    // Writes that no wait follows get a frame, unless that would lengthen each time round a loop.
    bool ends_in_frame =
        reader.ticks * frames_in_a_second % TICKS_IN_A_SECOND >= TICKS_IN_A_SECOND / 2;
    bool ends_in_writes = reader.has_written && follow(file, LOOP_OFFSET) == 0;
    if ((ends_in_frame || ends_in_writes || tune->frames.count == 0) &&
        !add_frame(&reader, problem)) {
        return false;
    }
    tune->loop = tune->loop < tune->frames.count ? tune->loop : 0;
    return true;
}

// The library's players, run on the simulator, send the sound chip what their music says.
#include <math.h>

#include "backends/mos6502/simulator.h"
#include "base/buffer.h"
#include "tests/support/library_programs.h"
#include "tests/support/unit.h"

enum { START = 0x400, TICK = START + 3, OTHER = START + 6, FINISH = 0xFFF0, MOST_STEPS = 5000 };
enum {
    REGISTERS = 8,
    NOISE = 6,
    SILENT = 15,
    PORT_B = 0xFE40,
    DIRECTION = 0xFE43,
    PORT_A = 0xFE4F
};

typedef struct Chip {
    unsigned registers[REGISTERS];
    bool noise_written;
} Chip;

typedef struct Computer {
    uint8_t memory[MOS6502_MEMORY_SIZE];
    Mos6502 cpu;
    Chip chip;
    unsigned latched;
    uint64_t enabled_at;
} Computer;

// The chip takes port A when the latch on port B has enabled it for 8 microseconds.
static void watch_port_b(Computer *computer) {
    if (computer->memory[PORT_B] == 0) {
        computer->enabled_at = computer->cpu.cycles;
        return;
    }
    assert_true(computer->cpu.cycles - computer->enabled_at >= 16 &&
                computer->memory[DIRECTION] == 0xFF);
    assert_true(computer->cpu.flags & FLAG_INTERRUPT);
    unsigned byte = computer->memory[PORT_A];
    computer->latched = byte & 0x80 ? byte >> 4 & 7 : computer->latched;
    unsigned *value = &computer->chip.registers[computer->latched];
    assert_true(byte & 0x80 || (computer->latched % 2 == 0 && computer->latched != NOISE));
    *value = byte & 0x80 ? (*value & ~15U) | (byte & 15) : (*value & 15) | byte << 4;
    computer->chip.noise_written |= computer->latched == NOISE;
}

static void run(Computer *computer, uint16_t address) {
    computer->chip.noise_written = false;
    mos6502_call(&computer->cpu, address, FINISH);
    for (size_t steps = 0; computer->cpu.pc != FINISH; steps++) {
        assert_true(steps < MOST_STEPS && mos6502_step(&computer->cpu));
        if (computer->cpu.stored_at == PORT_B) {
            watch_port_b(computer);
        }
    }
}

// The source defines `start`, which is run here, `tick` and `other`.
static Computer *switch_on(const char *source, Bytes input) {
    Computer *computer = memory_zeroed(1, sizeof *computer);
    Buffer program = {0};
    buffer_format(&program, "ORG %d\nJMP start : JMP tick : JMP other\n%s\n", START, source);
    build_library_program(SYNTAX_BEEB, buffer_terminated(&program), input, computer->memory);
    buffer_free(&program);
    mos6502_init(&computer->cpu, CPU_6502, mos6502_plain_bus(computer->memory));
    run(computer, START);
    return computer;
}

// ---- VGM

enum { FRAMES = 3000, HEADER = 0x40 };

// Each register holds, changes or repeats an earlier stretch of its own or of a neighbour's.
static Chip *random_frames(uint32_t seed) {
    Chip *frames = memory_zeroed(FRAMES, sizeof *frames);
    for (size_t index = 0; index < REGISTERS; index++) {
        uint32_t values = index == NOISE ? 8 : index % 2 ? 16 : 1023;
        for (uint32_t at = 0; at < FRAMES;) {
            uint32_t kind = at == 0 ? 0 : random_below(&seed, 5);
            uint32_t distance =
                kind == 2 ? 1 + random_below(&seed, at) : 1 + random_below(&seed, 9);
            size_t source = kind == 4 && index >= 2 && index != NOISE ? index - 2 : index;
            for (uint32_t count = 1 + random_below(&seed, 2U << random_below(&seed, 9));
                 count > 0 && at < FRAMES; count--, at++) {
                bool is_new = kind == 0 || distance > at;
                frames[at].registers[index] =
                    is_new ? random_below(&seed, values) + (values > 16)
                           : frames[at - (kind == 1 ? 1 : distance)].registers[source];
            }
        }
    }
    for (size_t at = 0; at < FRAMES; at++) {
        frames[at].noise_written = at == 0 || at % 97 == 0 ||
                                   frames[at].registers[NOISE] != frames[at - 1].registers[NOISE];
    }
    return frames;
}

static void put_word(Buffer *file, size_t at, uint32_t value) {
    for (size_t i = 0; i < 4; i++) {
        file->data[at + i] = (uint8_t)(value >> 8 * i);
    }
}

static Buffer vgm_of(const Chip *frames, size_t loop, uint32_t clock) {
    Buffer file = {0};
    buffer_string(&file, "Vgm ");
    buffer_fill(&file, 0, HEADER - 4);
    put_word(&file, 0x08, 0x110);
    put_word(&file, 0x0C, clock);
    put_word(&file, 0x28, 15U << 16);
    for (size_t at = 0; at < FRAMES; at++) {
        if (at == loop) {
            put_word(&file, 0x1C, (uint32_t)file.length - 0x1C);
        }
        for (unsigned index = 0; index < REGISTERS; index++) {
            unsigned value = frames[at].registers[index];
            if (index != NOISE || frames[at].noise_written) {
                buffer_little_endian(&file, 0x50 | (0x80 | index << 4 | (value & 15)) << 8, 2);
            }
            if (index != NOISE && index % 2 == 0) {
                buffer_little_endian(&file, 0x50 | value >> 4 << 8, 2);
            }
        }
        buffer_byte(&file, 0x63);
    }
    buffer_byte(&file, 0x66);
    put_word(&file, 0x04, (uint32_t)file.length - 4);
    return file;
}

static void assert_silent(const Computer *computer) {
    for (size_t index = 1; index < REGISTERS; index += 2) {
        assert_int_equal(computer->chip.registers[index], SILENT);
    }
}

static void check_vgm(uint32_t seed, size_t loop, uint32_t clock) {
    Chip *frames = random_frames(seed);
    Buffer file = vgm_of(frames, loop, clock);
    Computer *computer =
        switch_on("INCLUDE \"adder/vgm\"\ntick = vgm_tick\n.start VGM_PLAY tune : RTS\n"
                  ".other VGM_PLAY_ONCE tune : RTS\n.tune EQUB @vgm(\"input\", raise=1)",
                  buffer_bytes(&file));
    for (size_t played = 0, at = 0; played < 3 * FRAMES - 2 * loop;
         played++, at = at + 1 < FRAMES ? at + 1 : loop) {
        run(computer, TICK);
        for (size_t index = 0; index < REGISTERS; index++) {
            double wanted =
                frames[at].registers[index] * (index % 2 || index == NOISE ? 1 : 4e6 / clock);
            assert_int_equal(computer->chip.registers[index],
                             lround(wanted < 1023.5 ? wanted : wanted / 2));
        }
        assert_int_equal(computer->chip.noise_written, frames[at].noise_written || at == loop);
    }
    run(computer, OTHER);
    for (size_t at = 0; at < FRAMES; at++) {
        run(computer, TICK);
    }
    assert_memory_equal(&computer->chip.registers[NOISE], &frames[FRAMES - 1].registers[NOISE],
                        2 * sizeof(unsigned));
    run(computer, TICK);
    assert_silent(computer);
    free(computer);
    buffer_free(&file);
    free(frames);
}

TEST(each_frame_of_a_vgm_reaches_the_chip) {
    for (uint32_t seed = 1; seed <= 8; seed++) {
        check_vgm(seed * 2654435761U, (size_t)(seed % 4) * 512, seed % 3 ? 4000000 : 3579545);
    }
}

// ---- Tunes

// Runs a frame for each digit of `levels`, in which the channel must have that loudness.
static void assert_note(Computer *computer, size_t channel, unsigned period, const char *levels) {
    for (; *levels; levels++) {
        run(computer, TICK);
        assert_int_equal(SILENT - computer->chip.registers[2 * channel + 1],
                         ascii_hex_value(*levels));
        assert_true(*levels == '0' || computer->chip.registers[2 * channel] == period);
    }
}

static Computer *play_theme(const char *macro) {
    Buffer source = {0};
    buffer_format(&source,
                  ".music_envelopes EQUB @envelopes(\"15 12 9\", \"8 | 6 4\")\n"
                  "INCLUDE \"adder/music\"\ntick = music_tick\n.start %s theme : RTS\n"
                  ".other MUSIC_EFFECT 1, zap : RTS\n.theme EQUW 0, lead, bass, drums\n"
                  "ALIGN 256 : SKIP 252\n"
                  ".lead EQUB @tune(\"A4:5 R:2 @1 A5:6\", chip=\"sn76489\")\n"
                  ".bass EQUB @tune(\"125Hz:2\", chip=\"sn76489\", envelope=7)\n"
                  ".drums EQUB @tune(\"N4:2 @1 N6:3\", chip=\"sn76489\")\n"
                  ".zap EQUB @tune(\"1000Hz:2\", chip=\"sn76489\", envelope=1)",
                  macro);
    Computer *computer = switch_on(buffer_terminated(&source), BYTES(""));
    buffer_free(&source);
    return computer;
}

// A period is 125,000 divided by the frequency.
TEST(notes_follow_their_envelopes_and_each_voice_repeats) {
    Computer *computer = play_theme("MUSIC_PLAY");
    assert_note(computer, 1, 284, "FC99900");
    assert_note(computer, 1, 142, "864646");
    assert_note(computer, 1, 284, "F");
    assert_note(computer, 2, 1000, "FCFCFC");
    assert_note(computer, 3, 4, "FC");
    assert_note(computer, 3, 6, "864");
    assert_false(computer->chip.noise_written);
    assert_note(computer, 0, 0, "0");
    free(computer);
}

TEST(the_music_keeps_time_under_an_effect) {
    Computer *computer = play_theme("MUSIC_PLAY_ONCE");
    assert_note(computer, 1, 284, "F");
    run(computer, OTHER);
    assert_note(computer, 1, 125, "86");
    assert_note(computer, 1, 284, "9900");
    assert_note(computer, 1, 142, "8646460");
    assert_silent(computer);
    free(computer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_of_a_vgm_reaches_the_chip),
        cmocka_unit_test(notes_follow_their_envelopes_and_each_voice_repeats),
        cmocka_unit_test(the_music_keeps_time_under_an_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

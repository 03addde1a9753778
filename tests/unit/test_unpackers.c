// The routines of macros/lib, run on the simulators, give back what the generators packed.
#include "backends/chip8/simulator.h"
#include "backends/mos6502/simulator.h"
#include "macros/generators/zx02_diagonals.h"
#include "tests/support/library_programs.h"
#include "tests/support/unit.h"

enum { START = 0x400, TARGET = 0x80F3, FINISH = 0xFFF0, MOST_STEPS = 5000000, ROUNDS = 24 };

// Noise, runs, and copies from near and far, with lengths on both sides of 127 and 256.
static Buffer make_input(uint32_t seed, size_t size) {
    static const uint32_t longest[] = {3, 12, 140, 700};
    Buffer input = {0};
    uint32_t symbols = 2U << random_below(&seed, 8);
    while (input.length < size) {
        uint32_t kind = input.length == 0 ? 0 : random_below(&seed, 3);
        size_t distance = kind == 2 ? 1 + random_below(&seed, (uint32_t)input.length) : 1;
        for (uint32_t count = 1 + random_below(&seed, longest[random_below(&seed, 4)]); count > 0;
             count--) {
            buffer_byte(&input, kind == 0 ? random_below(&seed, symbols)
                                          : input.data[input.length - distance]);
        }
    }
    input.length = size;
    return input;
}

static void assert_unpacked(const uint8_t *memory, Bytes input) {
    assert_memory_equal(memory + TARGET, input.data, input.length);
    assert_int_equal(memory[TARGET + input.length], 0);
}

static void check_on_6502(const char *code, const char *library, const char *call, Bytes input) {
    Buffer source = {0};
    buffer_format(&source,
                  "target = %d\nORG %d\nJMP start\nINCLUDE \"adder/%s\"\n"
                  ".start %s\nRTS\n.packed EQUB %s\n",
                  TARGET, START, library, code, call);
    Mos6502 *machine = memory_zeroed(1, sizeof *machine);
    uint8_t *memory = memory_zeroed(MOS6502_MEMORY_SIZE, 1);
    mos6502_init(machine, CPU_6502, mos6502_plain_bus(memory));
    build_library_program(SYNTAX_BEEB, buffer_terminated(&source), input, memory);
    memset(memory, 0xA5, 0x100);
    mos6502_call(machine, START, FINISH);
    for (size_t steps = 0; machine->pc != FINISH; steps++) {
        assert_true(steps < MOST_STEPS && mos6502_step(machine));
    }
    assert_unpacked(memory, input);
    free(memory);
    free(machine);
    buffer_free(&source);
}

static void check_zx02(Bytes input) {
    check_on_6502("ZX02_UNPACK packed, target", "zx02.6502", "@zx02(@file(\"input\"))", input);
}

static Chip8 *boot_chip8(const char *source, Bytes input, bool quirks) {
    Chip8Options options = chip8_default_options();
    options.shift_quirk = options.load_store_quirk = options.logic_quirk = quirks;
    options.tickrate = 1000;
    Chip8 *machine = chip8_new(&options, BYTES(""), 1);
    build_library_program(SYNTAX_OCTO, source, input, machine->memory);
    return machine;
}

static void check_rle_on_chip8(Bytes input, bool quirks) {
    Chip8 *machine = boot_chip8(":include \"adder/rle.8o\"\n"
                                ": main rle-unpack-to packed 0x80F3 exit\n"
                                ":org 0x20F0 : packed @rle(@file(\"input\"))\n",
                                input, quirks);
    for (size_t steps = 0; steps < MOST_STEPS && !chip8_has_stopped(machine); steps++) {
        chip8_step(machine);
    }
    assert_int_equal(machine->state, CHIP8_EXITED);
    assert_unpacked(machine->memory, input);
    free(machine);
}

TEST(random_inputs_come_back) {
    for (uint32_t round = 1; round <= ROUNDS; round++) {
        Buffer input = make_input(round * 7919, (size_t)round * round * 5 - 4);
        Bytes bytes = buffer_bytes(&input);
        check_zx02(bytes);
        check_on_6502(
            "RLE_UNPACK packed, target", "rle.6502",
            round % 2 ? "@rle(@file(\"input\"))" : "@rle(@file(\"input\"), min=2, max=11)", bytes);
        check_rle_on_chip8(bytes, round % 2);
        buffer_free(&input);
    }
}

TEST(zx02_breaks_up_literals_that_hardly_repeat) {
    uint8_t input[1024];
    for (size_t i = 0; i < sizeof input; i++) {
        input[i] = (uint8_t)(i * (i / 256 * 2 + 1)); // no pair of bytes comes twice
    }
    for (size_t size = 255; size <= 258; size++) {
        check_zx02((Bytes){input, size});
    }
    check_zx02((Bytes){input, sizeof input});
}

TEST(zx02_reaches_far_back) {
    uint32_t seed = 5;
    Buffer input = {0};
    while (input.length < 20000) {
        buffer_byte(&input, input.length < 19000 ? random_below(&seed, 256)
                                                 : input.data[input.length - 18999]);
    }
    check_on_6502("ASSERT @len(@zx02(@file(\"input\"))) < 19300 : ZX02_UNPACK packed, target",
                  "zx02.6502", "@zx02(@file(\"input\"))", buffer_bytes(&input));
    buffer_free(&input);
}

static void check_zx02_loop(Zx02Loop loop, unsigned round, uint32_t *seed) {
    enum { ROOM = 192 };
    Zx02Byte byte = {(uint8_t)(round % 2), (uint8_t)(round / 2 % 2), (uint8_t)(round % 11),
                     .longest = round % 3 ? UINT8_MAX : 9};
    uint8_t earlier[ROOM + 1] = {0};
    uint8_t costs[2][ROOM];
    uint8_t runs[2][ROOM];
    for (size_t i = 0; i < COUNT_OF(byte.entries); i++) {
        byte.entries[i] = (uint8_t)random_below(seed, 200);
    }
    for (size_t i = 0; i < ROOM; i++) {
        earlier[i] = (uint8_t)random_below(seed, 3);
        costs[0][i] = costs[1][i] = (uint8_t)random_below(seed, 256);
        runs[0][i] = runs[1][i] = (uint8_t)random_below(seed, byte.longest + 1U);
    }
    size_t count = (size_t)loop.stride * (1 + random_below(seed, ROOM / (uint32_t)loop.stride));
    Zx02Best fast = loop.advance((Zx02Diagonals){count, costs[0], runs[0], earlier, 6}, &byte);
    Zx02Best plain =
        zx02_advance_plainly((Zx02Diagonals){count, costs[1], runs[1], earlier, 6}, &byte);
    assert_true(fast.cost == plain.cost && fast.run == plain.run);
    assert_memory_equal(costs[0], costs[1], ROOM);
    assert_memory_equal(runs[0], runs[1], ROOM);
}

TEST(zx02_advances_alike_with_and_without_vector_instructions) {
    Zx02Loops loops = zx02_usable_loops();
    if (loops.count == 1) {
        skip();
    }
    uint32_t seed = 3;
    for (size_t i = 0; i + 1 < loops.count; i++) {
        for (unsigned round = 0; round < 1000; round++) {
            check_zx02_loop(loops.items[i], round, &seed);
        }
    }
}

TEST(fields_of_every_width_come_back) {
    uint32_t seed = 9;
    for (unsigned round = 0; round < 16; round++) {
        unsigned bits = round / 2 + 1;
        uint8_t input[256];
        for (size_t i = 0; i < sizeof input; i++) {
            input[i] = (uint8_t)random_below(&seed, 1U << bits);
        }
        Arena arena = {0};
        check_on_6502(
            arena_format(&arena,
                         "FIELDS_START packed : LDY #0\n"
                         ".more LDX #%u : JSR fields_read%s : STA target,Y : INY : BNE more",
                         bits, round % 2 ? "_msb" : ""),
            "fields.6502",
            arena_format(&arena, "@pack(%u, @file(\"input\"), order=\"%s\")", bits,
                         round % 2 ? "msb" : "lsb"),
            (Bytes){input, sizeof input});
        arena_free(&arena);
    }
}

// `heard` has a character for each frame: a pitch, or '.' for silence. `later` runs in frame 3.
static void check_tune(const char *first, const char *later, const char *heard) {
    Buffer source = {0};
    buffer_format(&source,
                  ":include \"adder/tune.8o\"\n"
                  ": main %s loop if v8 == 3 begin %s end tune-tick v8 += 1 again\n"
                  ":org 0x30FD : theme 0x41 3 0 1 0x42 2 0 0 : zap 0x58 1 0x59 2 0 0\n",
                  first, later);
    Chip8 *machine = boot_chip8(buffer_terminated(&source), BYTES(""), false);
    Buffer actual = {0};
    for (size_t steps = 0; steps < MOST_STEPS && actual.length < strlen(heard); steps++) {
        chip8_step(machine);
        if (machine->v[8] > actual.length) {
            buffer_byte(&actual, machine->buzzer ? machine->pitch : '.');
        }
    }
    assert_string_equal(buffer_terminated(&actual), heard);
    assert_bytes_equal((Bytes){machine->pattern, 4}, BYTES("\xFF\0\xFF\0"));
    free(machine);
    buffer_free(&actual);
    buffer_free(&source);
}

TEST(the_tune_player_keeps_time) {
    check_tune(":unpack long theme tune-play", "", "AA..B.AA..B.AA");
    check_tune(":unpack long theme tune-play-once", "", "AA..B.........");
    check_tune(":unpack long theme tune-play", ":unpack long zap tune-effect", "AA.XYYAA..B.AA");
    check_tune(":unpack long theme tune-play", "tune-stop :unpack long zap tune-effect",
               "AA.XYY....");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_inputs_come_back),
        cmocka_unit_test(zx02_breaks_up_literals_that_hardly_repeat),
        cmocka_unit_test(zx02_reaches_far_back),
        cmocka_unit_test(zx02_advances_alike_with_and_without_vector_instructions),
        cmocka_unit_test(fields_of_every_width_come_back),
        cmocka_unit_test(the_tune_player_keeps_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "backends/chip8/simulator.h"
#include "tests/support/unit.h"

// A machine loaded with words written in hexadecimal, and with one quirk on if it is named.
static Chip8 *load(const char *words, const char *quirk) {
    Chip8Options options = chip8_default_options();
    Problem problem;
    assert_true(!quirk || chip8_set_option(&options, text_of(quirk), text_of("true"), &problem));
    Buffer rom = {0};
    for (char *end = NULL; *words; words = end) {
        unsigned word = (unsigned)strtoul(words, &end, 16);
        buffer_byte(&rom, word >> 8);
        buffer_byte(&rom, word);
    }
    buffer_append(&rom, "\x00\xFD", 2);
    Chip8 *machine = chip8_new(&options, buffer_bytes(&rom), 0);
    buffer_free(&rom);
    return machine;
}

static Chip8 *run(const char *words, const char *quirk) {
    Chip8 *machine = load(words, quirk);
    while (!chip8_has_stopped(machine) && machine->frame < 100) {
        chip8_run_frame(machine);
    }
    return machine;
}

#define EXPECT(words, quirk, condition)           \
    do {                                          \
        Chip8 *m = run(words, quirk);             \
        assert_int_equal(m->state, CHIP8_EXITED); \
        assert_true(condition);                   \
        free(m);                                  \
    } while (0)

#define PIXEL(x, y) m->screen.pixels[y][x]

TEST(arithmetic_sets_the_flag_last) {
    EXPECT("60FF 6F07 7002", NULL, m->v[0] == 1 && m->v[15] == 7);
    EXPECT("60FF 6102 8014", NULL, m->v[0] == 1 && m->v[15] == 1);
    EXPECT("60FD 6102 8014", NULL, m->v[0] == 255 && m->v[15] == 0);
    EXPECT("6005 6105 8015", NULL, m->v[0] == 0 && m->v[15] == 1);
    EXPECT("6004 6105 8015", NULL, m->v[0] == 255 && m->v[15] == 0);
    EXPECT("6004 6105 8017", NULL, m->v[0] == 1 && m->v[15] == 1);
    EXPECT("6FFF 6103 8F14", NULL, m->v[15] == 1);
    EXPECT("6FFF 6103 8F14", "vfOrderQuirks", m->v[15] == 2);
}

TEST(shifts_and_logic_follow_their_quirks) {
    EXPECT("6008 6103 8016", NULL, m->v[0] == 1 && m->v[15] == 1);
    EXPECT("6008 6103 8016", "shiftQuirks", m->v[0] == 4 && m->v[15] == 0);
    EXPECT("6008 6181 801E", NULL, m->v[0] == 2 && m->v[15] == 1);
    EXPECT("6008 6181 801E", "shiftQuirks", m->v[0] == 16 && m->v[15] == 0);
    EXPECT("600C 610A 6F05 8011", NULL, m->v[0] == 14 && m->v[15] == 5);
    EXPECT("600C 610A 6F05 8012", "logicQuirks", m->v[0] == 8 && m->v[15] == 0);
    EXPECT("600C 610A 8013 8200", NULL, m->v[2] == 6);
}

TEST(skips_and_jumps_go_where_they_should) {
    EXPECT("3000 6101 3001 6201", NULL, m->v[1] == 0 && m->v[2] == 1);
    EXPECT("4000 6101 4001 6201", NULL, m->v[1] == 1 && m->v[2] == 0);
    EXPECT("5030 6101 9030 6201", NULL, m->v[1] == 0 && m->v[2] == 1);
    EXPECT("3000 F000 6101", NULL, m->v[1] == 0 && m->i == 0);
    EXPECT("2204 1208 6107 00EE", NULL, m->v[1] == 7 && m->depth == 0);
    EXPECT("6002 6204 B206 7101 7101", NULL, m->v[1] == 1);
    EXPECT("6002 6204 B206 7101 7101", "jumpQuirks", m->v[1] == 0);
}

TEST(registers_move_to_and_from_memory) {
    EXPECT("6007 6108 A300 F155", NULL, m->memory[0x301] == 8 && m->i == 0x302);
    EXPECT("A200 F165", "loadStoreQuirks", m->v[0] == 0xA2 && m->v[2] == 0 && m->i == 0x200);
    EXPECT("6107 6208 A300 5212", NULL, m->memory[0x300] == 8 && m->memory[0x301] == 7);
    EXPECT("A200 5343", NULL, m->v[3] == 0xA2 && m->v[0] == 0 && m->i == 0x200);
    EXPECT("60FE A300 F033", NULL, memcmp(&m->memory[0x300], "\2\5\4", 3) == 0);
    EXPECT("6109 F000 FFFF F155", NULL, m->memory[0] == 9 && m->i == 1);
    EXPECT("6003 AFFF F01E", NULL, m->i == 0x1002 && m->v[15] == 0);
    EXPECT("6105 6206 F175 6100 6200 F285", NULL, m->v[1] == 5 && m->v[2] == 0);
    EXPECT("601A F029", NULL, memcmp(&m->memory[m->i], "\xF0\x90\xF0\x90\x90", 5) == 0);
    EXPECT("6001 F030", NULL, m->i == 90);
    EXPECT("A200 F002 6070 F03A", NULL, m->pattern[2] == 0xF0 && m->pitch == 0x70);
}

// With i at 0, a sprite is the digit 0: a box four pixels wide and five high.
TEST(sprites_flip_wrap_and_clip) {
    EXPECT("D005", NULL, PIXEL(3, 4) == 1 && PIXEL(1, 1) == 0 && m->v[15] == 0);
    EXPECT("D005 D001", NULL, PIXEL(0, 0) == 0 && PIXEL(0, 1) == 1 && m->v[15] == 1);
    EXPECT("603E 611E D015", NULL, PIXEL(62, 30) == 1 && PIXEL(1, 2) == 1);
    EXPECT("603E 611E D015", "clipQuirks", PIXEL(62, 30) && !PIXEL(1, 30) && !PIXEL(62, 0));
    EXPECT("6042 6121 D015", "clipQuirks", PIXEL(2, 1) == 1);
    EXPECT("00FF 6040 D010", NULL, m->screen.width == 128 && PIXEL(72, 0) && !PIXEL(73, 0));
    EXPECT("F301 D001", NULL, PIXEL(0, 0) == 3 && PIXEL(1, 0) == 1);
    EXPECT("F301 D001 F101 00E0", NULL, PIXEL(0, 0) == 2 && PIXEL(1, 0) == 0);
    EXPECT("D001 00FE", NULL, PIXEL(0, 0) == 0);
}

TEST(scrolling_moves_only_the_chosen_planes) {
    EXPECT("D001 00C3 00FB", NULL, PIXEL(4, 3) == 1 && PIXEL(0, 0) == 0);
    EXPECT("6008 D001 00D2 00FC", NULL, PIXEL(4, 6) == 1 && PIXEL(8, 8) == 0);
    EXPECT("D001 00FC 00FB", NULL, PIXEL(0, 0) == 0 && PIXEL(60, 0) == 0);
    EXPECT("F301 D001 F201 00C1", NULL, PIXEL(0, 0) == 1 && PIXEL(0, 1) == 2);
}

TEST(frames_count_the_timers_down) {
    EXPECT("6005 F015 F007 3000 1204", NULL, m->frame == 5);
    EXPECT("6005 F018 D001 D001", NULL, m->frame == 0 && m->buzzer == 5);
    EXPECT("6005 F018 D001 D001", "vBlankQuirks", m->frame == 2 && m->buzzer == 3);
}

TEST(a_wait_ends_when_a_key_is_let_go) {
    Chip8 *machine = load("F30A 6002 E09E 6101 E0A1 6201", NULL);
    chip8_run_frame(machine);
    chip8_set_keys(machine, 1 << 11 | 1 << 2);
    chip8_run_frame(machine);
    assert_int_equal(machine->state, CHIP8_WAITING);
    chip8_set_keys(machine, 1 << 2);
    chip8_run_frame(machine);
    assert_memory_equal(machine->v, "\2\0\1\13", 4);
    free(machine);
}

// The values were worked out in Python from the formula in docs/running.md.
TEST(random_numbers_depend_only_on_the_seed) {
    EXPECT("C0FF C1FF C20F", NULL, memcmp(m->v, "\x92\x3C\x0B", 3) == 0);
}

static void assert_crashes(const char *words, uint16_t address, const char *reason) {
    Chip8 *machine = run(words, NULL);
    assert_int_equal(machine->state, CHIP8_CRASHED);
    assert_int_equal(machine->pc, address);
    assert_contains(machine->crash.text, reason);
    free(machine);
}

TEST(a_crash_stops_at_its_instruction) {
    assert_crashes("6000 00EE", 0x202, "no call");
    assert_crashes("2200", 0x200, "16 calls");
    assert_crashes("1400", 0x400, "empty memory");
    assert_crashes("0123", 0x200, "machine code");
    assert_crashes("6000 8008", 0x202, "0x8008 is not an instruction");
}

TEST(every_row_of_the_table_runs_on_its_platform_and_no_earlier) {
    for (int operation = 0; operation < C8_INVALID; operation++) {
        const Chip8Opcode *opcode = chip8_opcode((Chip8Operation)operation);
        uint16_t word = opcode->pattern | (1 & ~opcode->mask);
        for (int platform = 0; platform < PLATFORM_COUNT && operation != C8_NATIVE; platform++) {
            Chip8Options options = chip8_default_options();
            chip8_use_platform(&options, (Chip8Platform)platform);
            Chip8 *machine = chip8_new(&options, (Bytes){(uint8_t[]){word >> 8, word}, 2}, 0);
            chip8_call(machine, CHIP8_PROGRAM_START);
            chip8_step(machine);
            assert_int_equal(machine->state == CHIP8_CRASHED, platform < (int)opcode->platform);
            free(machine);
        }
    }
}

TEST(instructions_are_shown_in_octos_words) {
    static const uint16_t WORDS[] = {0xD12F, 0x3A07, 0xF201, 0x2345, 0xF000, 0x8008};
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        chip8_disassemble(WORDS[i], 0xBEEF, NULL, &text);
        buffer_byte(&text, '|');
    }
    assert_string_equal(buffer_terminated(&text), "sprite v1 v2 15|if vA != 0x07 then|plane 2|"
                                                  ":call 0x345|i := long 0xBEEF|0x80 0x08|");
    buffer_free(&text);
}

TEST(options_are_read_in_every_spelling_that_octo_has_saved) {
    Chip8Options options = chip8_default_options();
    Problem problem;
    assert_true(chip8_read_options(
        &options,
        text_of("{\"options\": {\"tickrate\": \"200\", \"fillColor\": \"HotPink\", "
                "\"buzzColor\": \"#1a2\", \"quietColor\": \"1a1a1a\", \"clipQuirks\": 1, "
                "\"jumpQuirks\": true, \"screenRotation\": 270, \"enableXO\": true, "
                "\"displayScale\": \"6\", \"maxSize\": null, \"audioVolume\": 0.7}}"),
        &problem));
    assert_int_equal(options.tickrate, 200);
    assert_int_equal(options.palette[1], 0xFF69B4);
    assert_int_equal(options.buzz_colour, 0x11AA22);
    assert_int_equal(options.quiet_colour, 0x1A1A1A);
    assert_true(options.clip_quirk && options.jump_quirk && !options.shift_quirk);
    assert_int_equal(options.quarter_turns, 3);
    assert_int_equal(options.max_size, 65024);
    assert_int_equal(options.volume, 70);
}

static void assert_refused(const char *json, const char *reason) {
    Chip8Options options = chip8_default_options();
    Problem problem;
    assert_false(chip8_read_options(&options, text_of(json), &problem));
    assert_contains(problem.text, reason);
}

TEST(bad_options_name_their_cause) {
    assert_refused("{\"tickrate\": 0}", "tickrate is '0', but must be a whole number from 1");
    assert_refused("{\"tickrate\": 2.5}", "whole number");
    assert_refused("{\"clipQuirk\": true}", "did you mean 'clipQuirks'?");
    assert_refused("{\"fillColor\": \"#12345\"}", "a colour");
    assert_refused("{\"screenRotation\": 45}", "0 90 180 270");
    assert_refused("{\"logicQuirks\": []}", "true or false");
    assert_refused("{\n\"tickrate\" 7}", "line 2");
    assert_refused("[7]", "JSON object");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_sets_the_flag_last),
        cmocka_unit_test(shifts_and_logic_follow_their_quirks),
        cmocka_unit_test(skips_and_jumps_go_where_they_should),
        cmocka_unit_test(registers_move_to_and_from_memory),
        cmocka_unit_test(sprites_flip_wrap_and_clip),
        cmocka_unit_test(scrolling_moves_only_the_chosen_planes),
        cmocka_unit_test(frames_count_the_timers_down),
        cmocka_unit_test(a_wait_ends_when_a_key_is_let_go),
        cmocka_unit_test(random_numbers_depend_only_on_the_seed),
        cmocka_unit_test(a_crash_stops_at_its_instruction),
        cmocka_unit_test(every_row_of_the_table_runs_on_its_platform_and_no_earlier),
        cmocka_unit_test(instructions_are_shown_in_octos_words),
        cmocka_unit_test(options_are_read_in_every_spelling_that_octo_has_saved),
        cmocka_unit_test(bad_options_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

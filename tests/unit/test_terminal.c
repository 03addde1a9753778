#include "cli/run/terminal_keys.h"
#include "cli/run/terminal_picture.h"
#include "machine/chip8_machine.h"
#include "tests/support/unit.h"

static PlayCommand type(TerminalKeys *keys, const char *bytes) {
    PlayCommand command = PLAY_ON;
    for (; *bytes; bytes++) {
        command = terminal_keys_feed(keys, (uint8_t)*bytes);
    }
    return command;
}

TEST(a_typed_key_is_held_for_six_frames) {
    TerminalKeys keys = {0};
    type(&keys, "V\033[A\033OD \033[15~");
    for (int frame = 0; frame < 6; frame++) {
        assert_int_equal(terminal_keys_take(&keys), 1 << 0xF | 1 << 5 | 1 << 7 | 1 << 6);
    }
    assert_int_equal(terminal_keys_take(&keys), 0);
}

TEST(a_terminal_that_reports_releases_is_believed) {
    TerminalKeys keys = {0};
    type(&keys, "\033[?11u\033[119u\033[C\033[120u\033[120;1:3u");
    assert_int_equal(terminal_keys_take(&keys), 1 << 5 | 1 << 9 | 1 << 0);
    for (int frame = 0; frame < 100; frame++) {
        assert_int_equal(terminal_keys_take(&keys), 1 << 5 | 1 << 9);
    }
    type(&keys, "\033[119;1:2u\033[119;1:3u\033[1;1:3C");
    assert_int_equal(terminal_keys_take(&keys), 0);
    assert_int_equal(type(&keys, "\033[112u"), PLAY_PAUSE);
    assert_int_equal(type(&keys, "\033[112;1:3u"), PLAY_ON);
    assert_int_equal(type(&keys, "\033[99;5u"), PLAY_QUIT);
    assert_int_equal(type(&keys, "\033[27u"), PLAY_QUIT);
}

static void assert_starts(TerminalColours colours, unsigned columns, const char *expected) {
    Chip8Options options = chip8_default_options();
    Chip8 *machine = chip8_new(&options, BYTES(""), 0);
    machine->screen.pixels[0][0] = 1;
    machine->screen.pixels[3][1] = 1;
    Buffer out = {0};
    Machine *shown = chip8_machine_new(machine);
    Screen screen = shown->kind->screen(shown);
    terminal_picture(&screen, colours, columns, 50, &out);
    assert_memory_equal(out.data, expected, strlen(expected));
    buffer_free(&out);
    machine_free(shown);
}

TEST(the_picture_suits_the_terminal) {
    assert_starts(COLOURS_24_BIT, 64, "\033[38;2;255;204;0m\033[48;2;153;102;0m▀");
    assert_starts(COLOURS_256, 64, "\033[38;5;220m\033[48;5;94m▀");
    assert_starts(COLOURS_NONE, 127, "▀ ");
    assert_starts(COLOURS_NONE, 128, "██ ");
    assert_starts(COLOURS_NONE, 63, "⢁⠀");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_typed_key_is_held_for_six_frames),
        cmocka_unit_test(a_terminal_that_reports_releases_is_believed),
        cmocka_unit_test(the_picture_suits_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

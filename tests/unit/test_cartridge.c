#include <gif_lib.h>

#include "base/picture.h"
#include "disk/cartridge.h"
#include "tests/support/unit.h"

static int append(GifFileType *file, const GifByteType *bytes, int count) {
    buffer_append(file->UserData, bytes, (size_t)count);
    return count;
}

// A GIF built straight from the format's description, with one byte in each frame of two pixels.
static bool read_hidden(Arena *arena, Bytes hidden, Text *program, Text *options,
                        Problem *problem) {
    GifColorType colours[16];
    for (int i = 0; i < 16; i++) {
        colours[i] = (GifColorType){0x80 + i / 8, 0x40 + i / 2 % 4, 0x20 + i % 2};
    }
    Buffer gif = {0};
    GifFileType *file = EGifOpen(&gif, append, NULL);
    EGifPutScreenDesc(file, 2, 1, 8, 0, &(ColorMapObject){16, 4, false, colours});
    for (size_t i = 0; i < hidden.length; i++) {
        GifPixelType pixels[] = {hidden.data[i] / 16, hidden.data[i] % 16};
        // As an optimiser would, leave out a first pixel that has not changed.
        int same = i > 0 && hidden.data[i - 1] / 16 == pixels[0];
        EGifPutImageDesc(file, same, 0, 2 - same, 1, false, NULL);
        EGifPutLine(file, pixels + same, 2 - same);
    }
    EGifCloseFile(file, NULL);
    bool done = cartridge_read(arena, buffer_bytes(&gif), program, options, problem);
    buffer_free(&gif);
    return done;
}

static void assert_reads(Bytes hidden, const char *expected_program, const char *expected_options) {
    Arena arena = {0};
    Text program;
    Text options;
    Problem problem;
    assert_true(read_hidden(&arena, hidden, &program, &options, &problem));
    assert_string_equal(program.chars, expected_program);
    assert_string_equal(options.chars, expected_options);
    arena_free(&arena);
}

static void assert_refused(Bytes hidden, const char *reason) {
    Arena arena = {0};
    Text text;
    Problem problem;
    assert_false(read_hidden(&arena, hidden, &text, &text, &problem));
    assert_contains(problem.text, reason);
    arena_free(&arena);
}

TEST(cartridges_are_read_as_octo_and_c_octo_write_them) {
    assert_reads(BYTES("\0\0\0\x23{\"options\":{\"a\":1},\"program\":\"\xE9\\n\"}"), "\xC3\xA9\n",
                 "{\"a\":1}");
    assert_reads(BYTES("\0\0\0\x11{\"program\":\"\xC3\xA9\"}\0"), "\xC3\xA9", "{}");
}

TEST(other_pictures_are_refused_with_a_reason) {
    assert_refused(BYTES("\0\0"), "not an Octo cartridge");
    assert_refused(BYTES("wallpaper"), "not an Octo cartridge");
    assert_refused(BYTES("\0\0\1\0{}"), "2 of its 256 bytes");
    assert_refused(BYTES("\0\0\0\2{]"), "damaged");
    assert_refused(BYTES("\0\0\0\2{}"), "no program");
}

TEST(a_long_program_spreads_over_frames_that_look_alike) {
    Buffer source = {0};
    for (uint32_t seed = 1; source.length < 30000;) {
        buffer_byte(&source, random_below(&seed, 128));
    }
    CartridgeLabel label = {.title = text_of("A title that is far too long for the label \xC3\xA9"),
                            .palette = {0x000000, 0xFE0000}};
    label.window[0][0] = 1;
    Buffer gif = {0};
    Problem problem;
    json_t *stored = json_pack("{si}", "x", 1);
    assert_true(cartridge_write(buffer_as_text(&source), stored, &label, &gif, &problem));
    json_decref(stored);

    Arena arena = {0};
    Text program;
    Text options;
    assert_true(cartridge_read(&arena, buffer_bytes(&gif), &program, &options, &problem));
    assert_bytes_equal(bytes_of_text(program), buffer_bytes(&source));
    assert_string_equal(options.chars, "{\"x\":1}");

    PictureFrames frames = {0};
    assert_true(picture_decode_gif(buffer_bytes(&gif), 100, &frames, &problem));
    assert_true(frames.count >= 3);
    for (size_t i = 0; i < frames.count; i++) {
        assert_int_equal(frames.items[i].pixels[30 * CARTRIDGE_WIDTH + 16] & 0xFEFCFE, 0xFE0000);
    }
    picture_free_frames(&frames);
    arena_free(&arena);
    buffer_free(&gif);
    buffer_free(&source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cartridges_are_read_as_octo_and_c_octo_write_them),
        cmocka_unit_test(other_pictures_are_refused_with_a_reason),
        cmocka_unit_test(a_long_program_spreads_over_frames_that_look_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

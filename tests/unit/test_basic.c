#include "tests/support/unit.h"

#include "disk/basic.h"
#include "disk/basic_keywords.h"

static Buffer tokenised(Text source) {
    Buffer program = {0};
    size_t offset = 0;
    Problem problem;
    if (!basic_tokenise(source, &program, &offset, &problem)) {
        fail_msg("%s", problem.text);
    }
    return program;
}

static void assert_program(const char *source, Bytes expected) {
    Buffer program = tokenised(text_of(source));
    assert_bytes_equal(buffer_bytes(&program), expected);
    buffer_free(&program);
}

// One unnumbered line, and the bytes after its header.
static void assert_line(const char *source, const char *body) {
    Buffer expected = {0};
    buffer_format(&expected, "\r%c\1%c%s\r\xFF", 0, (int)strlen(body) + 4, body);
    assert_program(source, buffer_bytes(&expected));
    buffer_free(&expected);
}

static void assert_refused(const char *source, size_t place, const char *message) {
    Buffer program = {0};
    size_t offset = 0;
    Problem problem;
    assert_false(basic_tokenise(text_of(source), &program, &offset, &problem));
    assert_int_equal(offset, place);
    assert_contains(problem.text, message);
    buffer_free(&program);
}

static BasicLosses assert_listing(Bytes program, const char *expected) {
    Buffer listing = {0};
    BasicLosses losses;
    Problem problem;
    assert_true(basic_list(program, &listing, &losses, &problem));
    assert_string_equal(buffer_terminated(&listing), expected);
    buffer_free(&listing);
    return losses;
}

TEST(keywords_become_tokens) {
    assert_line("PRINT \"PRINT\";TOP", "\xF1 \"PRINT\";\xB8P");
    assert_line("P.:V.7:E.", "\xF1:\xEF"
                             "7:\xE1");
    assert_line("TIMER=TIME:TIME=0", "TIMER=\x91:\xD1=0");
    assert_line("PROCEND:X=FNTO", "\xF2"
                                  "END:X=\xA4TO");
    assert_line("REM PRINT:END", "\xF4 PRINT:END");
    assert_line("*RUN END", "*RUN END");
    assert_line("X=2*PI+&DEFAND1", "X=2*\xAF+&DEFAND1");
    assert_line("X=TI.Y", "X=TI.Y");
    assert_line("print aPRINT", "print aPRINT");
}

TEST(line_references_are_encoded) {
    assert_line("GOTO10", "\xE5\x8DTJ@");
    assert_line("ON X GOSUB 1000,32767", "\xEE X \xE4 \x8D"
                                         "dhC,\x8D`\x7F\x7F");
    assert_line("GOTO32768", "\xE5"
                             "32768");
    assert_line("GOTO(10)", "\xE5(10)");
}

TEST(lines_are_numbered) {
    assert_program("", BYTES("\r\xFF"));
    assert_program("0A\r\n  B\n\n300C\rD", BYTES("\r\0\0\5A\r\0\1\5B\r\1\x2C\5C\r\1\x2D\5D\r\xFF"));
    assert_program("A\n\nB\n", BYTES("\r\0\1\5A\r\0\3\5B\r\xFF"));
}

TEST(mistakes_are_placed) {
    assert_refused("20 A\n 10 B\n", 6, "line 10 follows line 20");
    assert_refused("32767 A\nB", 8, "stop at 32767");
    assert_refused("99999999999999999999 A", 0, "stop at 32767");
    char line[253] = "";
    memset(line, 'x', 251);
    assert_line(line, line);
    line[251] = 'x';
    assert_refused(line, 0, "256 bytes");
}

static void assert_source(Bytes file, BasicUnicode unicode, const char *text, bool warns) {
    Arena arena = {0};
    const char *warning = NULL;
    assert_true(text_is(basic_source_text(&arena, file, unicode, "", &warning), text));
    assert_int_equal(warning != NULL, warns);
    arena_free(&arena);
}

TEST(unicode_is_converted_when_marked_or_asked_for) {
    assert_source(BYTES("\x81\xC2\xA3"), UNICODE_IF_MARKED, "\x81\xC2\xA3", false);
    assert_source(BYTES("P.\xC2\xA3"), UNICODE_IF_MARKED, "P.\xC2\xA3", true);
    assert_source(BYTES("P.\xC2\xA3"), UNICODE_NEVER, "P.\xC2\xA3", false);
    assert_source(BYTES("P.\xC2\xA3"), UNICODE_ALWAYS, "P.`\n", false);
    assert_source(BYTES("\xEF\xBB\xBFP.\xC2\xA3"), UNICODE_IF_MARKED, "P.`\n", false);
    assert_source(BYTES("\xFF\xFEP\0.\0\xA3\0"), UNICODE_IF_MARKED, "P.`\n", false);
    assert_source(BYTES("\0P\0."), UNICODE_IF_MARKED, "P.\n", false);
    assert_source(BYTES("P.“it’s”;\"a “b”\""), UNICODE_ALWAYS, "P.\"it's\";\"a \"\"b\"\"\"\n",
                  false);
    assert_source(BYTES("REM ♥"), UNICODE_ALWAYS, "REM ♥\n", true);
}

TEST(a_number_too_big_for_a_line_ends_the_references) {
    assert_line("GOTO40000,5", "\xE5"
                               "40000,5");
}

TEST(listing_says_what_it_loses) {
    BasicLosses losses =
        assert_listing(BYTES("\r\0\12\14\xE5\x8DTJ@:\xF4\xF1\r\xFF"), "   10GOTO10:REM\xF1\n");
    assert_int_equal(losses.lines + losses.trailing, 0);
    losses = assert_listing(BYTES("\r\0\24\13\xE7X\x80Y\x8C\xAFZ\r\xFF"
                                  "code"),
                            "   20 IFX ANDY THEN PI Z\n");
    assert_int_equal(losses.lines, 1);
    assert_int_equal(losses.first_line, 20);
    assert_int_equal(losses.trailing, 4);
}

TEST(listing_refuses_other_files) {
    Buffer listing = {0};
    BasicLosses losses;
    Problem problem;
    assert_false(basic_list(BYTES("10 PRINT"), &listing, &losses, &problem));
    assert_contains(problem.text, "not a tokenised BASIC program");
    assert_false(basic_list(BYTES("\r\0\12\5A\r\0\24\77B"), &listing, &losses, &problem));
    assert_contains(problem.text, "after line 10, at byte 5");
    buffer_free(&listing);
}

static void add_random_line(Buffer *source, uint32_t *seed) {
    static const char *const pieces[] = {" ", ":",  ",",   "X%", "name$",      "&7F ", "1.5",
                                         "(", "10", "999", "*",  "\"\x81IF\"", "=",    "32768"};
    for (uint32_t count = 1 + random_below(seed, 20); count > 0; count--) {
        const BasicKeyword *keyword = basic_keyword_of_token(0x80 + random_below(seed, 128));
        buffer_string(source, keyword && random_below(seed, 2)
                                  ? keyword->name
                                  : pieces[random_below(seed, COUNT_OF(pieces))]);
    }
    buffer_byte(source, '\n');
}

TEST(list_then_tokenise_restores_the_program) {
    uint32_t seed = 6502;
    for (int round = 0; round < 500; round++) {
        Buffer source = {0};
        for (uint32_t line = random_below(&seed, 9); line < 32768;
             line += 1 + random_below(&seed, 3000)) {
            buffer_format(&source, "%u ", line);
            add_random_line(&source, &seed);
        }
        Buffer program = tokenised(buffer_as_text(&source));
        Buffer listing = {0};
        BasicLosses losses;
        Problem problem;
        assert_true(basic_list(buffer_bytes(&program), &listing, &losses, &problem));
        assert_int_equal(losses.lines, 0);
        Buffer again = tokenised(buffer_as_text(&listing));
        assert_bytes_equal(buffer_bytes(&again), buffer_bytes(&program));
        buffer_free(&source);
        buffer_free(&program);
        buffer_free(&listing);
        buffer_free(&again);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keywords_become_tokens),
        cmocka_unit_test(line_references_are_encoded),
        cmocka_unit_test(lines_are_numbered),
        cmocka_unit_test(mistakes_are_placed),
        cmocka_unit_test(unicode_is_converted_when_marked_or_asked_for),
        cmocka_unit_test(a_number_too_big_for_a_line_ends_the_references),
        cmocka_unit_test(listing_says_what_it_loses),
        cmocka_unit_test(listing_refuses_other_files),
        cmocka_unit_test(list_then_tokenise_restores_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

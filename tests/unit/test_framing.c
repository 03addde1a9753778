#include "tests/support/unit.h"

#include "base/limits.h"
#include "editor/framing.h"

#define GOOD "Content-Length: 7\r\n\r\n{\"n\":1}"

// One letter for each message, R if it was read and X if refused, with the stream cut in pieces.
static void expect(Text stream, size_t piece, const char *outcomes) {
    MessageReader reader = {0};
    Buffer seen = {0};
    for (size_t at = 0; at < stream.length; at += piece) {
        size_t count = stream.length - at < piece ? stream.length - at : piece;
        message_reader_feed(&reader, bytes_of_text((Text){stream.chars + at, count}));
        json_t *message = NULL;
        Problem problem;
        for (MessageStatus status; (status = message_read(&reader, &message, &problem));) {
            buffer_byte(&seen, status == MESSAGE_READ ? 'R' : 'X');
            if (status == MESSAGE_READ) {
                assert_int_equal(json_integer_value(json_object_get(message, "n")), 1);
                json_decref(message);
            }
        }
    }
    assert_string_equal(buffer_terminated(&seen), outcomes);
    buffer_free(&seen);
    message_reader_free(&reader);
}

static void expect_however_cut(const char *stream, const char *outcomes) {
    for (size_t piece = 1; piece <= strlen(stream); piece++) {
        expect(text_of(stream), piece, outcomes);
    }
}

TEST(reads_messages) {
    expect_however_cut(GOOD GOOD "\r\n" GOOD, "RRR");
    expect_however_cut("Content-Type: x\r\ncontent-length:7\r\n\r\n{\"n\":1}", "R");
}

TEST(goes_on_after_a_bad_message) {
    expect_however_cut("Content-Length: 3\r\n\r\n{\"n" GOOD, "XR");
    expect_however_cut("Content-Length: 2\r\n\r\n[]" GOOD, "XR");
    expect_however_cut("Content-Length: 0\r\n\r\n" GOOD, "XR");
    expect_however_cut("Content-Length: -7\r\n\r\n{\"n\":1}" GOOD, "XR");
    expect_however_cut("Content-Length: 99999999999999999999999\r\n\r\n{}" GOOD, "XR");
    expect_however_cut("Hello\r\n\r\n{}" GOOD, "XR");
}

TEST(skips_what_is_too_large) {
    Buffer stream = {0};
    buffer_fill(&stream, 'x', 10000);
    buffer_format(&stream, GOOD "Content-Length: %d\r\n\r\n", LIMIT_MESSAGE_BYTES + 1);
    buffer_fill(&stream, ' ', LIMIT_MESSAGE_BYTES + 1);
    buffer_string(&stream, GOOD);
    expect(buffer_as_text(&stream), 65536, "XRXR");
    buffer_free(&stream);
}

TEST(counts_bytes_and_mends_text) {
    Buffer out = {0};
    message_write(&out, json_pack("{so}", "t", json_of_text(text_of("\xA3"))));
    assert_string_equal(buffer_terminated(&out), "Content-Length: 10\r\n\r\n{\"t\":\"\xC2\xA3\"}");
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_messages),
        cmocka_unit_test(goes_on_after_a_bad_message),
        cmocka_unit_test(skips_what_is_too_large),
        cmocka_unit_test(counts_bytes_and_mends_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

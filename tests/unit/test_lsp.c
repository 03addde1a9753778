#include "tests/support/unit.h"

#include "asm/beeb/keywords.h"
#include "asm/octo/octo.h"
#include "backends/mos6502/opcodes.h"
#include "base/base64.h"
#include "editor/framing.h"
#include "editor/lsp/lines.h"
#include "editor/lsp/reference.h"
#include "editor/lsp/server.h"
#include "tests/support/memory_host.h"

TEST(positions_count_utf16_units_and_every_kind_of_line_end) {
    Lines lines = {.text = text_of("a\xF0\x9F\x90\x8D\xC2\xA3z\r\nb\rc\n")};
    static const struct {
        size_t offset;
        Position position;
    } places[] = {{7, {0, 4}}, {1, {0, 1}}, {5, {0, 3}}, {10, {1, 0}}, {12, {2, 0}}, {14, {3, 0}}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Position position = lines_position(&lines, places[i].offset);
        assert_memory_equal(&position, &places[i].position, sizeof position);
        assert_int_equal(lines_offset(&lines, position), places[i].offset);
    }
    assert_int_equal(lines_offset(&lines, (Position){0, 99}), 8);
    assert_int_equal(lines_offset(&lines, (Position){99, 0}), 14);
    lines_free(&lines);
}

TEST(the_help_matches_the_assemblers_own_tables) {
    for (int i = 0; i < MNEMONIC_COUNT; i++) {
        assert_non_null(reference_find(SYNTAX_BEEB, text_of(mos6502_mnemonic_name((Mnemonic)i))));
    }
    for (const WordHelp *help = reference_words(SYNTAX_BEEB); help->word; help++) {
        if (help->role == ROLE_OF_STATEMENT) {
            assert_string_equal(beeb_find_directive(text_of(help->word))->name, help->word);
        } else if (help->role == ROLE_OF_OPERAND) {
            assert_non_null(beeb_find_function(text_of(help->word)));
        }
    }
    for (const WordHelp *help = reference_words(SYNTAX_OCTO); help->word; help++) {
        assert_true(octo_is_keyword(text_of(help->word)) ||
                    strstr(":include:segment:if:unless:else:end", help->word));
    }
    CallHelp call;
    for (size_t next = 0; reference_next_call(SYNTAX_BEEB, &next, &call);) {
        assert_string_not_equal(call.summary, "");
    }
}

// The examples of RFC 4648.
TEST(base64) {
    static const char *const expected[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                           "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        Buffer out = {0};
        base64_append(&out, bytes_of_text((Text){"foobar", i}));
        assert_string_equal(buffer_terminated(&out), expected[i]);
        buffer_free(&out);
    }
}

TEST(it_serves_a_host_in_memory) {
    static const char *const messages[] = {
        "{\"id\": 1, \"method\": \"initialize\"}",
        ("{\"method\": \"textDocument/didOpen\", \"params\": {\"textDocument\": {\"uri\": "
         "\"file:///work/a.asm\", \"text\": \"LDA #big\"}}}"),
        "{\"id\": 2, \"method\": \"workspace/symbol\"}",
        "{\"id\": 3, \"method\": \"shutdown\"}",
    };
    const Host *host = memory_host_start();
    Buffer input = {0};
    memory_host_write("main.asm", "big = 300\nINCLUDE \"a.asm\"\n");
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        message_write(&input, json_loads(messages[i], 0, NULL));
    }
    memory_host_add_input(buffer_bytes(&input));
    assert_true(lsp_serve(host, "1"));
    assert_contains(buffer_terminated(&host->capture->streams[HOST_OUT]), "'big' is 300");
    buffer_free(&input);
    memory_host_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_count_utf16_units_and_every_kind_of_line_end),
        cmocka_unit_test(the_help_matches_the_assemblers_own_tables),
        cmocka_unit_test(base64),
        cmocka_unit_test(it_serves_a_host_in_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

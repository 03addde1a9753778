#include "tests/support/unit.h"

#include "base/diagnostics_render.h"
#include "base/yaml.h"

typedef struct Document {
    Arena arena;
    SourceMap sources;
    Diagnostics diagnostics;
    YamlReader reader;
    const YamlNode *root;
} Document;

static void load(Document *document, Bytes contents) {
    *document =
        (Document){.reader = {&document->arena, &document->sources, &document->diagnostics, false}};
    document->root = yaml_read(&document->reader, "t.yaml", contents);
}

static void finish(Document *document, const char *expected_error) {
    Buffer text = {0};
    diagnostics_render(&document->diagnostics, &document->sources, (DiagnosticStyle){0}, &text);
    if (expected_error) {
        assert_contains(buffer_terminated(&text), expected_error);
    } else {
        assert_string_equal(buffer_terminated(&text), "");
    }
    buffer_free(&text);
    diagnostics_free(&document->diagnostics);
    source_map_free(&document->sources);
    arena_free(&document->arena);
}

static void refuses(const char *text, const char *expected_error) {
    Document document;
    load(&document, bytes_of_text(text_of(text)));
    assert_null(document.root);
    finish(&document, expected_error);
}

TEST(places_count_bytes_after_wide_characters) {
    Document document;
    load(&document, BYTES("\xEF\xBB\xBFt: caf\xC3\xA9 \xE2\x82\xAC\r\nlist: [one, 'two']\r\n"));
    const YamlNode *two = yaml_item(yaml_get(document.root, "list"), 1);
    assert_string_equal(two->text, "two");
    assert_true(two->quoted);
    assert_true(text_is(source_text(&document.sources, two->span), "'two'"));
    finish(&document, NULL);
}

TEST(bbc_hexadecimal_needs_no_quotes) {
    Document document;
    load(&document, BYTES("a: &1900\nb: [&FF, &70]\n&2000: x\nc:\nd: &FE00 + 1\n"));
    assert_string_equal(yaml_get(document.root, "d")->text, "&FE00 + 1");
    assert_string_equal(yaml_get(document.root, "a")->text, "&1900");
    assert_string_equal(yaml_item(yaml_get(document.root, "b"), 1)->text, "&70");
    assert_string_equal(yaml_get(document.root, "&2000")->text, "x");
    assert_int_equal(yaml_get(document.root, "c")->kind, YAML_EMPTY);
    finish(&document, NULL);
}

TEST(a_merge_yields_to_the_maps_own_keys) {
    Document document;
    load(&document, BYTES("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}\n"));
    assert_string_equal(yaml_get(yaml_get(document.root, "b"), "x")->text, "1");
    assert_string_equal(yaml_get(yaml_get(document.root, "b"), "y")->text, "3");
    finish(&document, NULL);
}

TEST(mistakes_are_placed) {
    refuses("a: 1\nb: 2\na: 3\n", "t.yaml:3:1: error: 'a' is given twice");
    refuses("a:\n\tb: 1\n", "indent with spaces");
    refuses("a: [1,\nb: {\n", "this is not YAML");
    refuses("boot: !BOOT\n", "t.yaml:1:7: error: put quotes");
    refuses("a: &x [*x]\n", "there is no anchor '&x'");
    refuses("a: 1\n---\nb: 2\n", "t.yaml:2:1: error: a second YAML document");
    refuses("a: \"x\\0y\"\n", "NUL");
    refuses("a:\xC2\xA0z\nb: 1\n", "a no-break space");
    refuses("a: 1\nb:\xC2\xA0z\nc: 1\n", "a no-break space");
    refuses("a: \xE2\x80\x9Cz\xE2\x80\x9D\n", "t.yaml:1:4: error: this holds a curly opening");
    refuses("a: &70+1\n", "put quotes around a sum");
    refuses("a: b\nc: \x01\n", "t.yaml:2:4");
}

TEST(depth_and_aliases_are_bounded) {
    Buffer text = {0};
    buffer_fill(&text, '[', 500000);
    refuses(buffer_terminated(&text), "nesting limit");
    for (int copies = 1; copies <= 2; copies++) {
        text.length = 0;
        buffer_string(&text, "- &n0 x\n");
        for (int i = 1; i < 100; i++) {
            buffer_format(&text, copies == 1 ? "- &n%d [*n%d] #%d\n" : "- &n%d [*n%d, *n%d]\n", i,
                          i - 1, i - 1);
        }
        refuses(buffer_terminated(&text), copies == 1 ? "nesting limit" : "size limit");
    }
    buffer_free(&text);
}

TEST(an_unknown_key_gets_a_suggestion) {
    Document document;
    load(&document, BYTES("name: 1\ncolor: #FFF\n"));
    const char *const known[] = {"name", "colour", NULL};
    assert_false(yaml_check_keys(&document.reader, document.root, known));
    finish(&document, "t.yaml:2:1: error: there is no key 'color'; did you mean 'colour'?");
    load(&document, BYTES("color: #FFF\n"));
    assert_false(yaml_expect(&document.reader, yaml_get(document.root, "color"), YAML_SCALAR));
    finish(&document, "put quotes around text that starts with #");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_count_bytes_after_wide_characters),
        cmocka_unit_test(bbc_hexadecimal_needs_no_quotes),
        cmocka_unit_test(a_merge_yields_to_the_maps_own_keys),
        cmocka_unit_test(mistakes_are_placed),
        cmocka_unit_test(depth_and_aliases_are_bounded),
        cmocka_unit_test(an_unknown_key_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// From YAML scalars to numbers and bytes. The program's own evaluator does the arithmetic.
#include "base/number.h"
#include "base/unicode.h"
#include "disk/acorn_text.h"
#include "project/test/test.h"

// Double quotes mean text, as they do in a program. A generator call needs quotes of some kind.
static bool is_text(const Test *test, const YamlNode *node) {
    bool is_generator =
        node->text[0] == '@' && ascii_is_letter(node->text[1]) && strchr(node->text, '(');
    return node->quoted && !is_generator &&
           text_ends_with_nocase(source_text(test->suite->reader.sources, node->span), "\"");
}

bool test_evaluate(Test *test, const YamlNode *node, const char *expression, Value *value) {
    Problem problem;
    return assembly_evaluate(test->suite->assembly, text_of(expression), value, &problem) ||
           test_fail(test, node, &problem);
}

bool test_whole_number(Test *test, const YamlNode *node, double number, int64_t low, int64_t high,
                       int64_t *whole) {
    return number_in_range(number, low, high, whole) ||
           yaml_fail(&test->suite->reader, node, "%.10g is outside %ld to %ld", number, (long)low,
                     (long)high);
}

bool test_number(Test *test, const YamlNode *node, int64_t low, int64_t high, int64_t *number) {
    const YamlReader *reader = &test->suite->reader;
    Value value = UNKNOWN_VALUE;
    if (!yaml_expect(reader, node, YAML_SCALAR) || !test_evaluate(test, node, node->text, &value)) {
        return false;
    }
    if (value.kind != VALUE_NUMBER) {
        return yaml_fail(reader, node, "this is %s, where a number is due", value_kind_name(value));
    }
    return test_whole_number(test, node, value.number, low, high, number);
}

bool test_code_places(Test *test, const YamlNode *node, CodePlaces *places) {
    const YamlReader *reader = &test->suite->reader;
    Problem problem;
    return yaml_expect(reader, node, YAML_SCALAR) &&
           (place_find_code(&test->game, reader->arena, node->text, places, &problem) ||
            test_fail(test, node, &problem));
}

static bool append_number(Test *test, const YamlNode *node, double number, int width,
                          Buffer *bytes) {
    int64_t whole = 0;
    int64_t span = (int64_t)1 << (8 * width);
    if (!test_whole_number(test, node, number, -span / 2, span - 1, &whole)) {
        return false;
    }
    cpu_append_number(game_cpu(&test->game), (unsigned)whole, width, bytes);
    return true;
}

// YAML's escapes give characters, so "\x81" is U+0081 here and one byte in memory.
static bool append_text(Test *test, const YamlNode *node, int width, Buffer *bytes) {
    for (Text rest = text_of(node->text); rest.length > 0;) {
        uint32_t code = unicode_next(&rest);
        if (code > 0xFF) {
            const YamlReader *reader = &test->suite->reader;
            return yaml_fail(reader, node, "%s does not fit in a byte",
                             unicode_describe(reader->arena, code));
        }
        (void)append_number(test, node, code, width, bytes);
    }
    return true;
}

static bool append_value(Test *test, const YamlNode *node, int width, Buffer *bytes) {
    Value value = UNKNOWN_VALUE;
    bool ok = test_evaluate(test, node, node->text, &value);
    if (ok && value.kind == VALUE_NUMBER) {
        return append_number(test, node, value.number, width, bytes);
    }
    bool is_data = value.kind == VALUE_DATA;
    if (ok && !is_data && value.is_unicode && game_cpu(&test->game) == &MOS6502_CPU) {
        value = value_of_text(
            acorn_characters(test->suite->reader.arena, bytes_of_text(value_text(value))));
    }
    for (size_t i = 0; ok && i < (is_data ? value.data->count : value.length); i++) {
        ok = append_number(test, node, is_data ? value.data->items[i] : (uint8_t)value.chars[i],
                           width, bytes);
    }
    return ok;
}

bool test_bytes(Test *test, const YamlNode *node, int width, Buffer *bytes) {
    const YamlReader *reader = &test->suite->reader;
    bool ok = true;
    if (node->kind == YAML_LIST) {
        for (size_t i = 0; ok && i < node->count; i++) {
            ok = test_bytes(test, node->items[i], width, bytes);
        }
        return ok;
    }
    ok = yaml_expect(reader, node, YAML_SCALAR) &&
         (is_text(test, node) ? append_text : append_value)(test, node, width, bytes);
    return ok && (bytes->length <= LIMIT_TEST_BYTES ||
                  yaml_fail(reader, node, "this passes the limit of %d bytes for a value",
                            LIMIT_TEST_BYTES));
}

// The keys under `set` and `expect`: registers, flags and addresses.
#include "project/test/test.h"

static bool find_place(Test *test, const YamlNode *key, Place *place) {
    Problem problem;
    return place_find(&test->game, test->suite->reader.arena, key->text, place, &problem) ||
           test_fail(test, key, &problem);
}

static bool register_value(Test *test, const Place *place, const YamlNode *node, unsigned *value) {
    unsigned highest = place->in_register->highest;
    bool truth = false;
    if (highest == 1 && yaml_is_boolean(node, &truth)) {
        *value = truth;
        return true;
    }
    int64_t number = 0;
    int64_t lowest = highest == 0xFF ? INT8_MIN : 0;
    Buffer character = {0};
    bool ok = false;
    if (highest == 0xFF && node->quoted) {
        ok = test_bytes(test, node, 1, &character) &&
             (character.length == 1 ||
              yaml_fail(&test->suite->reader, node, "this is %zu bytes, and %s holds one",
                        character.length, place->in_register->name));
        number = ok ? character.data[0] : 0;
    } else {
        ok = test_number(test, node, lowest, highest, &number);
    }
    buffer_free(&character);
    *value = (unsigned)number & highest;
    return ok;
}

static bool memory_value(Test *test, const Place *place, const YamlNode *node, Buffer *bytes) {
    const YamlReader *reader = &test->suite->reader;
    if (!test_bytes(test, node, place->width, bytes)) {
        return false;
    }
    if (bytes->length == 0) {
        return yaml_fail(reader, node, "this holds no bytes");
    }
    return place->address + bytes->length <= MEMORY_SIZE ||
           yaml_fail(reader, node, "%zu bytes at %s would pass the end of memory", bytes->length,
                     test_hex(test, place->address, 4));
}

static bool read_edit(Test *test, const YamlNode *key, const YamlNode *node, Edit *edit) {
    if (!find_place(test, key, &edit->place)) {
        return false;
    }
    Buffer bytes = {0};
    bool ok = edit->place.in_register ? register_value(test, &edit->place, node, &edit->value)
                                      : memory_value(test, &edit->place, node, &bytes);
    edit->bytes = bytes_of_text(buffer_keep(&bytes, test->suite->reader.arena));
    return ok;
}

const Edit *test_read_edits(Test *test, const YamlNode *places) {
    bool ok = yaml_expect(&test->suite->reader, places, YAML_MAP);
    Edit *edits = ARENA_ARRAY(test->suite->reader.arena, Edit, places->count);
    for (size_t i = 0; ok && i < places->count; i++) {
        ok = read_edit(test, places->keys[i], places->items[i], &edits[i]);
    }
    return ok ? edits : NULL;
}

bool test_set(Test *test, const YamlNode *places) {
    const Edit *edits = test_read_edits(test, places);
    for (size_t i = 0; edits && i < places->count; i++) {
        game_edit(&test->game, edits[i]);
        memset(test->writers + edits[i].place.address, 0,
               edits[i].bytes.length * sizeof *test->writers);
    }
    return edits != NULL;
}

static bool compare_numbers(Test *test, const YamlNode *node, const char *what, unsigned expected,
                            unsigned actual, unsigned highest) {
    const YamlReader *reader = &test->suite->reader;
    if (expected == actual) {
        return true;
    }
    if (highest < 0xFF) {
        return yaml_fail(reader, node, "%s: expected %u, actual %u", what, expected, actual);
    }
    int digits = highest > 0xFF ? 4 : 2;
    return yaml_fail(reader, node, "%s: expected %u (%s), actual %u (%s)", what, expected,
                     test_hex(test, expected, digits), actual, test_hex(test, actual, digits));
}

static unsigned number_in(const Test *test, Bytes bytes) {
    if (bytes.length == 1) {
        return bytes.data[0];
    }
    bool big_endian = game_cpu(&test->game)->big_endian;
    return (unsigned)bytes.data[!big_endian] << 8 | bytes.data[big_endian];
}

static bool compare_memory(Test *test, const Place *place, const YamlNode *node, const char *name,
                           Bytes expected) {
    Bytes actual = {machine_memory(test->game.machine) + place->address, expected.length};
    const char *what = arena_format(test->suite->reader.arena, "%s at %s", name,
                                    test_hex(test, place->address, 4));
    size_t offset = expected.data[0] == actual.data[0];
    bool same = expected.length == (size_t)place->width
                    ? compare_numbers(test, node, what, number_in(test, expected),
                                      number_in(test, actual), place->width == 1 ? 0xFF : 0xFFFF)
                    : test_compare_bytes(test, node, what, expected, actual, &offset);
    if (!same) {
        test_note(test, (long)test->writers[place->address + offset] - 1,
                  "last written by the instruction");
    }
    return same;
}

static bool expect_place(Test *test, const Place *place, const YamlNode *node, const char *name) {
    if (place->in_register) {
        unsigned value = 0;
        return register_value(test, place, node, &value) &&
               compare_numbers(test, node, name, value,
                               test->game.machine->kind->get(test->game.machine, place->index),
                               place->in_register->highest);
    }
    Buffer bytes = {0};
    bool ok = memory_value(test, place, node, &bytes) &&
              compare_memory(test, place, node, name, buffer_bytes(&bytes));
    buffer_free(&bytes);
    return ok;
}

bool test_expect(Test *test, const YamlNode *places) {
    if (!yaml_expect(&test->suite->reader, places, YAML_MAP)) {
        return false;
    }
    bool ok = true;
    for (size_t i = 0; i < places->count; i++) {
        Place place;
        const YamlNode *key = places->keys[i];
        ok &= find_place(test, key, &place) &&
              expect_place(test, &place, places->items[i], key->text);
    }
    return ok;
}

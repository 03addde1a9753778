// The keys under `set` and `expect`: registers, flags and addresses.
#include "base/number.h"
#include "project/test/test.h"

typedef struct Place {
    const Register *register_info; // NULL for memory
    size_t index;
    uint16_t address;
    int width; // of each number in memory
} Place;

// What follows `word` and a space, unless that is an operator and so `word` is a name.
static const char *after_word(const char *key, const char *word) {
    size_t length = strlen(word);
    if (strncmp(key, word, length) != 0 || key[length] != ' ') {
        return NULL;
    }
    const char *rest = key + length + strspn(key + length, " ");
    return *rest && !strchr("+-*/", *rest) ? rest : NULL;
}

static bool find_register(const Test *test, const char *name, Place *place) {
    const Register *registers = test->suite->processor->registers;
    const Symbol *symbol = name_table_get(&test->suite->symbols, name);
    bool is_alias = symbol && symbol->kind == SYMBOL_ALIAS;
    size_t index = is_alias ? (size_t)(number_wrap(symbol->value.number) & 0xF) : 0;
    while (!is_alias && registers[index].name &&
           !text_equal_nocase(text_of(registers[index].name), text_of(name))) {
        index++;
    }
    place->index = index;
    place->register_info = registers[index].name ? &registers[index] : NULL;
    return place->register_info != NULL;
}

static bool find_place(Test *test, const YamlNode *key, Place *place) {
    const YamlReader *reader = &test->suite->reader;
    const char *name = key->text;
    const char *as_register = after_word(name, "register");
    const char *as_byte = after_word(name, "byte");
    const char *as_word = after_word(name, "word");
    *place = (Place){.width = as_word ? 2 : 1};
    if (as_register) {
        return find_register(test, as_register, place) ||
               yaml_fail(reader, key, "there is no register '%s'", as_register);
    }
    if (!find_register(test, name, place)) {
        return test_address(test, key,
                            as_word   ? as_word
                            : as_byte ? as_byte
                                      : name,
                            &place->address);
    }
    const Symbol *symbol = name_table_get(&test->suite->symbols, name);
    return !symbol || symbol->kind == SYMBOL_ALIAS ||
           yaml_fail(reader, key,
                     "'%s' is a register and also a name in the program; write 'register %s' or "
                     "'byte %s'",
                     name, name, name);
}

static bool register_value(Test *test, const Place *place, const YamlNode *node, unsigned *value) {
    unsigned highest = place->register_info->highest;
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
                        character.length, place->register_info->name));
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

static bool set_place(Test *test, const Place *place, const YamlNode *node) {
    unsigned value = 0;
    Buffer bytes = {0};
    bool ok = place->register_info ? register_value(test, place, node, &value)
                                   : memory_value(test, place, node, &bytes);
    if (ok && place->register_info) {
        test->suite->processor->set(test, place->index, value);
    }
    for (size_t i = 0; ok && i < bytes.length; i++) {
        test->memory[place->address + i] = bytes.data[i];
        test->writers[place->address + i] = 0;
    }
    buffer_free(&bytes);
    return ok;
}

bool test_set(Test *test, const YamlNode *places) {
    bool ok = yaml_expect(&test->suite->reader, places, YAML_MAP);
    for (size_t i = 0; ok && i < places->count; i++) {
        Place place;
        ok = find_place(test, places->keys[i], &place) && set_place(test, &place, places->items[i]);
    }
    return ok;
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
    bool big_endian = test->suite->processor->big_endian;
    return (unsigned)bytes.data[!big_endian] << 8 | bytes.data[big_endian];
}

static bool compare_memory(Test *test, const Place *place, const YamlNode *node, const char *name,
                           Bytes expected) {
    Bytes actual = {test->memory + place->address, expected.length};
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
    if (place->register_info) {
        unsigned value = 0;
        return register_value(test, place, node, &value) &&
               compare_numbers(test, node, name, value,
                               test->suite->processor->get(test, place->index),
                               place->register_info->highest);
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

// The keys of a step that get the machine ready.
#include "project/test/test.h"

enum { CHIP8_KEYS = 16 };

static bool is_chip8(const Test *test) {
    return game_cpu(&test->game) == &CHIP8_CPU;
}

static bool load_bytes(Test *test, const YamlNode *name, int bank, uint16_t address, Bytes bytes) {
    Machine *machine = test->game.machine;
    if (address + bytes.length > MEMORY_SIZE) {
        return yaml_fail(&test->suite->reader, name, "this would pass the end of memory");
    }
    machine->kind->write(machine, bank, address, bytes);
    return true;
}

// A section is loaded where it runs, and a saved file at its load address.
static bool load_file(Test *test, const YamlNode *name, int bank) {
    const Assembly *assembly = test->suite->assembly;
    Suggestion suggestion = suggestion_for(text_of(name->text));
    for (size_t i = 0; i < assembly->sections.count; i++) {
        const Section *section = &assembly->sections.items[i];
        if (strcmp(section->name, name->text) == 0) {
            return load_bytes(test, name, bank, (uint16_t)section->origin, section->bytes);
        }
        suggestion_consider(&suggestion, text_of(section->name));
    }
    for (size_t i = assembly->saved.count; i-- > 0;) {
        const SavedFile *file = &assembly->saved.items[i];
        Text saved_name = text_of(file->name ? file->name : "");
        if (text_equal_nocase(saved_name, suggestion.word)) {
            return load_bytes(test, name, bank, (uint16_t)file->load, file->contents);
        }
        suggestion_consider(&suggestion, saved_name);
    }
    return yaml_fail_unknown(&test->suite->reader, name, "section or saved file", suggestion);
}

// Names alone, or a map from each to its sideways bank.
static bool load_files(Test *test, const YamlNode *names) {
    const YamlReader *reader = &test->suite->reader;
    bool is_map = names->kind == YAML_MAP && !is_chip8(test);
    bool ok = true;
    for (size_t i = 0; ok && i < (is_map ? names->count : yaml_item_count(names)); i++) {
        const YamlNode *name = is_map ? names->keys[i] : yaml_item(names, i);
        int64_t bank = CURRENT_BANK;
        ok = yaml_expect(reader, name, YAML_SCALAR) &&
             (!is_map || names->items[i]->kind == YAML_EMPTY ||
              test_number(test, names->items[i], 0, SIDEWAYS_BANKS - 1, &bank)) &&
             load_file(test, name, (int)bank);
    }
    return ok;
}

// "OSBYTE 132" stands for that one call.
static bool read_stubbed(Test *test, const YamlNode *routine, Stub *stub, CodePlaces *places) {
    static const char OSBYTE[] = "OSBYTE ";
    YamlNode name = *routine;
    YamlNode number = *routine;
    Text start = {routine->text, strlen(OSBYTE)};
    int64_t only_with = ANY_CALL;
    if (!is_chip8(test) && strlen(routine->text) > start.length &&
        text_equal_nocase(start, text_of(OSBYTE)) && !strchr("+-", routine->text[start.length])) {
        name.text = "OSBYTE";
        number.text += start.length;
        if (!test_number(test, &number, 0, UINT8_MAX, &only_with)) {
            return false;
        }
    }
    stub->only_with = (int)only_with;
    return test_code_places(test, &name, places);
}

// Routines alone, or a map from each to the places that it should set.
static bool add_stubs(Test *test, const YamlNode *stubs) {
    bool is_map = stubs->kind == YAML_MAP;
    for (size_t i = 0; i < (is_map ? stubs->count : yaml_item_count(stubs)); i++) {
        Stub stub = {0};
        CodePlaces places;
        if (!read_stubbed(test, is_map ? stubs->keys[i] : yaml_item(stubs, i), &stub, &places)) {
            return false;
        }
        if (is_map && stubs->items[i]->kind != YAML_EMPTY) {
            stub.edits = test_read_edits(test, stubs->items[i]);
            stub.edit_count = stubs->items[i]->count;
            if (!stub.edits) {
                return false;
            }
        }
        for (size_t copy = 0; copy < places.count; copy++) {
            stub.address = places.items[copy].address;
            stub.placement = places.items[copy].placement;
            game_add_stub(&test->game, stub);
        }
    }
    return true;
}

// The BBC Micro's keys are given by their names or their negative INKEY numbers.
static bool hold_keys(Test *test, const YamlNode *keys) {
    KeySet held = {0};
    for (size_t i = 0; i < yaml_item_count(keys); i++) {
        const YamlNode *item = yaml_item(keys, i);
        bool may_be_named = !is_chip8(test) && item->kind == YAML_SCALAR;
        int64_t key = may_be_named
                          ? keyboard_find(test->game.machine->kind->keyboard, text_of(item->text))
                          : -1;
        // A name of the program's may be spelt like a key's, and comes first.
        Value value;
        Problem problem;
        bool is_named = key >= 0 && !(assembly_evaluate(test->suite->assembly, text_of(item->text),
                                                        &value, &problem) &&
                                      value.kind == VALUE_NUMBER && value.number < 0);
        if (!is_named && !test_number(test, item, is_chip8(test) ? 0 : -MOST_KEYS,
                                      is_chip8(test) ? CHIP8_KEYS - 1 : -1, &key)) {
            return false;
        }
        key_set_put(&held, (unsigned)(key < 0 ? -1 - key : key), true);
    }
    game_hold_keys(&test->game, held);
    return true;
}

static bool add_input(Test *test, const YamlNode *node) {
    Buffer *input = &test->game.machine->input;
    bool ok = test_bytes(test, node, 1, input);
    for (size_t i = 0; ok && is_chip8(test) && i < input->length; i++) {
        ok = input->data[i] < CHIP8_KEYS ||
             yaml_fail(&test->suite->reader, node, "'input' holds %u, and the keys are 0 to 15",
                       input->data[i]);
    }
    return ok;
}

bool test_prepare(Test *test, const YamlNode *step) {
    static const struct {
        const char *key;
        bool (*apply)(Test *test, const YamlNode *node);
    } ACTIONS[] = {{"load", load_files},
                   {"set", test_set},
                   {"stub", add_stubs},
                   {"keys", hold_keys},
                   {"input", add_input}};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(ACTIONS); i++) {
        const YamlNode *node = yaml_get(step, ACTIONS[i].key);
        ok = !node || ACTIONS[i].apply(test, node);
    }
    return ok;
}

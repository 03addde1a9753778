#include "machine/keyboard.h"

int keyboard_find(const Keyboard *keyboard, Text name) {
    for (const KeyName *row = keyboard->names; row->name; row++) {
        if (text_equal_nocase(name, text_of(row->name))) {
            return row->key;
        }
    }
    return -1;
}

bool keyboard_add(const Keyboard *keyboard, Text name, KeySet *keys, Problem *problem) {
    int key = keyboard_find(keyboard, name);
    if (key < 0) {
        return FAIL(problem, "the key '%.*s' is not %s", TEXT_ARGS(name), keyboard->summary);
    }
    key_set_put(keys, (unsigned)key, true);
    return true;
}

const char *keyboard_name(const Keyboard *keyboard, unsigned key) {
    const KeyName *row = keyboard->names;
    while (row->name && row->key != key) {
        row++;
    }
    return row->name;
}

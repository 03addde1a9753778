#include "machine/keyboard.h"

int keyboard_find(const Keyboard *keyboard, Text name) {
    for (const KeyName *row = keyboard->names; row->name; row++) {
        if (text_equal_nocase(name, text_of(row->name))) {
            return row->key;
        }
    }
    return -1;
}

const char *keyboard_name(const Keyboard *keyboard, unsigned key) {
    const KeyName *row = keyboard->names;
    while (row->name && row->key != key) {
        row++;
    }
    return row->name;
}

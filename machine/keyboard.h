// A machine's keys, by number. The BBC Micro's numbers are its internal ones: -1 - the INKEY
// number.
#ifndef ADDER_MACHINE_KEYBOARD_H
#define ADDER_MACHINE_KEYBOARD_H

#include "base/problem.h"

enum { MOST_KEYS = 128 };

// All zeros is no key.
typedef struct KeySet {
    uint64_t bits[MOST_KEYS / 64];
} KeySet;

typedef struct KeyName {
    const char *name; // matched in either letter case; NULL ends a table
    uint8_t key;
} KeyName;

typedef struct Keyboard {
    const KeyName *names; // a key's first name is the one that recordings use
    const char *summary;  // of the names, to follow "a key that is not"
} Keyboard;

// -1 if there is no such key.
int keyboard_find(const Keyboard *keyboard, Text name);

// Adds the key with that name to the set.
bool keyboard_add(const Keyboard *keyboard, Text name, KeySet *keys, Problem *problem);

// NULL if there is no such key.
const char *keyboard_name(const Keyboard *keyboard, unsigned key);

static inline bool key_set_has(KeySet set, unsigned key) {
    return set.bits[key / 64] >> key % 64 & 1;
}

static inline void key_set_put(KeySet *set, unsigned key, bool down) {
    uint64_t bit = (uint64_t)1 << key % 64;
    set->bits[key / 64] = down ? set->bits[key / 64] | bit : set->bits[key / 64] & ~bit;
}

static inline KeySet key_set_union(KeySet a, KeySet b) {
    return (KeySet){{a.bits[0] | b.bits[0], a.bits[1] | b.bits[1]}};
}

static inline bool key_set_equal(KeySet a, KeySet b) {
    return a.bits[0] == b.bits[0] && a.bits[1] == b.bits[1];
}

#endif

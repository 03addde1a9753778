// A set of targets, by their places in the project, from which the first is taken first.
#ifndef ADDER_PROJECT_BUILD_NODE_SET_H
#define ADDER_PROJECT_BUILD_NODE_SET_H

#include "base/limits.h"
#include "base/text.h"

enum { NODE_SET_WORD_BITS = 64, NODE_SET_WORDS = LIMIT_TARGETS / NODE_SET_WORD_BITS + 1 };

// All zeros is an empty set.
typedef struct NodeSet {
    uint64_t words[NODE_SET_WORDS];
} NodeSet;

static inline void node_set_add(NodeSet *set, size_t index) {
    set->words[index / NODE_SET_WORD_BITS] |= (uint64_t)1 << index % NODE_SET_WORD_BITS;
}

// False if it is empty.
static inline bool node_set_take(NodeSet *set, size_t *index) {
    for (size_t i = 0; i < NODE_SET_WORDS; i++) {
        for (size_t bit = 0; set->words[i] != 0; bit++) {
            if (set->words[i] >> bit & 1) {
                set->words[i] &= set->words[i] - 1;
                *index = i * NODE_SET_WORD_BITS + bit;
                return true;
            }
        }
    }
    return false;
}

#endif

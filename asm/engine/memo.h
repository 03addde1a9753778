// Results that are kept from pass to pass. Lists are compared by address, so the same inputs must
// give the same list in every pass; and work that was done once is not done again.
#ifndef ADDER_ASM_ENGINE_MEMO_H
#define ADDER_ASM_ENGINE_MEMO_H

#include "asm/engine/engine.h"

typedef struct MemoKey {
    const void *maker; // tells apart the things that make results
    Text text;         // compared by content, and copied
    const Name **keys; // of the arguments, or NULL; borrowed
    const Value *arguments;
    size_t count;
} MemoKey;

typedef struct Memo {
    MemoKey key;
    Value result;
    void *details; // the maker's own
} Memo;

// NULL if there is none.
Memo *memo_find(Engine *engine, MemoKey key);

// The same, among those that another engine made.
Memo *memo_find_in(Engine *engine, const Engine *owner, MemoKey key);

// Its result starts as unknown.
Memo *memo_add(Engine *engine, MemoKey key);

// A list of these bytes: the same one whenever they are the same.
Value memo_of_bytes(Engine *engine, Bytes bytes);

#endif

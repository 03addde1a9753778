#include "asm/engine/memo.h"

enum { BYTES_PER_STEP = 16 };

static uint64_t key_hash(Engine *engine, MemoKey key) {
    uint64_t hash = hash_bytes((uintptr_t)key.maker, key.text.chars, key.text.length);
    engine->steps += key.text.length / BYTES_PER_STEP;
    for (size_t i = 0; i < key.count; i++) {
        hash = value_hash(hash, key.arguments[i]);
        engine->steps += key.arguments[i].length / BYTES_PER_STEP;
    }
    return hash;
}

static bool same_name(const Name *a, const Name *b) {
    return a == b || (a && b && text_equal(a->text, b->text));
}

static bool same_key(const MemoKey *a, const MemoKey *b) {
    if (a->maker != b->maker || a->count != b->count || !text_equal(a->text, b->text)) {
        return false;
    }
    for (size_t i = 0; i < a->count; i++) {
        if ((a->keys && !same_name(a->keys[i], b->keys[i])) ||
            !value_identical(a->arguments[i], b->arguments[i])) {
            return false;
        }
    }
    return true;
}

Memo *memo_find(Engine *engine, MemoKey key) {
    return memo_find_in(engine, engine, key);
}

Memo *memo_find_in(Engine *engine, const Engine *owner, MemoKey key) {
    uint64_t hash = key_hash(engine, key);
    size_t cursor = 0;
    Memo *memo = NULL;
    do {
        memo = hash_table_next(&owner->memos, hash, &cursor);
    } while (memo && !same_key(&memo->key, &key));
    return memo;
}

Memo *memo_add(Engine *engine, MemoKey key) {
    Memo *memo = ARENA_NEW(&engine->values, Memo);
    memo->key = key;
    memo->key.text.chars = arena_copy(&engine->values, key.text.chars, key.text.length);
    memo->key.arguments = arena_copy(&engine->values, key.arguments, key.count * sizeof(Value));
    hash_table_add(&engine->memos, key_hash(engine, key), memo);
    return memo;
}

Value memo_of_bytes(Engine *engine, Bytes bytes) {
    static const char maker = 0;
    MemoKey key = {.maker = &maker, .text = text_of_bytes(bytes)};
    Memo *memo = memo_find(engine, key);
    if (!memo) {
        memo = memo_add(engine, key);
        memo->result = value_of_data(data_of_bytes(&engine->values, bytes));
    }
    return memo->result;
}

#include "base/names.h"

// Most names are short, and this reads one of those with no loop to mispredict.
static uint64_t spelling_hash(Text text) {
    uint32_t first = 0;
    uint32_t last = 0;
    if (text.length == 0 || text.length > 2 * sizeof first) {
        return hash_bytes(0, text.chars, text.length);
    }
    if (text.length >= sizeof first) {
        memcpy(&first, text.chars, sizeof first);
        memcpy(&last, text.chars + text.length - sizeof last, sizeof last);
    } else {
        first = (uint8_t)text.chars[0] | (uint32_t)(uint8_t)text.chars[text.length / 2] << 8;
        last = (uint8_t)text.chars[text.length - 1];
    }
    return hash_mix(hash_mix(text.length, first), last);
}

static Name *find_hashed(const Names *names, Text text, uint64_t hash) {
    size_t cursor = 0;
    Name *name = hash_table_next(&names->table, hash, &cursor);
    while (name && !text_equal(name->text, text)) {
        name = hash_table_next(&names->table, hash, &cursor);
    }
    return name;
}

Name *names_find(const Names *names, Text text) {
    return find_hashed(names, text, spelling_hash(text));
}

Name *names_private(Names *names, Text text) {
    Name *name = ARENA_NEW(&names->arena, Name);
    name->text = text;
    return name;
}

Name *names_intern(Names *names, Text text) {
    uint64_t hash = spelling_hash(text);
    Name *name = find_hashed(names, text, hash);
    if (!name) {
        name = names_private(names, text);
        name->text.chars = arena_string(&names->arena, text);
        hash_table_add(&names->table, hash, name);
    }
    return name;
}

void names_free(Names *names) {
    hash_table_free(&names->table);
    arena_free(&names->arena);
}

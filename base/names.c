#include "base/names.h"

static Name *find_hashed(const Names *names, Text text, uint64_t hash) {
    size_t cursor = 0;
    Name *name = hash_table_next(&names->table, hash, &cursor);
    while (name && !text_equal(name->text, text)) {
        name = hash_table_next(&names->table, hash, &cursor);
    }
    return name;
}

Name *names_find(const Names *names, Text text) {
    return find_hashed(names, text, hash_bytes(0, text.chars, text.length));
}

Name *names_private(Names *names, Text text) {
    Name *name = ARENA_NEW(&names->arena, Name);
    name->text = text;
    return name;
}

Name *names_intern(Names *names, Text text) {
    uint64_t hash = hash_bytes(0, text.chars, text.length);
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

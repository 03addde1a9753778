#include "asm/index/index.h"

uint8_t index_space(const Index *index, NameKind kind) {
    // An Octo macro is called as a routine is, so there it shares their space.
    bool is_apart = kind == NAME_FUNCTION || kind == NAME_SECTION || kind == NAME_POOL ||
                    (kind == NAME_MACRO && index->syntax == SYNTAX_BEEB);
    return (uint8_t)(is_apart ? kind : NAME_LABEL);
}

NameKind index_kind_named_by(Text call) {
    bool is_section = text_is(call, "section") || text_is(call, "origin") ||
                      text_is(call, "size") || text_is(call, "bytes");
    return is_section                                          ? NAME_SECTION
           : text_is(call, "pool") || text_is(call, "reserve") ? NAME_POOL
                                                               : NAME_UNDEFINED;
}

static IndexScope *scope_in_file(const Index *index, uint32_t position) {
    size_t low = 0;
    for (size_t high = index->scopes.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (index->scopes.items[middle]->span.start <= position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    IndexScope *scope = low > 0 ? index->scopes.items[low - 1] : NULL;
    while (scope && !span_holds(scope->span, position)) {
        scope = scope->parent;
    }
    return scope;
}

IndexScope *index_scope_at(const Index *index, uint32_t position) {
    IndexScope *scope = NULL;
    while (position != 0 && !(scope = scope_in_file(index, position))) {
        position = source_file_at(index->sources, position)->origin.start;
    }
    return scope;
}

static uint64_t entry_hash(const IndexScope *scope, uint8_t space, Text name) {
    return hash_bytes(hash_mix((uintptr_t)scope, space), name.chars, name.length);
}

IndexEntry *index_find_in(const Index *index, const IndexScope *scope, NameKind like, Text name) {
    uint8_t space = index_space(index, like);
    uint64_t hash = entry_hash(scope, space, name);
    size_t cursor = 0;
    IndexEntry *entry = NULL;
    do {
        entry = hash_table_next(&index->by_name, hash, &cursor);
    } while (entry &&
             !(entry->scope == scope && entry->space == space && text_equal(entry->name, name)));
    return entry;
}

IndexEntry *index_find(const Index *index, const IndexScope *scope, NameKind like, Text name) {
    IndexEntry *entry = NULL;
    while (!(entry = index_find_in(index, scope, like, name)) && scope) {
        scope = scope->parent;
    }
    return entry;
}

IndexEntry *index_enter(Index *index, IndexScope *scope, NameKind kind, Text name) {
    IndexEntry *entry = index_find_in(index, scope, kind, name);
    if (!entry) {
        entry = arena_alloc(&index->arena, sizeof *entry);
        *entry = (IndexEntry){.name = name, .scope = scope, .space = index_space(index, kind)};
        hash_table_add(&index->by_name, entry_hash(scope, entry->space, name), entry);
        ARRAY_PUSH(index->entries, entry);
    }
    return entry;
}

size_t index_first_occurrence(const Index *index, uint32_t position) {
    size_t low = 0;
    for (size_t high = index->occurrences.count; low < high;) {
        size_t middle = (low + high) / 2;
        Span span = index->occurrences.items[middle].span;
        if (span.start + span.length < position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Occurrence *index_occurrence_at(const Index *index, uint32_t position) {
    size_t first = index_first_occurrence(index, position);
    bool found =
        first < index->occurrences.count && index->occurrences.items[first].span.start <= position;
    return found ? &index->occurrences.items[first] : NULL;
}

const Fact *index_result_at(const Index *index, uint32_t position) {
    const Fact *innermost = NULL;
    for (size_t i = 0; i < index->results.count; i++) {
        const Fact *result = index->results.items[i];
        innermost = span_holds(result->span, position) ? result : innermost;
    }
    return innermost;
}

void index_free(Index *index) {
    if (index) {
        arena_free(&index->arena);
        hash_table_free(&index->by_name);
        ARRAY_FREE(index->entries);
        ARRAY_FREE(index->occurrences);
        ARRAY_FREE(index->scopes);
        ARRAY_FREE(index->blocks);

        ARRAY_FREE(index->results);
        ARRAY_FREE(index->nameless_reads);
        free(index);
    }
}

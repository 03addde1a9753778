#include "asm/index/facts.h"

void observed_merge(Observed *all, Observed more) {
    if (all->times == 0) {
        all->first = more.first;
    }
    all->varies |= more.varies || !value_identical(all->first, more.first);
    all->times += more.times;
}

// Statements count by position, since each expansion of a macro may have copies of its own. All the
// calls of a macro bind the same parameters, and count as one.
static uint64_t identity_of(const Statement *statement) {
    return !statement                          ? 0
           : statement->kind == STATEMENT_CALL ? (uintptr_t)statement->name
                                               : statement->span.start;
}

void facts_add(Facts *facts, FactKind kind, Span span, const Name *name, const Statement *statement,
               Value value) {
    uint64_t target = identity_of(statement);
    uint64_t hash = hash_mix(hash_mix((uintptr_t)name, (uint64_t)span.start << 8 | kind), target);
    size_t cursor = 0;
    Fact *fact = NULL;
    do {
        fact = hash_table_next(&facts->table, hash, &cursor);
    } while (fact && !(fact->kind == kind && fact->span.start == span.start && fact->name == name &&
                       identity_of(fact->statement) == target));
    if (!fact) {
        fact = arena_alloc(&facts->arena, sizeof *fact);
        *fact = (Fact){.kind = kind, .span = span, .name = name, .statement = statement};
        hash_table_add(&facts->table, hash, fact);
        ARRAY_PUSH(facts->list, fact);
    }
    observed_merge(&fact->observed, (Observed){.first = value, .times = 1});
}

void facts_free(Facts *facts) {
    arena_free(&facts->arena);
    hash_table_free(&facts->table);
    ARRAY_FREE(facts->list);
}

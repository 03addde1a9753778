// A name means what the engine took it for. Where the engine never read it, as in an arm that was
// not taken, it means the nearest definition in the scopes around its text.
#include "asm/index/build.h"

static IndexScope *scope_of_definition(const Index *index, const NameMention *mention) {
    IndexScope *scope = index_scope_at(index, mention->span.start);
    if (mention->kind == NAME_PARAMETER || mention->kind == NAME_LOOP_VARIABLE) {
        return scope;
    }
    if (mention->kind == NAME_FUNCTION) {
        return scope ? scope->parent : NULL;
    }
    bool is_global = index->syntax == SYNTAX_OCTO || mention->reach == LABEL_GLOBAL ||
                     index_space(index, mention->kind) != index_space(index, NAME_LABEL);
    return is_global ? NULL : scope && mention->reach == LABEL_PARENT ? scope->parent : scope;
}

static IndexEntry *define(Index *index, const NameMention *mention) {
    IndexEntry *entry =
        index_enter(index, scope_of_definition(index, mention), mention->kind, mention->name);
    IndexScope *body = mention->body_at ? index_scope_at(index, mention->body_at) : NULL;
    if (entry->kind == NAME_UNDEFINED) {
        entry->kind = mention->kind;
        entry->span = mention->span;
        entry->statement = mention->statement;
        entry->body = body;
    }
    if (body) {
        body->owner = entry;
    }
    return entry;
}

// The entry for the name that a statement bound while the program ran, or NULL.
static IndexEntry *entry_of_binding(const Index *index, const Fact *fact) {
    const Statement *statement = fact->statement;
    Text name = fact->name->text;
    if (statement && statement->kind == STATEMENT_CALL) {
        const IndexEntry *macro = index_find_in(index, NULL, NAME_MACRO, statement->name->text);
        IndexEntry *near =
            index_find(index, index_scope_at(index, fact->span.start), NAME_LABEL, name);
        bool is_own =
            near && near->kind == NAME_PARAMETER && near->scope && near->scope->owner == macro;
        return is_own || !macro ? near : index_find_in(index, macro->body, NAME_PARAMETER, name);
    }
    bool is_function = statement && statement->kind == STATEMENT_FUNCTION;
    NameKind like = is_function                                       ? NAME_FUNCTION
                    : statement && statement->kind == STATEMENT_MACRO ? NAME_MACRO
                                                                      : NAME_LABEL;
    name = text_from(name, is_function && name.length > 0);
    return index_find(index, index_scope_at(index, statement ? statement->span.start : 0), like,
                      name);
}

static void note_definition_ran(Index *index, const Fact *fact) {
    const Statement *statement = fact->statement;
    IndexEntry *entry = entry_of_binding(index, fact);
    if (!entry && statement && statement->kind == STATEMENT_FUNCTION) {
        return;
    }
    if (!entry) {
        // It is predefined, or a generator made it.
        entry = index_enter(
            index, index->syntax == SYNTAX_OCTO ? NULL : index_scope_at(index, fact->span.start),
            NAME_LABEL, fact->name->text);
        entry->kind = fact->span.start ? NAME_LABEL : NAME_PREDEFINED;
        entry->statement = fact->span;
    } else if (!statement || fact->span.start == 0) {
        entry->kind = NAME_PREDEFINED;
    } else if (entry->observed.times == 0 && index->syntax == SYNTAX_BEEB &&
               entry->statement.start != fact->span.start) {
        entry->statement = fact->span;
        entry->span = source_find_word(index->sources, fact->span, entry->name);
        entry->body = entry->kind == NAME_MACRO || entry->kind == NAME_FUNCTION
                          ? index_scope_at(index, fact->span.start)
                          : entry->body;
    }
    observed_merge(&entry->observed, fact->observed);
}

static void add_occurrence(Index *index, Span span, IndexEntry *entry, bool defines) {
    for (size_t i = index->occurrences.count;
         i-- > 0 && index->occurrences.items[i].span.start == span.start;) {
        if (index->occurrences.items[i].entry == entry) {
            return;
        }
    }
    ARRAY_PUSH(index->occurrences, (Occurrence){span, entry, defines});
}

// False if the engine never read the name here.
static bool follow_reads(Index *index, const HashTable *reads, const NameMention *mention) {
    bool was_read = false;
    size_t cursor = 0;
    uint64_t hash = hash_mix(0, mention->read_at);
    for (const Fact *fact; (fact = hash_table_next(reads, hash, &cursor));) {
        IndexEntry *entry =
            text_equal(fact->name->text, mention->name) ? entry_of_binding(index, fact) : NULL;
        if (entry) {
            add_occurrence(index, mention->span, entry, false);
            was_read = true;
        }
        // These are gone when the pass ends, so their uses alone tell their values.
        if (entry && (entry->kind == NAME_PARAMETER || entry->kind == NAME_LOOP_VARIABLE)) {
            observed_merge(&entry->observed, fact->observed);
        }
    }
    return was_read;
}

static void resolve_member(Index *index, const NameMention *mention) {
    const Occurrence *before =
        index->occurrences.count > 0 ? &ARRAY_LAST(index->occurrences) : NULL;
    bool has_braces = before &&
                      before->span.start + before->span.length + 1 == mention->span.start &&
                      before->entry->body;
    IndexEntry *entry =
        has_braces ? index_find_in(index, before->entry->body, NAME_LABEL, mention->name) : NULL;
    if (entry) {
        add_occurrence(index, mention->span, entry, false);
    }
}

static void resolve_use(Index *index, const NameMention *mention) {
    const IndexScope *scope = index_scope_at(index, mention->span.start);
    if (scope && span_holds(scope->header, mention->span.start)) {
        scope = scope->parent;
    }
    IndexEntry *entry = mention->callee
                            ? index_find(index, scope, NAME_FUNCTION, text_of(mention->callee))
                            : index_find(index, scope, mention->kind, mention->name);
    if (mention->callee) {
        entry = entry && entry->body
                    ? index_find_in(index, entry->body, NAME_PARAMETER, mention->name)
                    : NULL;
    }
    if (!entry && mention->role == ROLE_USE) {
        entry = index_enter(index, NULL, mention->kind, mention->name);
    }
    if (entry) {
        add_occurrence(index, mention->span, entry, false);
    }
}

static int compare_results(const void *a, const void *b) {
    uint32_t left = (*(const Fact *const *)a)->span.start;
    uint32_t right = (*(const Fact *const *)b)->span.start;
    return (left > right) - (left < right);
}

static void take_facts(Index *index, const Facts *facts, HashTable *reads) {
    for (size_t i = 0; i < facts->list.count; i++) {
        Fact *fact = facts->list.items[i];
        if (fact->kind == FACT_DEFINED) {
            note_definition_ran(index, fact);
        } else if (fact->kind == FACT_READ && statement_is_nameless_label(fact->statement)) {
            ARRAY_PUSH(index->nameless_reads, fact);
        } else if (fact->kind == FACT_READ) {
            hash_table_add(reads, hash_mix(0, fact->span.start), fact);
        } else if (fact->kind == FACT_RESULT) {
            ARRAY_PUSH(index->results, fact);
        }
    }
    if (index->results.count > 0) {
        qsort(index->results.items, index->results.count, sizeof(Fact *), compare_results);
    }
}

Index *index_build(const IndexInput *input) {
    Index *index = memory_zeroed(1, sizeof *index);
    index->syntax = input->syntax;
    index->sources = input->sources;
    NameMentions mentions = {0};
    HashTable reads = {0};
    index_collect(index, input, &mentions);
    for (size_t i = 0; i < mentions.count; i++) {
        if (mentions.items[i].role == ROLE_DEFINITION) {
            mentions.items[i].entry = define(index, &mentions.items[i]);
        }
    }
    take_facts(index, input->facts, &reads);
    uint32_t covered = 0;
    for (size_t i = 0; i < mentions.count; i++) {
        const NameMention *mention = &mentions.items[i];
        size_t before = index->occurrences.count;
        if (mention->span.start < covered) {
            continue;
        }
        if (mention->entry) {
            add_occurrence(index, mention->span, mention->entry, true);
        } else if (!follow_reads(index, &reads, mention)) {
            (mention->is_member ? resolve_member : resolve_use)(index, mention);
        }
        covered = index->occurrences.count > before ? mention->span.start + mention->span.length
                                                    : covered;
    }
    hash_table_free(&reads);
    ARRAY_FREE(mentions);
    return index;
}

// Where each name is defined and used. It covers all the text that was parsed, whether or not it
// ran, and is as whole as it can be when the program has errors. assembly_index gives it.
#ifndef ADDER_ASM_INDEX_INDEX_H
#define ADDER_ASM_INDEX_INDEX_H

#include "asm/assemble.h"
#include "asm/index/facts.h"
#include "asm/ir/notes.h"

// The text of braces, a loop, a macro or a function. All the trips and calls share one.
typedef struct IndexScope {
    Span span;
    Span header; // a loop's first statement, whose operands do not see the loop's variable
    struct IndexScope *parent; // NULL at the top level
    struct IndexEntry *owner;  // the macro or the function, or the label just before the braces
    bool is_macro;
} IndexScope;

// One name in one scope. It may have several definitions, as in the arms of an IF.
typedef struct IndexEntry {
    Text name;
    NameKind kind;
    IndexScope *scope; // NULL at the top level
    IndexScope *body;  // the scope that it owns, or NULL
    Span span;         // of the name in the definition that ran, or the first; may be NO_SPAN
    Span statement;    // of that definition
    Observed observed;
    uint8_t space; // names of different spaces never clash; see index_space
} IndexEntry;

// A name in the text. One in a macro that means different things in different calls has an
// occurrence for each.
typedef struct Occurrence {
    Span span;
    IndexEntry *entry;
    bool defines;
} Occurrence;

typedef struct Index {
    Syntax syntax;
    const SourceMap *sources;
    Arena arena;
    HashTable by_name;
    ARRAY(IndexEntry *) entries;

    // These are in order of position.
    ARRAY(Occurrence) occurrences;
    ARRAY(IndexScope *) scopes;
    ARRAY(Span) blocks; // the scopes, the sections and the arms of each IF

    ARRAY(const Fact *) results; // of calls

    ARRAY(const Fact *) nameless_reads; // of @- and @+, which have no entries
} Index;

static inline bool span_holds(Span span, uint32_t position) {
    return position >= span.start && position < span.start + span.length;
}

uint8_t index_space(const Index *index, NameKind kind);

// The innermost scope whose text holds the position, or holds the INCLUDE that led to it.
IndexScope *index_scope_at(const Index *index, uint32_t position);

// The entry in exactly this scope, or NULL. `like` is any kind from the name space to look in.
IndexEntry *index_find_in(const Index *index, const IndexScope *scope, NameKind like, Text name);

// The entry in this scope or the nearest one around it, or NULL.
IndexEntry *index_find(const Index *index, const IndexScope *scope, NameKind like, Text name);

// The number of the first occurrence that ends at or after the position.
size_t index_first_occurrence(const Index *index, uint32_t position);

// The first occurrence that the position is in or just after, or NULL.
const Occurrence *index_occurrence_at(const Index *index, uint32_t position);

// The innermost call around the position that gave a value, or NULL.
const Fact *index_result_at(const Index *index, uint32_t position);

// What the string that is the first argument of this @ call names, or NAME_UNDEFINED.
NameKind index_kind_named_by(Text call);

// Makes the entry if there is none.
IndexEntry *index_enter(Index *index, IndexScope *scope, NameKind kind, Text name);
void index_free(Index *index);

#endif

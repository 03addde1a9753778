// Makes the index in two steps. collect.c finds the scopes and every mention of a name in the text;
// resolve.c decides what each mention means.
#ifndef ADDER_ASM_INDEX_BUILD_H
#define ADDER_ASM_INDEX_BUILD_H

#include "asm/index/index.h"

typedef ARRAY(Unit) UnitList;

typedef struct IndexInput {
    Syntax syntax;
    const SourceMap *sources;
    UnitList units; // all that was parsed
    const ParseNotes *notes;
    const Facts *facts;
} IndexInput;

// Borrows all that the input points to. Release it with index_free.
Index *index_build(const IndexInput *input);

// ---- Between the two steps

// Where two mentions share a place, the earlier role here wins.
typedef enum NameRole {
    ROLE_DEFINITION,
    ROLE_USE,
    ROLE_POSSIBLE_USE, // it counts only if something has that name
} NameRole;

typedef struct NameMention {
    Span span;
    Text name;
    uint8_t role;     // a NameRole
    uint8_t kind;     // a NameKind: the one defined, or for a use any from the right name space
    uint8_t reach;    // of a label: a LabelReach
    uint32_t body_at; // a position in the scope that the definition owns, or 0
    bool is_member;   // it follows a dot, and is sought in the braces of the name before it
    uint32_t read_at; // where the engine would have read it, or 0
    Span statement;
    const char *callee; // for the key of an argument: the function whose parameter it may name
    IndexEntry *entry;  // of a definition, once it is entered
} NameMention;

typedef ARRAY(NameMention) NameMentions;

// Also fills in the scopes and blocks of the index. Leaves every list in order of position.
void index_collect(Index *index, const IndexInput *input, NameMentions *mentions);

#endif

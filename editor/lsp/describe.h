// What is said of a name, in hovers, completions and outlines.
#ifndef ADDER_EDITOR_LSP_DESCRIBE_H
#define ADDER_EDITOR_LSP_DESCRIBE_H

#include "editor/lsp/request.h"

typedef struct KindDescription {
    const char *noun;
    int symbol_kind; // these two are the protocol's numbers
    int completion_kind;
} KindDescription;

const KindDescription *describe_kind(NameKind kind);

// In the program's own notation.
const char *describe_address(Arena *arena, const Assembly *assembly, uint32_t address);
const char *describe_value(Arena *arena, const Assembly *assembly, Value value);

// Its value, a macro's parameters, or "".
const char *describe_briefly(Arena *arena, const Assembly *assembly, const IndexEntry *entry);

// The parameters of a macro or a function, in order.
typedef ARRAY(Text) TextList;
void describe_parameters(const Index *index, const IndexEntry *entry, TextList *names);

// The comment beside or above its definition, as Markdown, or "".
const char *describe_comment(Arena *arena, Analysis *program, const IndexEntry *entry);

// Whether the name holds the query's letters in order, in any letter case.
bool name_matches(Text name, Text query);

#endif

// What only running the program can tell the index. A statement in a loop or a macro repeats its
// facts, and they are kept once.
#ifndef ADDER_ASM_INDEX_FACTS_H
#define ADDER_ASM_INDEX_FACTS_H

#include "asm/ir/statement.h"
#include "base/value.h"

// The values that one piece of text had, over all the times that it ran.
typedef struct Observed {
    Value first;
    uint32_t times;
    bool varies;
} Observed;

typedef enum FactKind {
    FACT_DEFINED, // `statement`, at `span`, gave `name` a value; NULL for a predefined name
    FACT_READ,    // the `name` at `span` meant what `statement` defined
    FACT_RESULT,  // the call at `span` gave a value
    FACT_ARM,     // the arm of an IF whose inside is `span` was taken (1) or passed over (0)
} FactKind;

typedef struct Fact {
    FactKind kind;
    Span span;
    const Name *name;
    const Statement *statement;
    Observed observed;
} Fact;

// All zeros is an empty set.
typedef struct Facts {
    Arena arena;
    HashTable table;
    ARRAY(Fact *) list; // in the order in which they first came about
} Facts;

void facts_add(Facts *facts, FactKind kind, Span span, const Name *name, const Statement *statement,
               Value value);
void observed_merge(Observed *all, Observed more);
void facts_free(Facts *facts);

#endif

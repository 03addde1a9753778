// What the engine knows about names: scopes, bindings, and the uses that are still open.
#ifndef ADDER_ASM_ENGINE_SYMBOLS_H
#define ADDER_ASM_ENGINE_SYMBOLS_H

#include "asm/ir/dialect.h"

typedef enum BindingKind {
    BINDING_LABEL,
    BINDING_CONSTANT,
    BINDING_ALIAS,
    BINDING_MACRO,
    BINDING_FUNCTION,
    BINDING_TRANSIENT, // a macro parameter or a loop variable: never read before it is made
    BINDING_HIDDEN,    // a fact about a section or a reservation, under a name of the engine's own
    BINDING_BUILT_IN,
    BINDING_ADDRESS, // P%
    BINDING_CPU,
} BindingKind;

enum { EVERY_PASS = UINT16_MAX - 1 };

// How a macro's argument was written. It decides the form of an operand that is just that name.
typedef enum OperandMark { MARK_NONE, MARK_IMMEDIATE, MARK_ABSOLUTE } OperandMark;

typedef struct Binding {
    Name *name;
    struct Binding *shadowed; // the next one out with this name, while its scope is open
    struct Binding *sibling;
    struct Scope *scope;
    const Statement *statement; // NULL if the program did not make it
    Value value;
    union {
        struct Scope *inner;   // of a label: the braces or the macro call right after it
        struct Binding *label; // of a parameter or a constant: the label that is its whole value
    };
    uint32_t cycles;         // the running total where it was made; see cycles.h
    uint32_t earlier_cycles; // and that of the pass before
    uint32_t pending;        // from 1, if its value in this pass rests on a guess
    union {
        uint32_t place;      // a label's segment; the address at which a constant was assigned
        uint32_t open_calls; // of a function
    };
    uint16_t pass;       // in which it was last made; one before the previous pass is absent
    uint16_t read_pass;  // in which it was last read
    uint16_t guess_pass; // in which it was last read before being made
    uint8_t kind;        // a BindingKind
    bool inexact : 1;    // see cascade.h
    unsigned mark : 2;   // of a parameter: an OperandMark
} Binding;

// Identified by parent, opener and trip, so that it is the same scope in every pass.
typedef struct Scope {
    struct Scope *parent;
    const Statement *opener;
    struct Scope *successor; // the scope entered after this one, last time
    Binding *bindings;
    uint32_t trip;
    uint32_t entered;         // by the engine's clock
    uint32_t address;         // on entry
    uint32_t nameless_labels; // placed since then
    uint16_t depth;
    uint16_t pass;
} Scope;

typedef struct Symbols {
    Scope top;
    Scope *current;
    Scope *last_entered;
    uint32_t clock;
    bool has_earlier_scopes; // so entering one may find it already made
    ARRAY(Scope *) scopes;
    HashTable scope_index; // of the first scope_index.count scopes; filled only on demand
    ARRAY(Binding *) bindings;
    HashTable binding_index; // likewise
    Binding *spare_transients;
    size_t open_guesses; // bindings read early that this pass has not made yet
} Symbols;

// A use of a name that has no binding.
typedef struct MissingName {
    Name *name;
    Span span;
    const Statement *statement;
    const Expansion *expansion;
    Scope *scope;
    size_t diagnostics_before;
    bool used_elsewhere;
    bool is_macro;
    bool in_own_definition;
} MissingName;

// A macro's argument, between its evaluation and its binding.
typedef struct Argument {
    Value value;
    uint32_t pending;
    Binding *label;
    OperandMark mark;
} Argument;

// ---- Assignments that rest on guesses

// One name in such an assignment, as it was found.
typedef struct Leaf {
    Value value;
    Name *missing;    // it had no binding
    Binding *early;   // or its binding had not been made yet
    uint32_t pending; // or its binding rested on a guess itself
} Leaf;

typedef struct Pending {
    Name *name;
    Binding *binding; // NULL for a macro argument
    Scope *scope;
    const Term *terms;
    Span span;
    Value value;
    uint32_t first_leaf;
    uint32_t leaf_count;
    uint32_t next_leaf; // the search's place among them
    uint8_t state;
    bool repeatable; // it depends on nothing but its leaves
} Pending;

#endif

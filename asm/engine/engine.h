// The state of a run, shared by the files of this folder. passes.c explains how it is used.
#ifndef ADDER_ASM_ENGINE_ENGINE_H
#define ADDER_ASM_ENGINE_ENGINE_H

#include "asm/ir/dialect.h"

// ---- Names and scopes

typedef enum BindingKind {
    BINDING_LABEL,
    BINDING_CONSTANT,
    BINDING_ALIAS,
    BINDING_MACRO,
    BINDING_TRANSIENT, // a macro parameter or a loop variable: never read before it is made
    BINDING_BUILT_IN,
    BINDING_ADDRESS, // P%
    BINDING_CPU,
} BindingKind;

enum { EVERY_PASS = UINT16_MAX - 1 };

typedef struct Binding {
    Name *name;
    struct Binding *shadowed; // the next one out with this name, while its scope is open
    struct Binding *sibling;
    struct Scope *scope;
    const Statement *statement; // NULL if the program did not make it
    Value value;
    uint32_t pending;    // from 1, if its value in this pass rests on a guess
    uint32_t place;      // a label's segment; the address at which a constant was assigned
    uint16_t pass;       // in which it was last made; one before the previous pass is absent
    uint16_t read_pass;  // in which it was last read
    uint16_t guess_pass; // in which it was last read before being made
    uint8_t kind;        // a BindingKind
    bool doubtful;       // see adrift.h
} Binding;

// Identified by parent, opener and trip, so that it is the same scope in every pass.
typedef struct Scope {
    struct Scope *parent;
    const Statement *opener;
    struct Scope *successor; // the scope entered after this one, last time
    Binding *bindings;
    uint32_t trip;
    uint32_t entered; // by the engine's clock
    uint32_t address; // on entry
    uint16_t depth;
    uint16_t pass;
} Scope;

typedef struct Symbols {
    Scope top;
    Scope *current;
    Scope *last_entered;
    uint32_t clock;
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

// ---- Memory

typedef enum ByteFlag {
    BYTE_USED = 1,
    BYTE_GUARD = 2,
    BYTE_PEEKED = 4,  // read with Octo's @ while unused
    BYTE_WRITTEN = 8, // in this pass, even if cleared since
    BYTE_COPIED = 16, // by COPYBLOCK, and not by a statement that could hold a placeholder
} ByteFlag;

// Bits that Octo's @ cannot see until a label is reached, because Octo patches them in only then.
typedef struct Veil {
    const Name *until;
    uint8_t mask;
} Veil;

// The first byte at which the present run of code went where it must not.
typedef struct Trespass {
    const Statement *statement; // NULL if it has not
    const Expansion *expansion;
    uint32_t address;
    uint32_t count;
    size_t placements_before;
} Trespass;

typedef struct Observation {
    uint32_t address;
    Bytes bytes;
    Span span;
} Observation;

typedef struct FinalRead {
    uint32_t start;
    uint32_t end;
    Span span;
} FinalRead;

// How far the address can be believed. See adrift.h.
typedef enum Bearing {
    BEARING_SURE,
    BEARING_ADRIFT, // something above has an unknown size
    BEARING_LOST,   // the origin is unknown, so nothing is written
} Bearing;

typedef struct Image {
    uint8_t *bytes; // these outlive a pass, as in BeebAsm
    uint8_t *flags;
    uint32_t low; // the range in which flags may be set
    uint32_t high;
    uint32_t address;
    uint32_t end;     // one past the highest byte emitted
    uint32_t segment; // counts the statements that set the address outright
    uint8_t bearing;  // a Bearing
    bool entry_reserved;
    Trespass overlap;
    Trespass guard;
    Trespass overflow;
    bool overlapped;
    Veil *veils;
    ARRAY(Observation) observations; // bytes that SAVE or COPYBLOCK took before they were written
    uint8_t *final;                  // the image that the last round ended with, for @bytes
    uint64_t final_hash;
    ARRAY(FinalRead) final_reads;
} Image;

// ---- Control flow

// A file, or a macro's body, that is being run.
typedef struct Frame {
    const Statement *next;
    const Statement *end;
    const Statement *call;      // the macro call or the INCLUDE; NULL for a source
    const Expansion *expansion; // made on demand
    const char *path;           // NULL for a macro
    size_t first_block;
    uint32_t occurrence; // tells apart the inclusions of one file
} Frame;

// An open brace, loop or macro call.
typedef struct Block {
    const Statement *opener;
    Binding *transients;
    double limit;
    double step;
    uint32_t trip;
} Block;

// A choice that shapes the layout and rested on a guess.
typedef struct Decision {
    const Statement *statement;
    uint64_t outcome;
} Decision;

typedef ARRAY(Decision) Decisions;

// The first binding in a pass that turned out to differ from what had been assumed.
typedef struct Change {
    const Binding *binding;
    Value before;
    Value after;
} Change;

// See probe.c.
typedef struct Suspect {
    const Statement *statement;
    const Scope *scope;
    int64_t value;
} Suspect;

typedef struct Probe {
    enum { PROBE_WAITING, PROBE_NUDGING, PROBE_WATCHING, PROBE_DONE } phase;
    ARRAY(Suspect) suspects;
    size_t next;
} Probe;

// The state behind the dotted paths of BeebAsm's -dd.
typedef struct PathStep {
    const char *path;
    uint32_t address;
    uint32_t scope_number;
} PathStep;

typedef struct LabelPaths {
    PathStep last;
    ARRAY(PathStep) stack;
    uint32_t scopes_opened;
} LabelPaths;

typedef struct ListedBinding {
    const Binding *binding;
    const char *path;
} ListedBinding;

typedef struct Lock {
    const char *name;
    Span span;
} Lock;

enum { FIRST_MAPPED_CHARACTER = 32, MAPPED_CHARACTERS = 95 };

typedef struct Engine {
    const AssemblyOptions *options;
    const Dialect *dialect;
    void *parser;
    Assembly *assembly;
    Program program;
    Unit main;
    Arena records;    // scopes and bindings
    Arena values;     // strings and generator results
    Arena pass_arena; // emptied before each pass
    HashTable units;  // parsed includes and computed text
    HashTable memos;  // generator results
    Symbols symbols;
    Image image;
    Probe probe;
    Name *verbose_name;

    uint16_t pass;
    uint64_t steps;
    bool halted;             // a limit was passed
    bool finished;           // the passes are over
    bool keeping;            // this is BeebAsm's second pass
    bool growing;            // an operand that was once wide stays wide
    HashTable wide;          // those operands
    bool trusting;           // no error is withheld as a symptom
    bool recording;          // placements are wanted
    Diagnostics portability; // for --strict: what the original tool would refuse

    // Of this pass.
    bool unsettled; // another must follow, so its output does not matter
    bool demanded_unknown;
    bool lost_text;
    bool withheld; // an error was taken for a symptom
    Span first_unknown;
    Change change;
    uint64_t fingerprint;
    int32_t drift; // how far this part of the program has moved since the last pass
    Decisions decisions;
    Decisions earlier_decisions;
    ARRAY(MissingName) missing;
    ARRAY(Unit) skipped; // statements under an unknown IF or FOR
    ARRAY(Pending) pendings;
    ARRAY(Leaf) leaves;
    ARRAY(ListedBinding) listed;
    ARRAY(Lock) locks;
    ARRAY(Frame) frames;
    ARRAY(Block) blocks;
    LabelPaths paths;
    uint8_t cpu;
    uint8_t character_map[MAPPED_CHARACTERS];
    uint32_t random;
    bool saved_unnamed;

    // Of this statement.
    const Statement *statement;
    ARRAY(Value) stack;
    ARRAY(Leaf) arguments; // of a macro call
    const Name *assigning; // the name whose right side is being evaluated
    bool capturing;        // leaves are being recorded
    bool guessed;          // the expression has read something not yet settled
    bool doubtful;         // the statement has read a value that rests on a wrong address
    bool impure;           // the expression has read something other than names
    const Leaf *replay;    // pending.c is evaluating again: names take these values, silently
    unsigned eval_depth;
    Buffer scratch;
} Engine;

#endif

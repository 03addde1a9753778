// One run through the statements. Each pass starts from an empty Pass, so nothing here carries
// over.
#ifndef ADDER_ASM_ENGINE_PASS_H
#define ADDER_ASM_ENGINE_PASS_H

#include "asm/engine/evaluation_state.h"
#include "asm/engine/image_state.h"

// How a pass behaves. Only passes.c chooses these; no other file asks which pass it is.
typedef struct PassRules {
    bool looks_down;         // an earlier pass has left values for the names defined further down
    bool keeps_assignments;  // as BeebAsm's second pass keeps the values from its first
    bool sizes_only_grow;    // an operand that was once wide stays wide
    bool pads_packed_data;   // to the longest that it has been; see padding.h
    bool reports_cascades;   // no error is withheld as the result of another; see cascade.h
    bool records_placements; // they cost memory, so they are kept only on demand
    bool is_trial;           // some choices are pinned, and its results will be dropped
    bool is_finished;        // the passes are over, and only assembly_evaluate runs
} PassRules;

// A file, or a macro's body, that is being run.
typedef struct Frame {
    const Statement *next;
    const Statement *end;
    const Statement *call;      // the macro call or the INCLUDE; NULL for a source
    const Expansion *expansion; // made on demand
    const char *path;           // NULL for a macro
    size_t first_block;
    uint32_t occurrence;    // tells apart the inclusions of one file
    uint32_t library_use;   // from 1, if it is a file of the library
    bool may_repeat_macros; // macros are global, yet each scope may include the file
} Frame;

// A file of the library that a scope has included, and the code that it made.
typedef struct LibraryUse {
    const char *path;
    const Scope *scope;
    uint32_t start;
    uint32_t end;
    const Statement *cleared_by; // or NULL
} LibraryUse;

// An open brace, loop or macro call.
typedef struct Block {
    const Statement *opener;
    Binding *transients;
    union {
        struct { // of a FOR
            double limit;
            double step;
        };
        struct {                    // of a @for
            const Value *arguments; // NULL if some are unknown
            ItemCursor cursor;
        };
    };
    uint32_t trip;
    uint32_t trips; // of a @for, in all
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
    size_t placements_before;
} ListedBinding;

typedef struct Lock {
    const char *name;
    Span span;
} Lock;

// See code_trace.h.
typedef struct TracedInstruction {
    const Scope *scope;
    uint32_t address;
    uint32_t target;
    uint32_t next; // the one after it in the same run of bytes, from 1
    uint16_t home;
    uint16_t target_home; // 0 unless the target is a label
    uint8_t size;
    bool runs_on;
    bool has_target;
    bool is_indirect;
} TracedInstruction;

typedef struct TracedRead {
    uint64_t user; // the definition that it goes into
    uint64_t used;
    const Binding *label; // if that is what was read
    Span span;
} TracedRead;

typedef struct CodeTrace {
    ARRAY(TracedInstruction) instructions;
    ARRAY(TracedRead) reads;
    size_t reads_kept; // the rest are by an instruction that has not been emitted yet
} CodeTrace;

// What one @cycles was told.
typedef struct TimedRange {
    const Binding *start;
    const Binding *end;   // NULL for P%
    uint32_t cycles_here; // the running total at the call
    int32_t answer;
} TimedRange;

// A branch to another page.
typedef struct Crossing {
    Span span;
    uint32_t section;
    uint32_t cycles; // the running total before it
} Crossing;

// What -Wall remembers from one instruction to the next.
typedef struct Slips {
    uint32_t next_address;  // where the last one ended
    uint32_t counting_from; // the instructions from this address on only count
    uint16_t low_i;         // i + 1, if that is known to be below the program; otherwise 0
    bool warned_of_low_bytes;
    ARRAY(Crossing) crossings;
} Slips;

enum { FIRST_MAPPED_CHARACTER = 32, MAPPED_CHARACTERS = 95 };

typedef struct Pass {
    PassRules rules;
    uint16_t stamp; // marks what this pass has made or read; the pass before had one less
    Arena arena;

    // Where it has got to.
    ARRAY(Frame) frames;
    ARRAY(Block) blocks;
    size_t open_files;
    ARRAY(LibraryUse) library_uses;
    ARRAY(OpenSection) open_sections;
    uint32_t segments; // how many times the address has been set outright
    LabelPaths paths;
    Binding *last_label; // unless a scope has been entered or left since
    Slips slips;
    bool has_marks; // some macro's argument has had an OperandMark
    uint8_t cpu;
    uint8_t character_map[MAPPED_CHARACTERS];
    uint32_t random;
    int32_t drift; // how far this part of the program has moved since the last pass
    bool saved_unnamed;

    // Whether it has settled.
    bool unsettled;        // another must follow, so its output does not matter
    bool demanded_unknown; // it lacked a value where BeebAsm's first pass needs one
    uint64_t fingerprint;  // of all that the next pass will depend on
    bool missed_a_label;   // for a path or @cycles, so any new one may be what it lacked
    ARRAY(TimedRange) timed_ranges;
    Change change;
    Span stale_observation;
    Decisions decisions;
    ARRAY(struct Choice *) choices;
    bool has_misfit; // some choice wanted a value that it cannot have
    ARRAY(struct Reading *) readings;
    ARRAY(struct PostponedCall *) postponed;
    ARRAY(Pending) pendings;
    ARRAY(Leaf) leaves;

    // What went wrong, should it be the last.
    bool lost_text;        // statements were not read, so a missing name proves nothing
    bool withheld_error;   // see cascade.h
    bool wants_placements; // to say what was overwritten
    Span first_unknown;
    ARRAY(MissingName) missing;
    ARRAY(Unit) skipped; // statements under an unknown IF or FOR

    // What it has made, besides the Assembly's lists.
    ARRAY(ListedBinding) listed;
    ARRAY(Lock) locks;
    ARRAY(SectionState *) sections;
    ARRAY(struct PoolState *) pools;
    HashTable pool_index;
    ARRAY(struct Claim *) claims;
    CodeTrace trace;
} Pass;

// Leaves it empty.
void pass_free(Pass *pass);

#endif

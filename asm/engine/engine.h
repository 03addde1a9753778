// The state of a run, shared by the files of this folder. passes.c explains how it is used.
#ifndef ADDER_ASM_ENGINE_ENGINE_H
#define ADDER_ASM_ENGINE_ENGINE_H

#include "asm/engine/image_state.h"
#include "asm/engine/pass.h"
#include "asm/index/facts.h"
#include "macros/generators/generator.h"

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

// The expression that is being evaluated.
typedef struct Evaluation {
    ARRAY(Value) stack;
    const Name *assigning; // the name whose right side this is
    bool capturing;        // leaves are being recorded
    bool guessed;          // it has read something not yet settled
    bool impure;           // it has read something other than names
    const Leaf *replay;    // pending.c is evaluating again: names take these values, silently
    unsigned eval_depth;
} Evaluation;

typedef struct Engine {
    const AssemblyOptions *options;
    const Dialect *dialect;
    void *parser;
    Assembly *assembly;
    Program program;
    Unit main;          // the whole program, if the parser expands it
    Name *verbose_name; // the symbol that turns the -v listing on

    // Kept from pass to pass.
    Arena records;              // scopes and bindings
    Arena values;               // strings and generator results
    HashTable units;            // parsed includes and computed text
    ARRAY(const Unit *) parsed; // the same, in order
    HashTable memos;            // generator results
    GeneratorShared generators;
    HashTable wide; // the operands that stay wide; see PassRules
    Symbols symbols;
    Image image;
    Probe probe;
    Diagnostics portability; // for --strict: what the original tool would refuse
    uint64_t steps;
    uint64_t
        next_check; // the count of steps at which to look at the limit, and for an interruption
    bool halted;    // a limit was passed

    Pass pass;
    Facts facts; // of this pass, for the index

    // Of the statement being run.
    const Statement *statement;
    bool inexact; // it has read a value that rests on a wrong address; see cascade.h
    Evaluation evaluation;
    ARRAY(Leaf) arguments; // of a macro call
    Buffer scratch;
} Engine;

#endif

// The state of a run, shared by the files of this folder. passes.c explains how it is used.
#ifndef ADDER_ASM_ENGINE_ENGINE_H
#define ADDER_ASM_ENGINE_ENGINE_H

#include "asm/engine/evaluation_state.h"
#include "asm/engine/image_state.h"
#include "asm/engine/pass.h"
#include "asm/index/facts.h"
#include "macros/generators/cache.h"

// A file as a generator asked for it, and as it was found.
typedef struct GeneratorRead {
    const char *path;
    const char *beside;
    SearchOrder order;
    LoadedFile file;
} GeneratorRead;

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
    GeneratorCache *cache; // the options', or else the next
    GeneratorCache own_cache;
    unsigned batches_run;                 // see postponed.h
    HashTable sites;                      // see sites.h
    ARRAY(GeneratorRead) generator_reads; // see borrow.h
    bool has_checked_lender;
    Symbols symbols;
    Image image;
    ARRAY(SectionState *) sections;
    HashTable section_index;
    ARRAY(Home) homes;
    uint32_t *reserved_by; // for each address, its reservation from 1; NULL if there are none
    uint64_t reservations_hash;
    uint32_t attempt; // counts the fresh starts; see passes.h
    bool has_made_trials;
    bool has_readings;       // so what CLEAR removes must be kept
    bool traces_code;        // for scratch variables; see code_trace.h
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
    ARRAY(Argument) arguments; // of a macro call
    Buffer scratch;
} Engine;

#endif

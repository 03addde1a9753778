// The @name(...) calls, as the engine sees them. A generator is a pure function of its arguments
// and of the files that they name, so the engine runs each distinct call once.
#ifndef ADDER_MACROS_GENERATORS_GENERATOR_H
#define ADDER_MACROS_GENERATORS_GENERATOR_H

#include "base/problem.h"
#include "base/value.h"

struct BoundCall;

typedef struct Generator {
    const char *name;
    // Both the help and the rule for binding arguments. `path` is required, `values...` takes the
    // remaining positional ones, `key=` and `key=DEFAULT` go by name, `NAME=value...` takes any
    // key, and `[key=DEFAULT]` goes by name or by position.
    const char *signature;
    Value (*run)(struct BoundCall *call); // NULL if the engine does the work
    const char *help;
} Generator;

typedef struct GeneratorFamily {
    const char *title;
    const Generator *members; // ends with a NULL name
} GeneratorFamily;

// Ends with a NULL title.
extern const GeneratorFamily GENERATOR_FAMILIES[];

typedef struct GeneratorArgument {
    const char *key; // NULL if positional
    Value value;     // never unknown
} GeneratorArgument;

typedef struct GeneratorFile {
    const char *path; // as found
    Bytes contents;   // outlives the result
} GeneratorFile;

// What the calls of one assembly share. It starts as all zeros, and points into their arena.
typedef struct GeneratorShared {
    struct ParsedFile *parsed_files;
    double work; // so far; see LIMIT_GENERATOR_WORK
} GeneratorShared;

typedef struct GeneratorCall {
    const GeneratorArgument *arguments;
    size_t argument_count;
    Arena *arena; // holds the result
    GeneratorShared *shared;

    // Finds `path` beside the file `beside`, or beside the source of the call if that is NULL.
    bool (*read)(void *context, const char *path, const char *beside, GeneratorFile *file,
                 Problem *problem);
    void *context;

    Problem problem;         // why the call failed
    int blamed_argument;     // the index of the argument at fault; starts as -1, the whole call
    const char *blamed_path; // with blamed_offset: the place at fault in a text file, if any
    size_t blamed_offset;    // into the file's text after unicode_decode
    const char *warning;     // in the arena, or NULL
} GeneratorCall;

// `name` has no '@'. NULL if there is none. The table also lists the calls that need the engine's
// state (@bytes, @defined), for help and suggestions; the engine never runs those from here.
const Generator *generator_find(Text name);

// Whether its results are streams, one for each tile, that may be followed by any number of zeros.
bool generator_packs(const Generator *generator);

// Whether it can take long enough for its results to be worth keeping; see cache.h.
bool generator_may_be_slow(const Generator *generator);

// The name nearest to a misspelt one, or NULL.
const char *generator_suggest(Text name);

// Checks the arguments and computes the result. False leaves the reason in call->problem.
bool generator_run(const Generator *generator, GeneratorCall *call, Value *result);

#endif

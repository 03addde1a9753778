// The directives of the Octopus preprocessor. They work on lines before Octo sees any tokens, so
// the result is a list of stretches of source text, each still at its own place in its own file.
#ifndef ADDER_MACROS_OCTOPUS_H
#define ADDER_MACROS_OCTOPUS_H

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/hash.h"
#include "macros/loader.h"

enum { MOST_NOTED_TESTS = 1000 };

typedef ARRAY(Span) SpanList;

// An :if or an :unless.
typedef struct OctopusTest {
    Text name;
    Span span;
} OctopusTest;

// Set `loader` and `version_2`, and leave the rest zero.
typedef struct Octopus {
    const Loader *loader;
    bool version_2;

    SpanList code; // the program is all of these, then all of the data
    SpanList data;
    SpanList skipped;         // by conditions
    bool lost_text;           // a file could not be read
    ARRAY(OctopusTest) tests; // the first MOST_NOTED_TESTS, for warnings
    Diagnostics diagnostics;
    Buffer printed; // by :dump-options and by images marked `debug`

    HashTable options_by_name;
    ARRAY(struct OctopusOption *) options;
    StringList library_files; // each is included once
    unsigned redefined;       // a bit for each directive whose name the program gave to a macro
    size_t depth;
    size_t inclusions;
    bool halted;
} Octopus;

void octopus_set_option(Octopus *octopus, Text name, bool on);
void octopus_add_source(Octopus *octopus, const char *path);
void octopus_free(Octopus *octopus);

#endif

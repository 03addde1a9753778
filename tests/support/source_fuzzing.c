#include "tests/support/source_fuzzing.h"

#include "base/diagnostics_render.h"
#include "tests/support/memory_files.h"

// Far below the real limit, so that an endless loop costs the fuzzer little.
enum { FUZZING_STEPS = 100000 };

void fuzz_source(Syntax syntax, Bytes source) {
    const EmbeddedFile table[] = {{"a", source}, {"a.bin", source}, {0}};
    const char *path = table[0].path;
    FileSystem files = memory_files(table);
    // The length picks the options, so that every input is a plain source file.
    AssemblyOptions options = {
        .syntax = syntax,
        .files = &files,
        .sources = {&path, 1, 1},
        .verbosity = source.length & 1 ? VERBOSITY_LISTING : VERBOSITY_FROM_SOURCE,
        .keep_details = source.length & 2,
        .warn_unused = source.length & 2,
        .warn_all = source.length % 3 == 0,
        .spaced_mnemonics = source.length % 5 == 0,
        .strict = source.length % 7 == 0,
        .check_platform = syntax == SYNTAX_OCTO && source.length % 5 == 0,
        .has_disc = true,
        .now = {.tm_mday = 1},
        .step_limit = FUZZING_STEPS,
    };
    Assembly *assembly = assemble(&options);
    Buffer text = {0};
    Value value;
    Problem problem;
    diagnostics_render(&assembly->diagnostics, &assembly->sources, (DiagnosticStyle){0}, &text);
    Text tail = text_from(text_of_bytes(source), source.length - source.length % 16);
    (void)assembly_evaluate(assembly, tail, &value, &problem);
    buffer_free(&text);
    assembly_free(assembly);
}

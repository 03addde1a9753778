// Text that is parsed while the program runs: included files, and the strings of EVAL and ASM.
// Each is parsed once and kept for later passes.
#ifndef ADDER_ASM_ENGINE_UNITS_H
#define ADDER_ASM_ENGINE_UNITS_H

#include "asm/engine/engine.h"

typedef struct FileUnit {
    Unit unit;
    const char *path;
    bool in_library;
    uint16_t pass;       // in which it last ran
    uint32_t inclusions; // in that pass
    bool was_in_a_scope; // at one of those
} FileUnit;

// `origin` is the INCLUDE, or NO_SPAN for a source. NULL after an error.
FileUnit *unit_of_file(Engine *engine, const char *path, Span origin);

// Empty after an error.
Unit unit_of_text(Engine *engine, Text text, Span origin, ParseGoal goal);

// The statement read again as a macro call.
const Statement *statement_as_call(Engine *engine, const Statement *statement);

// Finds a file for the directive at `span`, reporting failure and any warning there.
bool load_file(Engine *engine, const char *path, Span span, LoadedFile *file);

#endif

// What a parser that expands macros has seen and its statements no longer show. The index is built
// from these, so they are taken only under keep_details.
#ifndef ADDER_ASM_IR_NOTES_H
#define ADDER_ASM_IR_NOTES_H

#include "base/names.h"
#include "base/source.h"

typedef enum NameKind {
    NAME_UNDEFINED,
    NAME_PREDEFINED, // built in, or from the command line
    NAME_LABEL,
    NAME_CONSTANT,
    NAME_ALIAS,
    NAME_MACRO,
    NAME_FUNCTION,
    NAME_PARAMETER,
    NAME_LOOP_VARIABLE,
    NAME_SECTION,
    NAME_POOL,
} NameKind;

typedef struct NameNote {
    const Name *name;
    Span span;
    Span statement;
    NameKind defines; // NAME_UNDEFINED for a use
} NameNote;

typedef struct ParseNotes {
    ARRAY(NameNote) names;
    ARRAY(Span) macros;  // each from its first word to the end of its body
    ARRAY(Span) skipped; // text that a preprocessor's condition left out
} ParseNotes;

#endif

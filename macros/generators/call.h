// A call in progress, as a generator sees it: arguments by name, files, and ways to fail.
//
// Only the first failure is kept. After it the getters return harmless values, so a generator can
// read all its arguments and then test `failed` once.
#ifndef ADDER_MACROS_GENERATORS_CALL_H
#define ADDER_MACROS_GENERATORS_CALL_H

#include "base/limits.h"
#include "macros/generators/generator.h"

enum { MOST_PARAMETERS = 10, NO_ARGUMENT = -1 };

typedef enum ParameterKind {
    PARAMETER_REQUIRED, // path
    PARAMETER_REST,     // values...
    PARAMETER_OPTION,   // order="rows"
    PARAMETER_OPTIONAL, // [value=0]
    PARAMETER_ANY_KEY,  // NAME=value...
} ParameterKind;

typedef struct Parameter {
    Text name;
    ParameterKind kind;
    Value value;  // the argument, or else the default, or else unknown
    int argument; // its index, or NO_ARGUMENT
} Parameter;

typedef struct BoundCall {
    const Generator *generator;
    GeneratorCall *site;
    Arena *arena;
    Parameter parameters[MOST_PARAMETERS];
    size_t parameter_count;
    size_t positional_count; // the arguments that have no key, which come first
    bool failed;
} BoundCall;

// ---- Failing. These return the unknown value, for `return call_fail(...)`.

// `parameter` names the argument to point at, or is NULL for the whole call.
Value call_fail(BoundCall *call, const char *parameter, const char *format, ...) PRINTF_LIKE(3);

// The message follows the item's origin.
Value call_fail_item(BoundCall *call, const Data *data, size_t index, const char *format, ...)
    PRINTF_LIKE(4);

// Whether a result may have so many numbers. A double, so that callers can multiply freely.
bool call_has_room(BoundCall *call, double count);

// Counts slow work toward LIMIT_GENERATOR_WORK. False if the call has failed, now or before.
bool call_spend(BoundCall *call, double work);

// Only a call's first warning is kept.
void call_warn(BoundCall *call, const char *format, ...) PRINTF_LIKE(2);

// ---- Arguments

bool call_given(const BoundCall *call, const char *name);
Value call_value(const BoundCall *call, const char *name);

// A fraction is dropped, as both languages do when they emit a number.
int64_t call_integer(BoundCall *call, const char *name, int64_t low, int64_t high);
size_t call_size(BoundCall *call, const char *name, size_t low, size_t high);
double call_number(BoundCall *call, const char *name);
bool call_switch(BoundCall *call, const char *name);
Text call_string(BoundCall *call, const char *name);

// How many words the string has; none is an error.
size_t call_count_words(BoundCall *call, const char *name);

// The string's place among `choices`, which has spaces between them.
size_t call_choice(BoundCall *call, const char *name, const char *choices);

const Data *call_grid(BoundCall *call, const char *name);
const Data *call_sheet(BoundCall *call, const char *name); // a grid serves as a sheet of one

// Any value as a run of numbers; for `name...`, all the remaining arguments joined.
// Labels and tile boundaries are kept. The shape is that of a lone argument.
const Data *call_list(BoundCall *call, const char *name);

// An item as a whole number from 0 to `high`. `what` ends the message: "does not fit in WHAT".
uint32_t call_item(BoundCall *call, const Data *data, size_t index, uint32_t high,
                   const char *what);

// The items as bytes. As in EQUB, -128 to -1 stand for 128 to 255.
Bytes call_bytes(BoundCall *call, const Data *data);

// ---- Files

typedef struct TextFile {
    const char *path;
    Text text; // after unicode_decode
} TextFile;

// Reads the file that an argument names.
GeneratorFile call_file(BoundCall *call, const char *name);
TextFile call_text_file(BoundCall *call, const char *name);

// Reads a file that another one names.
GeneratorFile call_file_beside(BoundCall *call, Text path, const char *beside);
TextFile call_decode(BoundCall *call, GeneratorFile file);

// A place to keep what was parsed from a file, so that a loop over its entries parses it once.
// There is one for each `format` and path, and it holds NULL at first. Keep only arena memory
// there.
void **call_parsed_file(BoundCall *call, const char *format, const char *path);

// `at` points into the file's text. The message follows its path, line and column.
Value call_fail_in(BoundCall *call, const TextFile *file, const char *at, const char *format, ...)
    PRINTF_LIKE(4);

// The same, for a caller that counts columns its own way.
Value call_fail_at(BoundCall *call, const TextFile *file, const char *at, DataPlace place,
                   const char *format, ...) PRINTF_LIKE(5);

// User text for a message, in quotes, and cut short if it is long.
const char *call_quote(BoundCall *call, Text text);

#endif

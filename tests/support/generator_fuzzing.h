// Runs generators for the fuzzers, with one run of bytes as the contents of their files.
#ifndef ADDER_TESTS_SUPPORT_GENERATOR_FUZZING_H
#define ADDER_TESTS_SUPPORT_GENERATOR_FUZZING_H

#include "macros/generators/generator.h"

// Gives the result, or unknown if the call fails. Aborts on a result that breaks the rules of
// data.h, and on a failure with no message.
Value fuzz_generator(Arena *arena, const Generator *generator, const GeneratorArgument *arguments,
                     size_t count, Bytes file);

// Runs each call, such as "csv input column=hp": a generator's name and then its arguments, which
// are numbers if they start with a digit, and otherwise strings. The list ends with NULL.
// A file called "second" holds what follows the input's first form feed.
void fuzz_calls(const char *const *calls, Bytes input);

#endif

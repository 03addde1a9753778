// Builds the terms of an @name(...) call as a parser reads it.
#ifndef ADDER_ASM_IR_CALLS_H
#define ADDER_ASM_IR_CALLS_H

#include "asm/ir/program.h"

// `name` has no '@'. Calls nest.
void calls_open(Program *program, const Name *name);

// Notes that the expression just added is an argument of the open call. `key` may be NULL.
void calls_add_argument(Program *program, const Name *key, Span span);

// To be called between one argument and the next.
void calls_add_comma(Program *program, Span span);

// Closes the open call, and adds the term that makes it. Returns NULL, or else what is wrong.
Fault *calls_close(Program *program, Span span);

// Closes the open call, which must hold all the statement's terms, and makes each of its arguments
// an operand.
const Call *calls_close_as_operands(Program *program);

// The name that a function is bound to. `name` has no '@'.
Name *calls_function_name(Program *program, const Name *name);

// The open call is the header of a @def, at `span`. The first makes each parameter an operand, and
// returns NULL or else what is wrong; the second ends the body, which is the last operand.
Fault *calls_begin_function(Program *program, Span span);
void calls_end_function(Program *program, Span span);

// A call that is not written as one. It borrows `name`.
Call *calls_with_one_argument(Program *program, const char *name, Span span);

// NULL if the arguments suit the signature, or else what is wrong with them. In a signature, `name`
// is required, `names...` is any number more, `key=` goes by name after those, and " | " parts two
// forms of one call.
Fault *calls_check(Program *program, const Call *call, const char *signature, Span span);

// For a call that has become operands: NULL if the first is a bare name for a loop to bind.
Fault *calls_check_variable(Program *program, const Call *call);

// A note for an option that may have been meant as a comparison.
const char *calls_explain_equals(const Program *program);

#endif

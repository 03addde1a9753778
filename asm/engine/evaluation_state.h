// The state of the expression that is being evaluated. Calls and loops within it are records on
// explicit stacks, so the depth of a recursive function costs no C stack.
#ifndef ADDER_ASM_ENGINE_EVALUATION_STATE_H
#define ADDER_ASM_ENGINE_EVALUATION_STATE_H

#include "asm/engine/symbols.h"

// A function's parameter, or the variable of an @each.
typedef struct Local {
    const Name *name;
    Value value;
} Local;

// A call of a function that has not returned yet.
typedef struct FunctionCall {
    const Term *term;
    Binding *function;
    const Expansion *expansion; // made on demand
    size_t callers_first_local;
} FunctionCall;

// How far a loop has got through its items. It starts as all zeros.
typedef struct ItemCursor {
    size_t argument;
    size_t index; // within that argument
} ItemCursor;

// An @each in progress. Its arguments are on the stack, with the results so far above them.
typedef struct EachLoop {
    const Term *term; // its OP_EACH
    size_t first_argument;
    size_t argument_count;
    ItemCursor cursor;
} EachLoop;

// A name that a function's body has looked up outside itself.
typedef struct OuterRead {
    Name *name;
    Scope *scope; // where that function is defined
    Span span;
    Value value;
    Binding *function; // what the name of a call means; NULL for a generator
    bool is_call;
} OuterRead;

typedef struct Evaluation {
    ARRAY(Value) stack;
    const Name *defining;  // the name or the parameter whose value this is
    const Name *assigning; // the name whose right side this is
    bool capturing;        // leaves are being recorded
    bool guessed;          // it has read something not yet settled
    bool is_absolute;      // it has called @absolute
    bool impure;           // it has read something other than names
    const Leaf *replay;    // pending.c is evaluating again: names take these values, silently
    unsigned eval_depth;

    size_t open_bodies; // the calls and the loops together
    bool abandoned;     // it has passed a limit, so no more of it is evaluated
    ARRAY(Local) locals;
    size_t first_local; // of the innermost call
    ARRAY(FunctionCall) calls;
    ARRAY(EachLoop) loops;

    // Of the outermost call.
    ARRAY(OuterRead) reads;
    uint64_t steps_before_call;
    size_t diagnostics_before_call;
} Evaluation;

#endif

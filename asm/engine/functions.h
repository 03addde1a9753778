// Calls of the functions that a program defines with @def.
#ifndef ADDER_ASM_ENGINE_FUNCTIONS_H
#define ADDER_ASM_ENGINE_FUNCTIONS_H

#include "asm/engine/engine.h"

// The parameter or the variable of an @each that the name means, or NULL.
static inline const Value *functions_find_local(Engine *engine, const Name *name) {
    enum { LOCALS_PER_STEP = 8 };
    const Evaluation *evaluation = &engine->evaluation;
    engine->steps += (evaluation->locals.count - evaluation->first_local) / LOCALS_PER_STEP;
    for (size_t i = evaluation->locals.count; i-- > evaluation->first_local;) {
        if (evaluation->locals.items[i].name == name) {
            return &evaluation->locals.items[i].value;
        }
    }
    return NULL;
}

// The value of a name within the body of a function or an @each.
Value functions_read_name(Engine *engine, const Term *term);

// Within a function, the address at which it is defined.
Value functions_read_address(Engine *engine, Span span);

// These act on the evaluator's stack, and return the term after which it goes on.
// The first takes an OP_GENERATE, which may call a function or a generator.
const Term *functions_call(Engine *engine, const Term *term);
const Term *functions_return(Engine *engine);

// Counts work. If that passes a limit, it says so, abandons the expression and returns false.
bool functions_take_steps(Engine *engine, uint64_t count, Span span);

// Forgets the calls and loops of an abandoned expression.
void functions_unwind(Evaluation *evaluation);

void evaluation_free(Evaluation *evaluation);

#endif

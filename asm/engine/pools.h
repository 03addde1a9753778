// Pools: ranges of addresses that @reserve shares out. A pass only collects the claims. They are
// served when it ends, and each address is bound to a name that no program can spell, which the
// next pass reads like any name from further down.
#ifndef ADDER_ASM_ENGINE_POOLS_H
#define ADDER_ASM_ENGINE_POOLS_H

#include "asm/engine/run.h"

// One evaluation of @reserve.
typedef struct Claim {
    Name *result;

    // Of this pass.
    const Name *pool;
    const Name *name; // what it is assigned to, or NULL
    Span span;
    const Statement *statement;
    const Expansion *expansion;
    uint32_t size;
    uint32_t alignment;
    Value fallback;     // the address to use if there is no such pool, or unknown
    const Scope *block; // whose scratch variable it is, or NULL
    size_t instruction; // how many had been traced when it was made
    bool is_known;

    bool is_served;
    uint32_t address; // it may lie past the pool's end
} Claim;

// Free addresses. The last of a pool's has no end, so that an error can say what is lacking.
typedef struct Gap {
    uint32_t start;
    uint32_t end;
    struct Gap *next;
} Gap;

static inline uint32_t align_up(uint32_t address, uint32_t alignment) {
    return (address + alignment - 1) / alignment * alignment;
}

Runner run_pool;

// @reserve(pool, size, align=, shared=, default=).
Value pools_reserve(Engine *engine, const Term *term, const Value *arguments);

// Names the claim that the statement being run has just made, if it has made one.
void pools_name_latest(Engine *engine, const Name *name);
void pools_end_pass(Engine *engine);

// These warn if what is being assembled lands on, or names by number, a place that the last pass
// reserved. Call them only if engine->reserved_by is set.
void pools_check_write(Engine *engine, uint32_t start, uint32_t end);
void pools_check_operand(Engine *engine, Operand address);

#endif

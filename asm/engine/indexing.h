// What the engine tells the index. All of it is kept only under keep_details.
#ifndef ADDER_ASM_ENGINE_INDEXING_H
#define ADDER_ASM_ENGINE_INDEXING_H

#include "asm/engine/engine.h"

static inline bool index_is_listening(const Engine *engine) {
    return engine->options->keep_details && !engine->pass.unsettled && !engine->pass.rules.is_trial;
}

static inline void index_fact(Engine *engine, FactKind kind, Span span, const Name *name,
                              const Statement *statement, Value value) {
    if (index_is_listening(engine)) {
        facts_add(&engine->facts, kind, span, name, statement, value);
    }
}

// At the top level the text alone says what a top-level name means.
static inline void index_read(Engine *engine, Span span, const Binding *binding) {
    if (binding && index_is_listening(engine) && binding->kind != BINDING_HIDDEN &&
        (engine->symbols.current->parent || binding->scope->parent ||
         statement_is_nameless_label(binding->statement))) {
        index_fact(engine, FACT_READ, span, binding->name, binding->statement, binding->value);
    }
}

// The IF went on at `taken`, which is one of its arms or its end.
void index_arms(Engine *engine, const Statement *first, const Statement *taken);

// Once the passes are over.
void index_list_arms_not_taken(Engine *engine);
struct Index *index_of_run(Engine *engine);

#endif

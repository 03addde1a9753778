#include "asm/engine/indexing.h"

#include "asm/engine/scopes.h"
#include "asm/index/build.h"

void index_arms(Engine *engine, const Statement *first, const Statement *taken) {
    for (const Statement *arm = first; arm->partner != 0; arm += arm->partner) {
        uint32_t start = arm->span.start + arm->span.length;
        uint32_t end = arm[arm->partner].span.start;
        if (end > start) {
            index_fact(engine, FACT_ARM, (Span){start, end - start}, NULL, NULL,
                       value_of_number(arm == taken));
        }
    }
}

void index_list_arms_not_taken(Engine *engine) {
    for (size_t i = 0; i < engine->facts.list.count; i++) {
        const Fact *fact = engine->facts.list.items[i];
        if (fact->kind == FACT_ARM && !fact->observed.varies && fact->observed.first.number == 0) {
            ARRAY_PUSH(engine->assembly->not_taken, fact->span);
        }
    }
    for (size_t i = 0; i < engine->program.notes.skipped.count; i++) {
        ARRAY_PUSH(engine->assembly->not_taken, engine->program.notes.skipped.items[i]);
    }
}

Index *index_of_run(Engine *engine) {
    for (size_t i = 0; i < engine->symbols.bindings.count; i++) {
        const Binding *binding = engine->symbols.bindings.items[i];
        const Statement *statement = binding->statement;
        bool is_hidden = binding->kind == BINDING_HIDDEN ||
                         (statement && statement->kind == STATEMENT_LABEL &&
                          statement->variant >= LABEL_HIDDEN) ||
                         (statement && statement->kind == STATEMENT_ASSIGN &&
                          statement->variant == ASSIGN_HIDDEN);
        if (binding_is_made(engine, binding) && !is_hidden) {
            facts_add(&engine->facts, FACT_DEFINED, statement ? statement->span : NO_SPAN,
                      binding->name, statement, binding->value);
        }
    }
    IndexInput input = {.syntax = engine->options->syntax,
                        .sources = &engine->assembly->sources,
                        .notes = &engine->program.notes,
                        .facts = &engine->facts};
    ARRAY_PUSH(input.units, engine->main);
    for (size_t i = 0; i < engine->parsed.count; i++) {
        ARRAY_PUSH(input.units, *engine->parsed.items[i]);
    }
    Index *index = index_build(&input);
    ARRAY_FREE(input.units);
    return index;
}

// Scopes, and the bindings of names in them.
#ifndef ADDER_ASM_ENGINE_SCOPES_H
#define ADDER_ASM_ENGINE_SCOPES_H

#include "asm/engine/indexing.h"

void scopes_begin_pass(Engine *engine);

// False if that passes a limit.
bool scope_enter(Engine *engine, const Statement *opener, uint32_t trip);
void scope_leave(Engine *engine);

// Whether `inner` is `outer`, or lies inside it.
static inline bool scope_encloses(const Scope *outer, const Scope *inner) {
    while (inner && inner->depth > outer->depth) {
        inner = inner->parent;
    }
    return inner == outer;
}

static inline bool binding_is_made(const Engine *engine, const Binding *binding) {
    return binding->pass >= engine->pass.stamp;
}

static inline bool stamp_is_of_last_pass(const Engine *engine, uint16_t stamp) {
    return stamp != 0 && stamp + 1 == engine->pass.stamp;
}

// Whether neither this pass nor the last has made it.
static inline bool binding_is_absent(const Engine *engine, const Binding *binding) {
    return binding->pass == 0 || binding->pass + 1 < engine->pass.stamp;
}

// Call this on reading a binding that may be further down, so that the guess is checked.
static inline void binding_note_guess(Engine *engine, Binding *binding) {
    if (!binding_is_made(engine, binding) && binding->guess_pass != engine->pass.stamp) {
        binding->guess_pass = engine->pass.stamp;
        engine->symbols.open_guesses++;
    }
}

// The binding that any pass has made in exactly this scope, open or not; or NULL.
Binding *binding_of_scope(Engine *engine, const Scope *scope, const Name *name);

// The innermost binding that this pass has already made, or NULL.
Binding *binding_above(const Engine *engine, const Name *name);

// The innermost binding wherever it is defined, as an operand sees it, or NULL.
Binding *binding_anywhere(Engine *engine, Name *name);

// The innermost binding that this pass made in `scope` or around it, once the pass is over.
Binding *binding_at_end(Engine *engine, const Scope *scope, const Name *name,
                        const Binding *except);

// What a name in the expression being evaluated means, or NULL. See path_binding for *name.
Binding *binding_to_read(Engine *engine, Name **name);

// Whether an index or a trace is being kept, which must hear of every name that is read.
static inline bool reads_are_watched(const Engine *engine) {
    return index_is_listening(engine) || engine->traces_code;
}

// The usual case of read_name, unless reads are watched: this pass has made the innermost binding,
// and its value rests on no guess. NULL in any other case.
static inline const Binding *read_settled_name(Engine *engine, Name *name) {
    Binding *binding = name->binding;
    if (!binding || !binding_is_made(engine, binding) || binding->kind >= BINDING_ADDRESS ||
        binding->pending != 0 || binding->inexact) {
        return NULL;
    }
    if (!engine->evaluation.assigning) {
        name->sought = engine->symbols.clock;
    }
    binding->read_pass = engine->pass.stamp;
    return binding;
}

// The value of a name in an expression. Records what the pass now depends on.
Value read_name(Engine *engine, Name *name, Span span);

// The binding of `name` in `scope`, which must be open. A new one is absent until it is set.
// NULL if that passes a limit.
Binding *binding_in(Engine *engine, Scope *scope, Name *name);

// Makes the binding in this pass, and checks the guesses that were made about it.
void binding_set(Engine *engine, Binding *binding, BindingKind kind, Value value);

// For the engine's own names, which are all at the top level. One with no binding is unknown, and
// is not reported.
Binding *bind_hidden(Engine *engine, Name *name, Value value);
Value read_hidden(Engine *engine, Name *name);

// Notes that a value was not what the pass had assumed.
void binding_changed(Engine *engine, const Binding *binding, Value before, Value after);

// Binds a parameter or a loop variable in the current scope, and adds it to `list`.
Binding *transient_bind(Engine *engine, Binding **list, Name *name, Value value);
void transients_release(Engine *engine, Binding *list);

void scopes_free(Symbols *symbols);

#endif

// Each name points at its innermost binding in view. Entering a scope pushes the bindings that it
// had in earlier passes, so a name defined further down is found as quickly as one above.
#include "asm/engine/scopes.h"

#include "asm/engine/code_trace.h"
#include "asm/engine/indexing.h"
#include "asm/engine/missing.h"
#include "asm/engine/paths.h"
#include "asm/engine/report.h"
#include "backends/mos6502/opcodes.h"

void scopes_begin_pass(Engine *engine) {
    Symbols *symbols = &engine->symbols;
    symbols->current = symbols->last_entered = &symbols->top;
    symbols->top.entered = ++symbols->clock;
    symbols->open_guesses = symbols->top.nameless_labels = 0;
    symbols->has_earlier_scopes = symbols->scopes.count > 0;
}

// ---- Scopes

static uint64_t scope_hash(const Scope *parent, const Statement *opener, uint32_t trip) {
    return hash_mix(hash_mix((uintptr_t)parent, trip), (uintptr_t)opener);
}

static bool scope_is(const Scope *scope, const Scope *parent, const Statement *opener,
                     uint32_t trip) {
    return scope->parent == parent && scope->opener == opener && scope->trip == trip;
}

static Scope *find_scope(Symbols *symbols, const Statement *opener, uint32_t trip) {
    // Nearly always, scopes come in the same order as in the last pass.
    Scope *scope = symbols->last_entered->successor;
    if (scope && scope_is(scope, symbols->current, opener, trip)) {
        return scope;
    }
    while (symbols->scope_index.count < symbols->scopes.count) {
        scope = symbols->scopes.items[symbols->scope_index.count];
        hash_table_add(&symbols->scope_index, scope_hash(scope->parent, scope->opener, scope->trip),
                       scope);
    }
    uint64_t hash = scope_hash(symbols->current, opener, trip);
    size_t cursor = 0;
    do {
        scope = hash_table_next(&symbols->scope_index, hash, &cursor);
    } while (scope && !scope_is(scope, symbols->current, opener, trip));
    return scope;
}

static Scope *new_scope(Engine *engine, const Statement *opener, uint32_t trip) {
    Symbols *symbols = &engine->symbols;
    if (symbols->current->depth >= LIMIT_SCOPE_DEPTH) {
        report_fatal(engine, CODE_LIMIT, opener->span,
                     "braces, loops and macro calls pass the nesting limit of %d",
                     LIMIT_SCOPE_DEPTH);
        return NULL;
    }
    if (symbols->scopes.count >= LIMIT_SCOPES) {
        report_fatal(engine, CODE_LIMIT, opener->span,
                     "loop trips, macro calls and braces pass the scope limit of %d", LIMIT_SCOPES);
        return NULL;
    }
    Scope *scope = arena_alloc(&engine->records, sizeof *scope);
    *scope = (Scope){.parent = symbols->current,
                     .opener = opener,
                     .trip = trip,
                     .depth = (uint16_t)(symbols->current->depth + 1)};
    ARRAY_PUSH(symbols->scopes, scope);
    return scope;
}

bool scope_enter(Engine *engine, const Statement *opener, uint32_t trip) {
    Symbols *symbols = &engine->symbols;
    Scope *scope = symbols->has_earlier_scopes ? find_scope(symbols, opener, trip) : NULL;
    if (scope && stamp_is_of_last_pass(engine, scope->pass)) {
        engine->pass.drift = (int32_t)engine->image.address - (int32_t)scope->address;
    }
    if (!scope && !(scope = new_scope(engine, opener, trip))) {
        return false;
    }
    scope->pass = engine->pass.stamp;
    scope->address = engine->image.address;
    scope->nameless_labels = 0;
    scope->entered = ++symbols->clock;
    symbols->last_entered->successor = scope;
    symbols->current = symbols->last_entered = scope;
    for (Binding *binding = scope->bindings; binding; binding = binding->sibling) {
        binding->shadowed = binding->name->binding;
        binding->name->binding = binding;
        engine->steps++;
    }
    return true;
}

void scope_leave(Engine *engine) {
    Scope *scope = engine->symbols.current;
    for (Binding *binding = scope->bindings; binding; binding = binding->sibling) {
        binding->name->binding = binding->shadowed;
    }
    engine->symbols.current = scope->parent;
}

// ---- Looking names up

Binding *binding_above(const Engine *engine, const Name *name) {
    Binding *binding = name->binding;
    while (binding && !binding_is_made(engine, binding)) {
        binding = binding->shadowed;
    }
    return binding;
}

Binding *binding_anywhere(Engine *engine, Name *name) {
    name->sought = engine->symbols.clock;
    Binding *binding = name->binding;
    // In `x = x + 1`, the x on the right is never the one being made.
    while (binding &&
           (binding_is_absent(engine, binding) ||
            (name == engine->evaluation.assigning && binding->scope == engine->symbols.current))) {
        binding = binding->shadowed;
    }
    if (binding) {
        binding_note_guess(engine, binding);
    }
    return binding;
}

static uint64_t binding_hash(const Scope *scope, const Name *name) {
    return hash_mix(hash_mix(0, (uintptr_t)scope), (uintptr_t)name);
}

Binding *binding_of_scope(Engine *engine, const Scope *scope, const Name *name) {
    Symbols *symbols = &engine->symbols;
    while (symbols->binding_index.count < symbols->bindings.count) {
        Binding *binding = symbols->bindings.items[symbols->binding_index.count];
        hash_table_add(&symbols->binding_index, binding_hash(binding->scope, binding->name),
                       binding);
    }
    size_t cursor = 0;
    Binding *binding = NULL;
    do {
        binding = hash_table_next(&symbols->binding_index, binding_hash(scope, name), &cursor);
    } while (binding && !(binding->scope == scope && binding->name == name));
    return binding;
}

Binding *binding_at_end(Engine *engine, const Scope *scope, const Name *name,
                        const Binding *except) {
    for (; scope->parent; scope = scope->parent, engine->steps++) {
        Binding *binding = binding_of_scope(engine, scope, name);
        if (binding && binding != except && binding_is_made(engine, binding)) {
            return binding;
        }
    }
    Binding *top = binding_above(engine, name);
    return top == except ? NULL : top;
}

// A label further down has probably moved as far as the code here has. Allowing for that lets
// a thousand branches that size themselves settle together, each in its shortest form.
static Value early_value(Engine *engine, const Binding *binding) {
    if (engine->pass.drift == 0 || binding->kind != BINDING_LABEL ||
        engine->pass.rules.keeps_assignments || engine->pass.rules.sizes_only_grow ||
        binding->place != engine->image.segment) {
        return binding->value;
    }
    engine->pass.unsettled = true;
    return value_of_number(binding->value.number + engine->pass.drift);
}

Binding *binding_to_read(Engine *engine, Name **name) {
    // An assignment keeps the value that BeebAsm's first pass gives it, so it looks up first.
    Binding *binding = engine->evaluation.assigning ? binding_above(engine, *name) : NULL;
    binding = binding ? binding : binding_anywhere(engine, *name);
    return binding ? binding : path_binding(engine, name);
}

Value read_name(Engine *engine, Name *name, Span span) {
    Binding *binding = binding_to_read(engine, &name);
    index_read(engine, span, binding);
    if (engine->traces_code && binding) {
        trace_read(engine, binding, span);
    }
    Leaf leaf = {0};
    if (!binding) {
        leaf.missing = name;
        missing_note(engine, name, span, false);
    } else if (!binding_is_made(engine, binding)) {
        leaf = (Leaf){.value = early_value(engine, binding), .early = binding};
    } else if (binding->kind == BINDING_ADDRESS || binding->kind == BINDING_CPU) {
        leaf.value =
            value_of_number(binding->kind == BINDING_CPU ? mos6502_base_cpu(engine->pass.cpu)
                                                         : engine->image.address);
    } else {
        leaf = (Leaf){.value = binding->value, .pending = binding->pending};
    }
    if (binding) {
        binding->read_pass = engine->pass.stamp;
        engine->inexact |= binding->kind == BINDING_ADDRESS
                               ? engine->image.exactness != ADDRESS_EXACT
                               : binding->inexact;
    }
    engine->evaluation.guessed |= !binding || leaf.early || leaf.pending;
    if (engine->evaluation.capturing) {
        ARRAY_PUSH(engine->pass.leaves, leaf);
    }
    return leaf.value;
}

Value read_hidden(Engine *engine, Name *name) {
    return engine->evaluation.replay ? engine->evaluation.replay++->value
                                     : read_name(engine, name, NO_SPAN);
}

// ---- Making bindings

Binding *binding_in(Engine *engine, Scope *scope, Name *name) {
    Binding **link = &name->binding;
    while (*link && (*link)->scope->depth > scope->depth) {
        link = &(*link)->shadowed;
    }
    if (*link && (*link)->scope == scope) {
        return *link;
    }
    if (engine->symbols.bindings.count >= LIMIT_SYMBOLS) {
        report_fatal(engine, CODE_LIMIT, engine->statement->span,
                     "the program passes the symbol limit of %d", LIMIT_SYMBOLS);
        return NULL;
    }
    Binding *binding = arena_alloc(&engine->records, sizeof *binding);
    *binding =
        (Binding){.name = name, .shadowed = *link, .sibling = scope->bindings, .scope = scope};
    *link = scope->bindings = binding;
    ARRAY_PUSH(engine->symbols.bindings, binding);
    return binding;
}

void binding_changed(Engine *engine, const Binding *binding, Value before, Value after) {
    engine->pass.unsettled = true;
    if (!engine->pass.change.binding) {
        engine->pass.change = (Change){binding, before, after};
    }
}

void binding_set(Engine *engine, Binding *binding, BindingKind kind, Value value) {
    bool is_new = binding_is_absent(engine, binding);
    if (is_new &&
        (binding->name->sought >= binding->scope->entered || engine->pass.missed_a_label)) {
        binding_changed(engine, binding, UNKNOWN_VALUE, value);
    } else if (!binding_is_made(engine, binding) && binding->guess_pass == engine->pass.stamp) {
        engine->symbols.open_guesses--;
        if (!value_identical(binding->value, value)) {
            binding_changed(engine, binding, binding->value, value);
        }
    }
    if (binding->kind != kind) {
        binding->inner = NULL;
    }
    binding->earlier_cycles = binding->cycles;
    binding->cycles = engine->image.cycles;
    binding->kind = (uint8_t)kind;
    binding->value = value;
    binding->pass = engine->pass.stamp;
    binding->pending = 0;
    binding->inexact = engine->inexact;
    binding->statement = engine->statement;
    if (engine->pass.rules.looks_down) {
        engine->pass.fingerprint = value_hash(engine->pass.fingerprint ^ (uintptr_t)binding, value);
    }
}

Binding *bind_hidden(Engine *engine, Name *name, Value value) {
    Binding *binding = binding_in(engine, &engine->symbols.top, name);
    if (binding) {
        binding_set(engine, binding, BINDING_HIDDEN, value);
    }
    return binding;
}

Binding *transient_bind(Engine *engine, Binding **list, Name *name, Value value) {
    Symbols *symbols = &engine->symbols;
    Binding *binding = symbols->spare_transients;
    if (binding) {
        symbols->spare_transients = binding->sibling;
    } else {
        binding = arena_alloc(&engine->records, sizeof *binding);
    }
    *binding = (Binding){.name = name,
                         .shadowed = name->binding,
                         .sibling = *list,
                         .scope = symbols->current,
                         .statement = engine->statement,
                         .value = value,
                         .pass = engine->pass.stamp,
                         .kind = BINDING_TRANSIENT,
                         .inexact = engine->inexact};
    *list = name->binding = binding;
    return binding;
}

void transients_release(Engine *engine, Binding *list) {
    while (list) {
        Binding *next = list->sibling;
        list->name->binding = list->shadowed;
        list->sibling = engine->symbols.spare_transients;
        engine->symbols.spare_transients = list;
        list = next;
    }
}

void scopes_free(Symbols *symbols) {
    ARRAY_FREE(symbols->scopes);
    ARRAY_FREE(symbols->bindings);
    hash_table_free(&symbols->scope_index);
    hash_table_free(&symbols->binding_index);
}

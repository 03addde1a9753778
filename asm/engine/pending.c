// A depth-first search with an explicit stack. Each assignment is entered once and each of its
// leaves is followed once, so the work is linear; meeting an open one again is a true cycle.
#include "asm/engine/pending.h"

#include "asm/engine/report.h"
#include "asm/engine/scopes.h"

enum { WAITING, OPEN, RESOLVED };
enum { SHOWN_CYCLE_STEPS = 8 };

typedef ARRAY(Pending *) Path;

Operand pending_evaluate(Engine *engine, Name *name, const Term **cursor, uint32_t *pending) {
    const Term *terms = *cursor;
    // Most arguments of macros are one name, which is usually settled.
    const Binding *settled =
        terms->op == OP_NAME && (terms->flags & TERM_LAST) && !reads_are_watched(engine)
            ? read_settled_name(engine, terms->name)
            : NULL;
    *pending = 0;
    if (settled) {
        *cursor = terms + 1;
        engine->steps++;
        return (Operand){settled->value, terms, false};
    }
    size_t first_leaf = engine->pass.leaves.count;
    engine->evaluation.capturing = true;
    engine->evaluation.defining = name;
    engine->evaluation.impure = false;
    Operand operand = evaluate(engine, cursor);
    engine->evaluation.capturing = false;
    engine->evaluation.defining = NULL;
    if (!operand.guessed) {
        engine->pass.leaves.count = first_leaf;
        return operand;
    }
    size_t leaf_count = engine->pass.leaves.count - first_leaf;
    engine->steps += 8 + 4 * leaf_count; // so that the step limit bounds this memory too
    ARRAY_PUSH(engine->pass.pendings, (Pending){.name = name,
                                                .scope = engine->symbols.current,
                                                .terms = terms,
                                                .span = engine->statement->span,
                                                .value = operand.value,
                                                .first_leaf = (uint32_t)first_leaf,
                                                .leaf_count = (uint32_t)leaf_count,
                                                .repeatable = !engine->evaluation.impure});
    *pending = (uint32_t)engine->pass.pendings.count;
    return operand;
}

static void report_cycle(Engine *engine, const Path *path, const Pending *start) {
    if (engine->assembly->diagnostics.truncated) {
        return;
    }
    size_t first = path->count - 1;
    while (path->items[first] != start) {
        first--;
        engine->steps++;
    }
    Pending *const *cycle = path->items + first;
    size_t length = path->count - first;
    size_t shown = length < SHOWN_CYCLE_STEPS ? length : SHOWN_CYCLE_STEPS;

    Buffer chain = {0};
    for (size_t i = 0; i < shown; i++) {
        buffer_format(&chain, "'%s' needs ", cycle[i]->name->text.chars);
    }
    if (shown < length) {
        buffer_format(&chain, "%zu more, and the last needs ", length - shown);
    }
    Diagnostic *error = report_error_in(engine, CODE_CYCLE, NULL, NULL, start->span,
                                        "these definitions form a cycle: %s'%s'",
                                        buffer_terminated(&chain), start->name->text.chars);
    for (size_t i = 1; i < shown; i++) {
        report_note(engine, error, cycle[i]->span, "'%s' needs '%s' here",
                    cycle[i]->name->text.chars, cycle[(i + 1) % length]->name->text.chars);
    }
    buffer_free(&chain);
}

// Points the leaf at what its name turned out to be. Returns the assignment that it waits for.
static Pending *follow(Engine *engine, const Pending *pending, Leaf *leaf) {
    if (leaf->missing || leaf->early) {
        const Binding *binding =
            leaf->early ? leaf->early
                        : binding_at_end(engine, pending->scope, leaf->missing, pending->binding);
        bool made = binding && binding_is_made(engine, binding);
        *leaf = made ? (Leaf){.value = binding->value, .pending = binding->pending} : (Leaf){0};
    }
    return leaf->pending ? &engine->pass.pendings.items[leaf->pending - 1] : NULL;
}

static void conclude(Engine *engine, Pending *pending) {
    const Leaf *leaves = &engine->pass.leaves.items[pending->first_leaf];
    if (pending->repeatable) {
        const Term *cursor = pending->terms;
        engine->evaluation.replay = leaves;
        pending->value = evaluate(engine, &cursor).value;
        engine->evaluation.replay = NULL;
    }
    for (size_t i = 0; i < pending->leaf_count; i++) {
        if (leaves[i].value.kind == VALUE_UNKNOWN) {
            pending->value = UNKNOWN_VALUE;
        }
    }
    pending->state = RESOLVED;

    // A variable that was assigned again has moved on.
    Binding *binding = pending->binding;
    if (binding && binding->pending == pending - engine->pass.pendings.items + 1 &&
        !value_identical(binding->value, pending->value)) {
        binding_changed(engine, binding, binding->value, pending->value);
        binding->value = pending->value;
        engine->pass.fingerprint = value_hash(engine->pass.fingerprint, pending->value);
    }
}

static void search_from(Engine *engine, Pending *root, Path *path) {
    root->state = OPEN;
    ARRAY_PUSH(*path, root);
    while (path->count > 0 && !engine->halted) {
        Pending *pending = ARRAY_LAST(*path);
        if (pending->next_leaf == pending->leaf_count) {
            conclude(engine, pending);
            path->count--;
            continue;
        }
        Leaf *leaf = &engine->pass.leaves.items[pending->first_leaf + pending->next_leaf];
        Pending *needed = follow(engine, pending, leaf);
        if (needed && needed->state == WAITING) {
            needed->state = OPEN;
            ARRAY_PUSH(*path, needed);
            continue;
        }
        if (needed && needed->state == OPEN) {
            report_cycle(engine, path, needed);
        }
        if (needed) {
            leaf->value = needed->state == OPEN ? UNKNOWN_VALUE : needed->value;
        }
        pending->next_leaf++;
    }
}

void pending_resolve(Engine *engine) {
    Path path = {0};
    ARRAY_RESERVE(engine->pass.leaves, 1);
    for (size_t i = 0; i < engine->pass.pendings.count && !engine->halted; i++) {
        Pending *pending = &engine->pass.pendings.items[i];
        if (pending->binding && pending->state == WAITING) {
            search_from(engine, pending, &path);
        }
    }
    ARRAY_FREE(path);
}

// Labels, assignments, and the definitions of macros and functions.
#include "asm/engine/image.h"
#include "asm/engine/label_paths.h"
#include "asm/engine/paths.h"
#include "asm/engine/pending.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/scopes.h"
#include "asm/engine/verbose.h"

enum { HIGHEST_REGISTER = 15 };

void report_redefinition(Engine *engine, const Binding *earlier) {
    // Two arms may have run, each with its own definition.
    if (engine->program.unbalanced) {
        return;
    }
    const Statement *statement = engine->statement;
    const char *name = earlier->name->text.chars;
    Diagnostic *error =
        report_error(engine, CODE_REDEFINED, statement->span, "'%s' is already defined", name);
    if (earlier->statement == statement) {
        report_note(engine, error, NO_SPAN, "this statement defined it the first time that it ran");
    } else if (earlier->statement) {
        report_note(engine, error, earlier->statement->span,
                    earlier->kind == BINDING_TRANSIENT ? "'%s' is bound here"
                                                       : "'%s' was first defined here",
                    name);
    } else if (earlier->kind == BINDING_CONSTANT) {
        report_note(engine, error, NO_SPAN,
                    "it was defined on the command line; '%s =? value' gives a default", name);
    } else {
        report_note(engine, error, NO_SPAN, "'%s' is built in", name);
    }
}

static void list_binding(Engine *engine, const Binding *binding, const char *path) {
    if (!engine->pass.unsettled && (engine->options->keep_details || !binding->scope->parent)) {
        ARRAY_PUSH(engine->pass.listed,
                   (ListedBinding){binding, path, engine->assembly->placements.count});
    }
}

// NULL if the name is taken.
static Binding *fresh_binding(Engine *engine, Scope *scope, Name *name) {
    Binding *binding = binding_in(engine, scope, name);
    if (binding && binding_is_made(engine, binding)) {
        report_redefinition(engine, binding);
        return NULL;
    }
    return binding;
}

static Binding *place_label(Engine *engine, Scope *scope, Name *name, uint32_t address) {
    Binding *binding = fresh_binding(engine, scope, name);
    if (!binding) {
        return NULL;
    }
    Value value = value_of_number(address);
    value.home = image_home(engine);
    if (stamp_is_of_last_pass(engine, binding->pass) && binding->kind == BINDING_LABEL) {
        engine->pass.drift = (int32_t)address - (int32_t)binding->value.number;
        if (engine->pass.rules.keeps_assignments && engine->pass.drift != 0) {
            binding_changed(engine, binding, binding->value, value);
        }
    }
    binding_set(engine, binding, BINDING_LABEL, value);
    binding->place = engine->image.segment;
    binding->inexact = engine->image.exactness != ADDRESS_EXACT;
    return binding;
}

void define_label(Engine *engine, Scope *scope, Name *name, uint32_t address) {
    Binding *binding = engine->pass.last_label = place_label(engine, scope, name, address);
    if (binding) {
        list_binding(engine, binding, label_paths_add(engine, name));
        verbose_label(engine, name);
    }
}

// A label may leave braces, but not a loop or a macro. NULL after an error.
static Scope *promoted_scope(Engine *engine, const Statement *statement) {
    Scope *scope = engine->symbols.current;
    for (; scope->parent; scope = scope->parent) {
        if (scope->opener->kind != STATEMENT_OPEN) {
            (void)report_error(engine, CODE_MISPLACED, statement->span,
                               "a label cannot be promoted out of a %s",
                               statement_is_loop(scope->opener) ? "loop" : "macro");
            engine->pass.lost_text = true;
            return NULL;
        }
        if (statement->variant == LABEL_PARENT) {
            return scope->parent;
        }
    }
    return scope;
}

void run_label(Engine *engine, const Statement *statement) {
    uint32_t address = engine->image.address + statement->word;
    Scope *scope = engine->symbols.current;
    if (statement->variant >= LABEL_HIDDEN) {
        bool is_nameless = statement->variant == LABEL_NAMELESS;
        (void)place_label(engine, scope, is_nameless ? path_next_nameless(engine) : statement->name,
                          address);
        return;
    }
    if (statement->variant == LABEL_ENTRY) {
        if (!engine->image.section &&
            (address == CHIP8_PROGRAM_START || address == CHIP8_PROGRAM_START + 2)) {
            image_release_entry(engine);
            address = CHIP8_PROGRAM_START;
        }
    } else if (statement->variant != LABEL_LOCAL) {
        scope = promoted_scope(engine, statement);
    }
    if (scope) {
        define_label(engine, scope, statement->name, address);
    }
}

// BeebAsm's second pass keeps the value from its first. That holds only while the layout does.
static bool keeps_value(Engine *engine, const Binding *binding) {
    if (!engine->pass.rules.keeps_assignments || binding_is_absent(engine, binding) ||
        binding->statement != engine->statement) {
        return false;
    }
    engine->pass.unsettled |= binding->place != engine->image.address;
    return true;
}

// Whether a name that this pass has bound cannot take the assignment. In Octo, what the command
// line has defined gives way to the source.
static bool clashes(const Statement *statement, const Binding *binding) {
    const Statement *earlier = binding->statement;
    if (earlier && earlier->span.start == 0) {
        return false;
    }
    return statement->variant == ASSIGN_ONCE ||
           (statement->variant == ASSIGN_VARIABLE && earlier && earlier->kind == STATEMENT_ASSIGN &&
            earlier->variant == ASSIGN_ONCE);
}

void run_assign(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    uint32_t pending = 0;
    int64_t ignored = 0;
    engine->evaluation.assigning = statement->name;
    Operand operand = pending_evaluate(engine, statement->name, &cursor, &pending);
    bool is_here = is_current_address(operand.root);
    Binding *label = label_of_lone_name(engine, operand.root);
    engine->evaluation.assigning = NULL;
    demand(engine, &operand);
    (void)operand_is_known(engine, &operand);
    if (statement->variant == ASSIGN_ALIAS &&
        !operand_integer(engine, &operand, 0, HIGHEST_REGISTER, "a register number", &ignored)) {
        operand.value = UNKNOWN_VALUE;
        pending = 0;
    }

    Scope *scope =
        statement->variant >= ASSIGN_VARIABLE ? &engine->symbols.top : engine->symbols.current;
    Binding *binding = binding_in(engine, scope, statement->name);
    bool again = binding && binding_is_made(engine, binding);
    if (again && clashes(statement, binding)) {
        report_redefinition(engine, binding);
        return;
    }
    if (!binding || (again && statement->variant == ASSIGN_DEFAULT)) {
        return;
    }
    if (keeps_value(engine, binding)) {
        operand.value = binding->value;
        pending = 0;
    }
    binding_set(engine, binding,
                statement->variant == ASSIGN_ALIAS ? BINDING_ALIAS : BINDING_CONSTANT,
                operand.value);
    label = is_here ? binding : label;
    engine->pass.unsettled |= engine->pass.missed_a_label && binding->label != label;
    binding->label = label;
    binding->place = engine->image.address;
    binding->pending = pending;
    if (pending) {
        engine->pass.pendings.items[pending - 1].binding = binding;
    }
    if (statement->variant == ASSIGN_ALIAS && engine->options->keep_details &&
        operand.value.kind == VALUE_NUMBER) {
        ARRAY_PUSH(engine->assembly->aliases, (Symbol){.name = statement->name->text.chars,
                                                       .kind = SYMBOL_ALIAS,
                                                       .value = operand.value,
                                                       .span = statement->span});
    }
    if (!again && statement->variant != ASSIGN_HIDDEN) {
        list_binding(engine, binding, NULL);
    }
}

void define_macro(Engine *engine, const Statement *statement) {
    if (statement->count > 0 && statement->terms->op == OP_FAULT) {
        report_fault(engine, statement->terms->fault);
    }
    if (!statement->name) {
        engine->pass.lost_text = true;
        return;
    }
    Name *name = names_in_next_space(&engine->program.names, statement->name);
    const Binding *earlier = binding_above(engine, name);
    if (earlier && earlier->statement == statement &&
        ARRAY_LAST(engine->pass.frames).may_repeat_macros) {
        return;
    }
    Binding *binding = fresh_binding(engine, &engine->symbols.top, name);
    if (binding) {
        // The value stands for the definition, so that a guess at another one is noticed.
        binding_set(engine, binding, BINDING_MACRO, value_of_number(statement->span.start));
    }
}

void run_function(Engine *engine, const Statement *statement) {
    Scope *scope = engine->symbols.current;
    Name *name = statement->name;
    if (statement->terms->op == OP_FAULT) {
        report_fault(engine, statement->terms->fault);
    }
    // A call above this has gone to a generator, so the values of this pass are not to be kept.
    engine->pass.demanded_unknown |= name->sought >= scope->entered;
    Binding *function = fresh_binding(engine, scope, name);
    if (!function) {
        return;
    }
    // The value stands for the definition, so that a guess at another one is noticed.
    binding_set(engine, function, BINDING_FUNCTION, value_of_number((double)(uintptr_t)statement));

    // The address is bound apart, so that only a body that reads it depends on it.
    Binding *address =
        binding_in(engine, scope, names_in_next_space(&engine->program.function_names, name));
    if (address) {
        binding_set(engine, address, BINDING_BUILT_IN, value_of_number(engine->image.address));
        address->inexact = engine->image.exactness != ADDRESS_EXACT;
    }
}

// The names of BeebAsm syntax that are not looked up by their spelling: a path into braces, such
// as music.init, and the nameless labels @- and @+.
#ifndef ADDER_ASM_ENGINE_PATHS_H
#define ADDER_ASM_ENGINE_PATHS_H

#include "asm/engine/engine.h"

// For a name that has no binding of its own. A nameless label changes *name to the one that it
// goes by. NULL if it is neither kind, or is not defined.
Binding *path_binding(Engine *engine, Name **name);

// The name for the next .@ in the current scope.
Name *path_next_nameless(Engine *engine);

// Gives the scope just entered to the label that stands right before it, if one does.
void path_name_scope(Engine *engine);

// What `operand` means if it is nothing but a name; otherwise NULL.
Binding *binding_of_lone_name(Engine *engine, const Term *operand);

// The label that a binding or a lone name means, through any parameters and constants that it was
// passed as; or NULL. A constant that is just P% counts as one.
Binding *binding_as_label(Binding *binding);
Binding *label_of_lone_name(Engine *engine, const Term *operand);

// Whether `operand` is nothing but P% or *.
static inline bool is_current_address(const Term *operand) {
    const Binding *binding = operand->op == OP_NAME ? operand->name->binding : NULL;
    return operand->op == OP_HERE || (binding && binding->kind == BINDING_ADDRESS);
}

// Adds a note on why it was not found. False if the name is neither kind.
bool path_explain(Engine *engine, const MissingName *missing, Diagnostic *error);

#endif

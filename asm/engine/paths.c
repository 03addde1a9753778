#include "asm/engine/paths.h"

#include "asm/engine/report.h"
#include "asm/engine/scopes.h"
#include "base/suggest.h"

// ---- Nameless labels

// Each is an ordinary label, named for the depth of its scope and its place there. Two scopes of
// one depth are never both in view, so none is found outside its own scope.
static Name *nameless(Engine *engine, uint32_t place) {
    const uint32_t key[] = {0, engine->symbols.current->depth, place};
    Names *names = &engine->program.names;
    Name *entry = names_intern(names, (Text){(const char *)key, sizeof key});
    if (!entry->in_next_space) {
        entry->in_next_space = names_private(names, text_of(place == 0 ? "@-" : "@+"));
    }
    return entry->in_next_space;
}

Name *path_next_nameless(Engine *engine) {
    return nameless(engine, ++engine->symbols.current->nameless_labels);
}

static bool is_nameless(const Name *name) {
    return text_is(name->text, "@-") || text_is(name->text, "@+");
}

// ---- Paths

void path_name_scope(Engine *engine) {
    Binding *label = engine->pass.last_label;
    if (label && label->value.number == engine->image.address) {
        label->inner = engine->symbols.current;
    }
    engine->pass.last_label = NULL;
}

Binding *binding_as_label(Binding *binding) {
    if (binding && (binding->kind == BINDING_TRANSIENT || binding->kind == BINDING_CONSTANT)) {
        return binding->label;
    }
    return binding && binding->kind == BINDING_LABEL ? binding : NULL;
}

static Scope *inner_scope(const Binding *label) {
    return label && label->kind == BINDING_LABEL ? label->inner : NULL;
}

static bool is_path(const Engine *engine, const Name *name) {
    return !engine->dialect->parser_expands && memchr(name->text.chars, '.', name->text.length);
}

// Takes the first part of *rest. NULL if nothing has that spelling.
static Name *take_part(const Engine *engine, Text *rest) {
    size_t length = strcspn(rest->chars, ".");
    Name *part = names_find(&engine->program.names, (Text){rest->chars, length});
    *rest = text_from(*rest, length + (length < rest->length));
    return part;
}

// Goes from `binding` through as many parts of *rest as exist, and leaves the others there.
static Binding *follow_path(Engine *engine, Binding *binding, Text *rest) {
    for (Binding *label = binding_as_label(binding); inner_scope(label) && rest->length > 0;
         label = binding_as_label(binding)) {
        Text after = *rest;
        const Name *part = take_part(engine, &after);
        Binding *member = part ? binding_of_scope(engine, label->inner, part) : NULL;
        if (!member || binding_is_absent(engine, member)) {
            break;
        }
        label->read_pass = engine->pass.stamp;
        binding_note_guess(engine, member);
        binding = member;
        *rest = after;
    }
    return binding;
}

Binding *path_binding(Engine *engine, Name **name) {
    if (!engine->dialect->parser_expands && is_nameless(*name)) {
        bool is_below = (*name)->text.chars[1] == '+';
        *name = nameless(engine, engine->symbols.current->nameless_labels + is_below);
        return binding_anywhere(engine, *name);
    }
    if (!is_path(engine, *name)) {
        return NULL;
    }
    Text rest = (*name)->text;
    Name *head = take_part(engine, &rest);
    Binding *binding = follow_path(engine, head ? binding_anywhere(engine, head) : NULL, &rest);
    engine->pass.missed_a_label |= rest.length > 0;
    return rest.length == 0 ? binding : NULL;
}

Binding *binding_of_lone_name(Engine *engine, const Term *operand) {
    if (operand->op != OP_NAME) {
        return NULL;
    }
    Name *name = operand->name;
    return binding_to_read(engine, &name);
}

Binding *label_of_lone_name(Engine *engine, const Term *operand) {
    return binding_as_label(binding_of_lone_name(engine, operand));
}

// ---- Errors

static void explain_member(Engine *engine, const Binding *label, Text rest, Diagnostic *error) {
    Text wanted = {rest.chars, strcspn(rest.chars, ".")};
    Suggestion suggestion = suggestion_for(wanted);
    for (const Binding *member = label->inner->bindings; member; member = member->sibling) {
        if (binding_is_made(engine, member)) {
            suggestion_consider(&suggestion, member->name->text);
        }
    }
    const char *nearest = suggestion.best.chars;
    report_note(engine, error, label->inner->opener->span, "there is no '%.*s' in '%s'%s%s%s",
                TEXT_ARGS(wanted), label->name->text.chars, nearest ? "; did you mean '" : "",
                nearest ? nearest : "", nearest ? "'?" : "");
}

bool path_explain(Engine *engine, const MissingName *missing, Diagnostic *error) {
    if (!engine->dialect->parser_expands && is_nameless(missing->name)) {
        report_note(engine, error, NO_SPAN, "there is no '.@' %s it in the same scope",
                    missing->name->text.chars[1] == '+' ? "below" : "above");
        return true;
    }
    if (!is_path(engine, missing->name)) {
        return false;
    }
    Text rest = missing->name->text;
    int head_length = (int)strcspn(rest.chars, ".");
    const Name *head = take_part(engine, &rest);
    Binding *reached = head ? binding_at_end(engine, missing->scope, head, NULL) : NULL;
    reached = follow_path(engine, reached, &rest);
    const Binding *label = binding_as_label(reached);
    if (!reached) {
        report_note(engine, error, NO_SPAN, "there is no label '%.*s'", head_length,
                    missing->name->text.chars);
    } else if (inner_scope(label)) {
        explain_member(engine, label, rest, error);
    } else {
        report_note(engine, error, reached->statement ? reached->statement->span : NO_SPAN,
                    "'%s' is not a label with braces right after it", reached->name->text.chars);
    }
    return true;
}

#include "asm/ir/calls.h"

#include "macros/generators/generator.h"

void calls_open(Program *program, const Name *name) {
    ARRAY_PUSH(program->open_calls, (OpenCall){name, program->arguments.count});
}

void calls_add_argument(Program *program, const Name *key, Span span) {
    ARRAY_PUSH(program->arguments, (CallArgument){key, span, program->terms.count});
}

static Call *new_call(Program *program, const char *name, const CallArgument *arguments,
                      size_t count) {
    Call *call = ARENA_NEW(&program->arena, Call);
    Span *spans = ARENA_ARRAY(&program->arena, Span, count);
    call->name = name;
    call->count = count;
    call->keys = ARENA_ARRAY(&program->arena, const Name *, count);
    call->spans = spans;
    for (size_t i = 0; i < count; i++) {
        call->keys[i] = arguments[i].key;
        spans[i] = arguments[i].span;
    }
    return call;
}

Call *calls_with_one_argument(Program *program, const char *name, Span span) {
    return new_call(program, name, &(CallArgument){.span = span}, 1);
}

// *arguments is valid until another argument is added.
static Call *take_call(Program *program, const CallArgument **arguments) {
    OpenCall open = program->open_calls.items[--program->open_calls.count];
    size_t count = program->arguments.count - open.first_argument;
    program->arguments.count = open.first_argument;
    *arguments = count > 0 ? program->arguments.items + open.first_argument : NULL;
    return new_call(program, open.name->text.chars, *arguments, count);
}

const Call *calls_close_as_operands(Program *program) {
    const CallArgument *arguments = NULL;
    const Call *call = take_call(program, &arguments);
    for (size_t i = 0; i < call->count; i++) {
        program->terms.items[arguments[i].end - 1].flags |= TERM_LAST;
    }
    program->operand_count = (uint32_t)call->count;
    return call;
}

void calls_close(Program *program, Span span) {
    const CallArgument *arguments = NULL;
    Call *call = take_call(program, &arguments);
    if (strcmp(call->name, "defined") == 0 && call->count == 1 && !call->keys[0] &&
        ARRAY_LAST(program->terms).op == OP_NAME) {
        ARRAY_LAST(program->terms).op = OP_DEFINED;
        ARRAY_LAST(program->terms).span = span;
        return;
    }
    call->generator = generator_find(text_of(call->name));
    if (call->generator && !call->generator->run) {
        call->misuse = calls_check(program, call, call->generator->signature, span);
    }
    Term *term = program_add_term(program, OP_GENERATE, span);
    term->call = call;
    term->count = (uint32_t)call->count;
}

// ---- Checking arguments

// The index of the first argument that does not suit one form of a signature. It is the count of
// arguments if there are too few, and SIZE_MAX if all is well.
static size_t first_misfit(const Call *call, Text form) {
    size_t positional = 0;
    while (positional < call->count && !call->keys[positional]) {
        positional++;
    }
    size_t required = 0;
    bool takes_more = false;
    Text parameter;
    for (Text rest = form; text_next_word(&rest, &parameter);) {
        size_t length = strcspn(parameter.chars, "=., ");
        takes_more |= parameter.chars[length] == '.';
        required += parameter.chars[length] != '.' && parameter.chars[length] != '=';
    }
    for (size_t i = positional; i < call->count; i++) {
        const Name *key = call->keys[i];
        bool known = false;
        for (Text rest = form; key && text_next_word(&rest, &parameter);) {
            known |= text_starts_with(parameter, key->text.chars) &&
                     parameter.chars[key->text.length] == '=';
        }
        if (!known || call_find_option(call, key->text.chars) != i) {
            return i;
        }
    }
    return positional < required                  ? call->count
           : positional > required && !takes_more ? required
                                                  : SIZE_MAX;
}

Fault *calls_check(Program *program, const Call *call, const char *signature, Span span) {
    const char *bar = strstr(signature, " | ");
    Text form = bar ? (Text){signature, (size_t)(bar - signature)} : text_of(signature);
    size_t misfit = first_misfit(call, form);
    if (misfit == SIZE_MAX || (bar && first_misfit(call, text_of(bar + 3)) == SIZE_MAX)) {
        return NULL;
    }
    const char *other =
        bar ? arena_format(&program->arena, " or @%s(%s)", call->name, bar + 3) : "";
    Fault *fault =
        program_fault(program, CODE_ARGUMENTS, misfit < call->count ? call->spans[misfit] : span,
                      "this must be @%s(%.*s)%s", call->name, TEXT_ARGS(form), other);
    const Name *key = misfit < call->count ? call->keys[misfit] : NULL;
    if (key && call_find_option(call, key->text.chars) != misfit) {
        program_note_fault(program, fault, NO_SPAN,
                           arena_format(&program->arena, "'%s' is given twice", key->text.chars));
    } else if (key && !strchr(signature, '=')) {
        program_note_fault(program, fault, NO_SPAN, calls_explain_equals(program));
    }
    return fault;
}

Fault *calls_check_variable(Program *program, const Call *call, const Term *first) {
    bool is_name = first->op == OP_NAME && first->span.start == call->spans[0].start &&
                   first->span.length == call->spans[0].length;
    return is_name ? NULL
                   : program_fault(program, CODE_ARGUMENTS, call->spans[0],
                                   "@%s needs a name here, to stand for each item", call->name);
}

const char *calls_explain_equals(const Program *program) {
    return program->options->syntax == SYNTAX_OCTO
               ? "within a call, 'name = value' gives an option; a test is written { name == value "
                 "}"
               : "within a call, 'name = value' gives an option; a test is written '=='";
}

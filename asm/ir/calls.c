#include "asm/ir/calls.h"

#include "base/path.h"
#include "macros/generators/generator.h"

void calls_open(Program *program, const Name *name) {
    bool jumps = text_is(name->text, "if") || text_is(name->text, "each");
    ARRAY_PUSH(program->open_calls, (OpenCall){name, program->arguments.count, jumps});
}

void calls_add_comma(Program *program, Span span) {
    if (ARRAY_LAST(program->open_calls).jumps) {
        (void)program_add_term(program, OP_MARK, span);
    }
}

Name *calls_function_name(Program *program, const Name *name) {
    char *spelling = arena_alloc(&program->arena, name->text.length + 1);
    spelling[0] = '@';
    memcpy(spelling + 1, name->text.chars, name->text.length);
    return names_intern(&program->function_names, (Text){spelling, name->text.length + 1});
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
        call->has_keys |= arguments[i].key != NULL;
        spans[i] = arguments[i].span;
    }
    return call;
}

Call *calls_with_one_argument(Program *program, const char *name, Span span) {
    Call *call = new_call(program, name, &(CallArgument){.span = span}, 1);
    call->folder = path_folder(source_path_holding(program->loader.sources, span));
    return call;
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

static Fault *refuse_variable(Program *program, const Call *call) {
    return program_fault(program, CODE_ARGUMENTS, call->spans[0],
                         "@%s needs a name here, to stand for each item", call->name);
}

// Turns the mark that follows an argument into a jump to the term at `target`.
static Term *make_jump(Program *program, CallArgument argument, Operator op, size_t target) {
    Term *term = &program->terms.items[argument.end];
    *term = (Term){
        .op = (uint8_t)op, .count = (uint32_t)(target - argument.end), .span = argument.span};
    return term;
}

static Fault *add_if(Program *program, const CallArgument *arguments, Span span) {
    (void)make_jump(program, arguments[0], OP_THEN, arguments[1].end);
    (void)make_jump(program, arguments[1], OP_OTHERWISE, program->terms.count);
    (void)program_add_term(program, OP_MARK, span);
    return NULL;
}

static Fault *add_each(Program *program, const Call *call, const CallArgument *arguments,
                       Span span) {
    // A name has no operands, so as the last term of an argument it is the whole of it.
    Term *variable = &program->terms.items[arguments[0].end - 1];
    if (variable->op != OP_NAME) {
        return refuse_variable(program, call);
    }
    make_jump(program, arguments[call->count - 2], OP_EACH, program->terms.count)->name =
        variable->name;
    variable->op = OP_MARK;
    program_add_term(program, OP_JOIN, span)->count = (uint32_t)call->count - 2;
    return NULL;
}

static CallHabit habit_of(const char *name) {
    static const struct {
        const char *name;
        CallHabit habit;
    } habits[] = {{"at", CALL_AT},        {"len", CALL_LEN},     {"list", CALL_SHARES},
                  {"slice", CALL_SHARES}, {"tile", CALL_SHARES}, {"crop", CALL_SHARES},
                  {"fill", CALL_FILLS}};
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (strcmp(habits[i].name, name) == 0) {
            return habits[i].habit;
        }
    }
    return CALL_READS_ALL;
}

Fault *calls_close(Program *program, Span span) {
    OpenCall open = ARRAY_LAST(program->open_calls);
    const CallArgument *arguments = NULL;
    Call *call = take_call(program, &arguments);
    if (strcmp(call->name, "defined") == 0 && call->count == 1 && !call->keys[0] &&
        ARRAY_LAST(program->terms).op == OP_NAME) {
        ARRAY_LAST(program->terms).op = OP_DEFINED;
        ARRAY_LAST(program->terms).span = span;
        return NULL;
    }
    call->generator = generator_find(text_of(call->name));
    Fault *misuse = call->generator && !call->generator->run
                        ? calls_check(program, call, call->generator->signature, span)
                        : NULL;
    if (open.jumps) {
        return misuse || !arguments             ? misuse
               : text_is(open.name->text, "if") ? add_if(program, arguments, span)
                                                : add_each(program, call, arguments, span);
    }
    // A function may yet take the name, so only the engine knows whether the misuse is one.
    call->misuse = misuse;
    // A private Name marks a call that the parser wrote, which always means the generator.
    call->function = names_find(&program->names, open.name->text) == open.name
                         ? calls_function_name(program, open.name)
                         : names_private(&program->function_names, open.name->text);
    call->habit = (uint8_t)habit_of(call->name);
    call->folder = path_folder(source_path_holding(program->loader.sources, span));
    Term *term = program_add_term(program, OP_GENERATE, span);
    term->call = call;
    term->count = (uint32_t)call->count;
    return NULL;
}

// ---- Functions

static bool is_bare_name(const Term *operand) {
    return operand->op == OP_NAME && (operand->flags & TERM_LAST);
}

static Fault *check_parameters(Program *program, const Call *header) {
    const Term *parameters = program->terms.items;
    for (size_t i = 0; i < header->count; i++) {
        if (header->keys[i] || !is_bare_name(&parameters[i])) {
            return program_fault(program, CODE_SYNTAX, header->spans[i],
                                 "a parameter must be a name, with nothing after it");
        }
        if (i == LIMIT_PARAMETERS) {
            return program_fault(program, CODE_LIMIT, header->spans[i],
                                 "this passes the function parameter limit of %d",
                                 LIMIT_PARAMETERS);
        }
        for (size_t k = 0; k < i; k++) {
            if (text_equal(parameters[k].name->text, parameters[i].name->text)) {
                return program_fault(program, CODE_REDEFINED, header->spans[i],
                                     "there is already a parameter called '%s'",
                                     parameters[i].name->text.chars);
            }
        }
    }
    return NULL;
}

Fault *calls_begin_function(Program *program, Span span) {
    bool jumps = ARRAY_LAST(program->open_calls).jumps;
    const Call *header = calls_close_as_operands(program);
    if (jumps || strcmp(header->name, "defined") == 0) {
        return program_fault(program, CODE_REDEFINED, span,
                             "@%s is part of the language, so a function cannot have its name",
                             header->name);
    }
    Fault *fault = check_parameters(program, header);
    (void)program_add_term(program, OP_MARK, span);
    return fault;
}

void calls_end_function(Program *program, Span span) {
    (void)program_add_term(program, OP_RETURN, span);
    (void)program_end_operand(program);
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

Fault *calls_check_variable(Program *program, const Call *call) {
    return is_bare_name(program->terms.items) ? NULL : refuse_variable(program, call);
}

const char *calls_explain_equals(const Program *program) {
    return program->options->syntax == SYNTAX_OCTO
               ? "within a call, 'name = value' gives an option; a test is written { name == value "
                 "}"
               : "within a call, 'name = value' gives an option; a test is written '=='";
}

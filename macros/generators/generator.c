// Finds a generator, and binds a call's arguments to the names in its signature.
#include "base/suggest.h"
#include "macros/generators/call.h"

const Generator *generator_find(Text name) {
    for (const GeneratorFamily *family = GENERATOR_FAMILIES; family->title; family++) {
        for (const Generator *generator = family->members; generator->name; generator++) {
            if (text_is(name, generator->name)) {
                return generator;
            }
        }
    }
    return NULL;
}

const char *generator_suggest(Text name) {
    Suggestion suggestion = suggestion_for(name);
    for (const GeneratorFamily *family = GENERATOR_FAMILIES; family->title; family++) {
        for (const Generator *generator = family->members; generator->name; generator++) {
            suggestion_consider(&suggestion, text_of(generator->name));
        }
    }
    return suggestion.best.chars;
}

bool generator_may_be_slow(const Generator *generator) {
    static const char *const names[] = {"image", "sixels", "vgm", "wav", "zx02"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(generator->name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static Parameter parse_parameter(Text entry) {
    bool is_bracketed = entry.chars[0] == '[';
    entry = is_bracketed ? (Text){entry.chars + 1, entry.length - 2} : entry;
    Parameter parameter = {.name = {entry.chars, strcspn(entry.chars, "=.,")},
                           .argument = NO_ARGUMENT};
    Text rest = text_from(entry, parameter.name.length);
    bool keyed = text_starts_with(rest, "=");
    if (text_ends_with_nocase(rest, "...")) {
        parameter.kind = keyed ? PARAMETER_ANY_KEY : PARAMETER_REST;
    } else if (keyed) {
        parameter.kind = is_bracketed ? PARAMETER_OPTIONAL : PARAMETER_OPTION;
        if (text_starts_with(rest, "=\"")) {
            parameter.value = value_of_text((Text){rest.chars + 2, rest.length - 3});
        } else if (rest.length > 1) {
            parameter.value = value_of_number((double)strtol(rest.chars + 1, NULL, 10));
        }
    }
    return parameter;
}

static void parse_signature(BoundCall *call) {
    const char *next = call->generator->signature;
    while (*next && call->parameter_count < MOST_PARAMETERS) {
        size_t length = strcspn(next, ",");
        call->parameters[call->parameter_count++] = parse_parameter((Text){next, length});
        next += length + strspn(next + length, ", ");
    }
}

static const char *usage(BoundCall *call) {
    return arena_format(call->arena, "@%s(%s)", call->generator->name, call->generator->signature);
}

static void bind(BoundCall *call, Parameter *parameter, size_t index) {
    parameter->value = call->site->arguments[index].value;
    parameter->argument = (int)index;
}

static void bind_positional(BoundCall *call, size_t index) {
    if (index != call->positional_count++) {
        call_fail(call, NULL, "this argument needs a name, since it follows one that has a name");
        return;
    }
    for (size_t i = 0; i <= index && i < call->parameter_count; i++) {
        Parameter *parameter = &call->parameters[i];
        bool rest = parameter->kind == PARAMETER_REST;
        if (i == index && (rest || parameter->kind == PARAMETER_REQUIRED ||
                           parameter->kind == PARAMETER_OPTIONAL)) {
            bind(call, parameter, index);
            return;
        }
        if (rest) {
            return;
        }
    }
    call_fail(call, NULL, "too many arguments with no name; the call is %s", usage(call));
}

static void bind_keyed(BoundCall *call, size_t index) {
    const char *key = call->site->arguments[index].key;
    for (size_t i = call->positional_count; i < index; i++) {
        if (strcmp(call->site->arguments[i].key, key) == 0) {
            call_fail(call, NULL, "'%s' is given twice", key);
            return;
        }
    }
    Suggestion suggestion = suggestion_for(text_of(key));
    for (size_t i = call->parameter_count; i-- > 0;) {
        Parameter *parameter = &call->parameters[i];
        if (parameter->kind == PARAMETER_ANY_KEY) {
            return;
        }
        if (parameter->kind == PARAMETER_REST) {
            continue;
        }
        if (text_is(parameter->name, key)) {
            if (parameter->argument != NO_ARGUMENT) {
                call_fail(call, NULL, "'%s' is given twice", key);
            }
            bind(call, parameter, index);
            return;
        }
        suggestion_consider(&suggestion, parameter->name);
    }
    if (suggestion.best.chars) {
        call_fail(call, NULL, "@%s has no option '%s'; did you mean '%.*s'?", call->generator->name,
                  key, TEXT_ARGS(suggestion.best));
        problem_correct(&call->site->problem, text_of(key), suggestion.best);
    }
    call_fail(call, NULL, "there is no option '%s' in %s", key, usage(call));
}

static bool bind_arguments(BoundCall *call) {
    for (size_t i = 0; i < call->site->argument_count; i++) {
        if (call->site->arguments[i].key) {
            bind_keyed(call, i);
        } else {
            bind_positional(call, i);
        }
        if (call->failed) {
            call->site->blamed_argument = (int)i;
            return false;
        }
    }
    for (size_t i = 0; i < call->parameter_count && !call->failed; i++) {
        const Parameter *parameter = &call->parameters[i];
        if (parameter->kind == PARAMETER_REQUIRED && parameter->argument == NO_ARGUMENT) {
            call_fail(call, NULL, "'%.*s' is missing; the call is %s", TEXT_ARGS(parameter->name),
                      usage(call));
        }
    }
    return !call->failed;
}

bool generator_run(const Generator *generator, GeneratorCall *call, Value *result) {
    BoundCall running = {.generator = generator, .site = call, .arena = call->arena};
    if (!generator->run) {
        return FAIL(&call->problem, "@%s needs a program to look at", generator->name);
    }
    parse_signature(&running);
    if (!bind_arguments(&running)) {
        return false;
    }
    Value value = generator->run(&running);
    if (!running.failed) {
        *result = value;
    }
    return !running.failed;
}

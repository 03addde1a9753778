// A call moves its arguments into locals and jumps to the function's body, whose last term jumps
// back. Any other name in the body is looked up from the scope that the function is defined in.
//
// A function is pure, so its result depends only on its arguments and on those other names. The
// outermost call notes each one that it reads. If the call was slow its result is kept with that
// list, and a later pass need only check that each name is still the same.
#include "asm/engine/functions.h"

#include "asm/engine/generate.h"
#include "asm/engine/memo.h"
#include "asm/engine/report.h"
#include "asm/engine/scopes.h"
#include "asm/ir/calls.h"

enum {
    STEPS_PER_CALL = 2,
    STEPS_PER_LEAF = 16, // so that the step limit bounds their memory too
    STEPS_WORTH_KEEPING = 256,
    MOST_OUTER_READS = 4096,
};

// What a kept result depends on.
typedef struct KeptReads {
    const OuterRead *reads;
    size_t count;
    const Statement *definition;
} KeptReads;

// ---- Names from outside

// A loop's variable is bound in the scope around the loop, but is seen only by its trips.
static bool is_seen_from(const Binding *binding, const Scope *scope) {
    bool is_loop_variable =
        binding->kind == BINDING_TRANSIENT && statement_is_loop(binding->statement);
    return binding->scope->depth + is_loop_variable <= scope->depth;
}

static Binding *find_function(Engine *engine, Name *name) {
    Binding *function = binding_anywhere(engine, name);
    engine->evaluation.guessed |= function && !binding_is_made(engine, function);
    return function;
}

// An expression with a body in it is never evaluated again from its leaves, so the only leaves
// that matter are those that it waits for.
static Value read_in_body(Engine *engine, Name *name, Span span) {
    Evaluation *evaluation = &engine->evaluation;
    bool capturing = evaluation->capturing;
    bool guessed = evaluation->guessed;
    evaluation->capturing = evaluation->guessed = false;
    Value value = read_name(engine, name, span);
    evaluation->capturing = capturing;
    if (capturing && evaluation->guessed) {
        engine->steps += STEPS_PER_LEAF;
        (void)read_name(engine, name, span);
    }
    evaluation->guessed |= guessed;
    return value;
}

// Looks the name up as if the scopes that the caller has entered since were not there.
static void look_up(Engine *engine, OuterRead *read) {
    Name *name = read->name;
    Binding *innermost = name->binding;
    Scope *current = engine->symbols.current;
    const Name *assigning = engine->evaluation.assigning;
    while (name->binding && !is_seen_from(name->binding, read->scope)) {
        name->binding = name->binding->shadowed;
        engine->steps++;
    }
    engine->symbols.current = read->scope;
    engine->evaluation.assigning = NULL;
    if (read->is_call) {
        read->function = find_function(engine, name);
        read->value = read->function ? read->function->value : UNKNOWN_VALUE;
    } else {
        read->value = read_in_body(engine, name, read->span);
    }
    engine->evaluation.assigning = assigning;
    engine->symbols.current = current;
    name->binding = innermost;
}

// No name changes while an expression is evaluated, so each is looked up once.
static inline const OuterRead *read_outer(Engine *engine, Name *name, Span span, bool is_call) {
    Evaluation *evaluation = &engine->evaluation;
    Scope *scope = ARRAY_LAST(evaluation->calls).function->scope;
    if (name->outer_read < evaluation->reads.count) {
        const OuterRead *known = &evaluation->reads.items[name->outer_read];
        if (known->name == name && known->scope == scope) {
            return known;
        }
    }
    if (evaluation->reads.count == MOST_OUTER_READS) {
        evaluation->reads.count = 0;
        evaluation->impure = true;
    }
    name->outer_read = (uint16_t)evaluation->reads.count;
    ARRAY_PUSH(evaluation->reads,
               (OuterRead){.name = name, .scope = scope, .span = span, .is_call = is_call});
    look_up(engine, &ARRAY_LAST(evaluation->reads));
    return &ARRAY_LAST(evaluation->reads);
}

Value functions_read_address(Engine *engine, Span span) {
    const Binding *function = ARRAY_LAST(engine->evaluation.calls).function;
    return read_outer(engine, function->name->in_next_space, span, false)->value;
}

Value functions_read_name(Engine *engine, const Term *term) {
    const Value *local = functions_find_local(engine, term->name);
    if (local) {
        return *local;
    }
    if (engine->evaluation.calls.count == 0) {
        return read_in_body(engine, term->name, term->span);
    }
    const Binding *binding = term->name->binding;
    return binding && binding->kind == BINDING_ADDRESS
               ? functions_read_address(engine, term->span)
               : read_outer(engine, term->name, term->span, false)->value;
}

// ---- Kept results

static bool is_still_true(Engine *engine, const Binding *function, const KeptReads *kept) {
    // Packed data that is being padded may differ from pass to pass.
    if (kept->definition != function->statement || engine->pass.rules.pads_packed_data) {
        return false;
    }
    for (size_t i = 0; i < kept->count; i++, engine->steps++) {
        OuterRead now = kept->reads[i];
        look_up(engine, &now);
        if (now.function != kept->reads[i].function ||
            !value_identical(now.value, kept->reads[i].value)) {
            return false;
        }
    }
    return true;
}

static MemoKey key_of_call(const Engine *engine, const Term *term, const Binding *function) {
    const Evaluation *evaluation = &engine->evaluation;
    const Value *arguments = evaluation->stack.items + evaluation->stack.count - term->count;
    return (MemoKey){function, text_of(""), term->call->keys, arguments, term->count};
}

// The call's arguments are on top of the stack.
static void keep_result(Engine *engine, FunctionCall call, Value result) {
    const Evaluation *evaluation = &engine->evaluation;
    if (evaluation->impure || engine->pass.rules.pads_packed_data || result.kind == VALUE_UNKNOWN ||
        engine->steps - evaluation->steps_before_call < STEPS_WORTH_KEEPING ||
        engine->assembly->diagnostics.list.count != evaluation->diagnostics_before_call) {
        return;
    }
    MemoKey key = key_of_call(engine, call.term, call.function);
    Memo *memo = memo_find(engine, key);
    memo = memo ? memo : memo_add(engine, key);
    size_t count = evaluation->reads.count;
    KeptReads kept = {
        arena_copy(&engine->values, evaluation->reads.items, count * sizeof(OuterRead)), count,
        call.function->statement};
    memo->details = arena_copy(&engine->values, &kept, sizeof kept);
    memo->result = result;
    engine->steps += 4 * count;
}

// ---- Calls

bool functions_take_steps(Engine *engine, uint64_t count, Span span) {
    if (!take_steps(engine, count)) {
        report_fatal(engine, CODE_LIMIT, span,
                     "the program passes the limit of %u steps of work; does this never end?",
                     engine->program.step_limit);
    } else if (engine->evaluation.stack.count + engine->evaluation.locals.count >
               LIMIT_WAITING_VALUES) {
        report_fatal(engine, CODE_LIMIT, span,
                     "functions and @each pass the limit of %d values waiting to be used",
                     LIMIT_WAITING_VALUES);
    }
    engine->evaluation.abandoned |= engine->halted;
    return !engine->halted;
}

static bool refuse_arguments(Engine *engine, Diagnostic *error, const Binding *function) {
    report_note(engine, error, function->statement->span, "'%s' is defined here",
                function->name->text.chars);
    return false;
}

// The parameter that an argument is for, or the count of parameters if there is none.
static size_t parameter_for(const Call *call, size_t argument, const Term *parameters) {
    size_t index = 0;
    if (!call->keys[argument]) {
        return argument > 0 && call->keys[argument - 1] ? call->count : argument;
    }
    while (index < call->count &&
           !text_equal(parameters[index].name->text, call->keys[argument]->text)) {
        index++;
    }
    return index;
}

static bool refuse_option(Engine *engine, const Term *term, size_t argument, bool is_repeated,
                          const Binding *function) {
    const Name *key = term->call->keys[argument];
    Span span = term->call->spans[argument];
    Diagnostic *error = NULL;
    if (!key) {
        error = report_error(engine, CODE_ARGUMENTS, span,
                             "this argument needs a name, since it follows one that has a name");
    } else {
        error = report_error(engine, CODE_ARGUMENTS, span,
                             is_repeated ? "'%s' is given twice" : "there is no parameter '%s'",
                             key->text.chars);
    }
    report_note(engine, error, NO_SPAN, "%s", calls_explain_equals(&engine->program));
    return refuse_arguments(engine, error, function);
}

// Copies the arguments into locals above the last one. False after an error.
static bool bind_arguments(Engine *engine, const Term *term, const Value *arguments,
                           const Binding *function) {
    Evaluation *evaluation = &engine->evaluation;
    const Term *parameters = function->statement->terms;
    uint32_t wanted = function->statement->count - 1;
    if (term->count != wanted) {
        return refuse_arguments(engine,
                                report_error(engine, CODE_ARGUMENTS, term->span,
                                             "'%s' takes %u argument%s, but is given %u",
                                             function->name->text.chars, wanted, plural_s(wanted),
                                             term->count),
                                function);
    }
    ARRAY_RESERVE(evaluation->locals, evaluation->locals.count + wanted + 1);
    Local *locals = evaluation->locals.items + evaluation->locals.count;
    if (!term->call->has_keys) {
        for (size_t i = 0; i < wanted; i++) {
            locals[i] = (Local){parameters[i].name, arguments[i]};
        }
        return true;
    }
    memset(locals, 0, wanted * sizeof *locals);
    for (size_t i = 0; i < wanted && take_steps(engine, wanted); i++) {
        size_t index = parameter_for(term->call, i, parameters);
        if (index == wanted || locals[index].name) {
            return refuse_option(engine, term, i, index < wanted, function);
        }
        locals[index] = (Local){parameters[index].name, arguments[i]};
    }
    return true;
}

// Replaces the call's arguments with its result.
static const Term *give(Evaluation *evaluation, const Term *term, Value result) {
    evaluation->stack.count -= term->count;
    ARRAY_PUSH(evaluation->stack, result);
    return term;
}

// Not fatal, since a guess at a label may have sent the function astray.
static bool has_depth_left(Engine *engine, const Term *term, const Binding *function) {
    if (function->open_calls > LIMIT_RECURSION) {
        (void)report_error(engine, CODE_LIMIT, term->span,
                           "'%s' passes the recursion limit of %d calls deep; does it never stop?",
                           function->name->text.chars, LIMIT_RECURSION);
        engine->evaluation.abandoned = true;
    }
    return !engine->evaluation.abandoned;
}

static const Term *enter(Engine *engine, const Term *term, Binding *function) {
    Evaluation *evaluation = &engine->evaluation;
    const Statement *definition = function->statement;
    const Value *arguments = evaluation->stack.items + evaluation->stack.count - term->count;
    bool is_outermost = evaluation->calls.count == 0;
    evaluation->impure |= is_outermost;
    if (definition->terms->op == OP_FAULT || !bind_arguments(engine, term, arguments, function) ||
        !values_are_known(arguments, term->count) || !has_depth_left(engine, term, function) ||
        !functions_take_steps(engine, STEPS_PER_CALL + term->count, term->span)) {
        return give(evaluation, term, UNKNOWN_VALUE);
    }
    if (is_outermost) {
        const Memo *memo = memo_find(engine, key_of_call(engine, term, function));
        if (memo && is_still_true(engine, function, memo->details)) {
            return give(evaluation, term, memo->result);
        }
        evaluation->impure = false;
        evaluation->reads.count = 0;
        evaluation->steps_before_call = engine->steps;
        evaluation->diagnostics_before_call = engine->assembly->diagnostics.list.count;
    }
    ARRAY_PUSH(evaluation->calls, (FunctionCall){term, function, NULL, evaluation->first_local});
    evaluation->first_local = evaluation->locals.count;
    evaluation->locals.count += term->count;
    evaluation->open_bodies++;
    function->open_calls++;
    return definition->terms + term->count;
}

const Term *functions_call(Engine *engine, const Term *term) {
    Evaluation *evaluation = &engine->evaluation;
    Name *name = term->call->function;
    // An expression that called a function is never replayed.
    Binding *function = evaluation->calls.count > 0
                            ? read_outer(engine, name, term->span, true)->function
                        : evaluation->replay ? NULL
                                             : find_function(engine, name);
    if (function) {
        return enter(engine, term, function);
    }
    const Value *arguments = evaluation->stack.items + evaluation->stack.count - term->count;
    return give(evaluation, term, generate(engine, term, arguments));
}

const Term *functions_return(Engine *engine) {
    Evaluation *evaluation = &engine->evaluation;
    FunctionCall call = evaluation->calls.items[--evaluation->calls.count];
    Value result = evaluation->stack.items[--evaluation->stack.count];
    evaluation->locals.count = evaluation->first_local;
    evaluation->first_local = call.callers_first_local;
    evaluation->open_bodies--;
    call.function->open_calls--;
    if (evaluation->calls.count == 0) {
        keep_result(engine, call, result);
        evaluation->impure = true;
    }
    return give(evaluation, call.term, result);
}

void functions_unwind(Evaluation *evaluation) {
    while (evaluation->calls.count > 0) {
        evaluation->calls.items[--evaluation->calls.count].function->open_calls = 0;
    }
    evaluation->stack.count = evaluation->locals.count = evaluation->loops.count = 0;
    evaluation->open_bodies = evaluation->first_local = 0;
    evaluation->abandoned = false;
    evaluation->impure = true;
}

void evaluation_free(Evaluation *evaluation) {
    ARRAY_FREE(evaluation->stack);
    ARRAY_FREE(evaluation->locals);
    ARRAY_FREE(evaluation->calls);
    ARRAY_FREE(evaluation->loops);
    ARRAY_FREE(evaluation->reads);
}

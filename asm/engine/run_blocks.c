// Braces, loops and macro calls: the statements that open and close scopes.
#include "asm/engine/cascade.h"
#include "asm/engine/choices.h"
#include "asm/engine/items.h"
#include "asm/engine/label_paths.h"
#include "asm/engine/missing.h"
#include "asm/engine/paths.h"
#include "asm/engine/pending.h"
#include "asm/engine/portable.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/scopes.h"
#include "asm/engine/verbose.h"

static bool open_scope(Engine *engine, const Statement *opener, uint32_t trip) {
    // A file that is included twice opens the same statements twice at the top level.
    uint32_t occurrence = ARRAY_LAST(engine->pass.frames).occurrence;
    if (!scope_enter(engine, opener, trip + occurrence * (uint32_t)LIMIT_SCOPES)) {
        return false;
    }
    if (!statement_is_loop(opener)) {
        path_name_scope(engine);
    }
    return true;
}

static void close_block(Engine *engine) {
    Block block = engine->pass.blocks.items[--engine->pass.blocks.count];
    // A loop variable lives outside its trips' scopes; parameters live inside their call's.
    bool is_loop = statement_is_loop(block.opener);
    transients_release(engine, is_loop ? NULL : block.transients);
    scope_leave(engine);
    engine->pass.last_label = NULL;
    transients_release(engine, is_loop ? block.transients : NULL);
    label_paths_close(engine);
}

// Closes the innermost block, which the program should have closed by now.
static void close_unended(Engine *engine) {
    const Statement *opener = ARRAY_LAST(engine->pass.blocks).opener;
    engine->statement = opener;
    // A @for has its @end, and can only have been left by way of a FOR that crosses that.
    if (opener->kind != STATEMENT_FOR_EACH) {
        (void)report_error(engine, CODE_UNBALANCED, opener->span,
                           opener->kind == STATEMENT_FOR ? "this FOR has no NEXT"
                                                         : "this '{' has no '}'");
    }
    close_block(engine);
}

void blocks_close_frame(Engine *engine, const Frame *frame) {
    while (engine->pass.blocks.count > frame->first_block) {
        close_unended(engine);
    }
    if (!frame->path) {
        close_block(engine);
    }
}

// The open block that `closer` ends, or NULL after an error.
static Block *block_to_close(Engine *engine, const Statement *closer, StatementKind opener) {
    bool any = engine->pass.blocks.count > ARRAY_LAST(engine->pass.frames).first_block;
    if (any && ARRAY_LAST(engine->pass.blocks).opener->kind == opener) {
        return &ARRAY_LAST(engine->pass.blocks);
    }
    Diagnostic *error =
        report_error(engine, CODE_UNBALANCED, closer->span,
                     opener == STATEMENT_FOR ? "this NEXT has no FOR" : "this '}' has no '{'");
    if (any) {
        report_note(engine, error, ARRAY_LAST(engine->pass.blocks).opener->span,
                    "this must be closed first");
    }
    if (any && ARRAY_LAST(engine->pass.blocks).opener->kind != STATEMENT_FOR_EACH) {
        close_block(engine);
    }
    return NULL;
}

void run_open(Engine *engine, const Statement *statement) {
    if (open_scope(engine, statement, 0)) {
        ARRAY_PUSH(engine->pass.blocks, (Block){.opener = statement});
        label_paths_open(engine);
    }
}

void run_close(Engine *engine, const Statement *statement) {
    if (block_to_close(engine, statement, STATEMENT_OPEN)) {
        close_block(engine);
    }
}

// ---- Loops

// Follows only the first arm of each IF, since each arm may hold a FOR for one shared NEXT.
static void skip_loop(Engine *engine, const Statement *statement) {
    Frame *frame = &ARRAY_LAST(engine->pass.frames);
    const Statement *at = statement + 1;
    for (size_t depth = 1; at < frame->end && depth > 0; engine->steps++) {
        depth += (size_t)(at->kind == STATEMENT_FOR) - (at->kind == STATEMENT_NEXT);
        bool leaps = at->kind != STATEMENT_IF && at->partner != 0 && !at->may_be_a_macro;
        at += leaps ? at->partner : 1;
    }
    ARRAY_PUSH(engine->pass.skipped, (Unit){statement, (size_t)(at - statement)});
    frame->next = at;
}

// The start, the limit and the step.
static bool evaluate_range(Engine *engine, const Statement *statement, double range[3]) {
    const Term *cursor = statement->terms;
    bool known = true;
    for (size_t i = 0; i < statement->count; i++) {
        Operand operand = evaluate_demanded(engine, &cursor);
        bool valid = operand_number(engine, &operand, &range[i]);
        if (i == 1) {
            // Only a pin changes it, so a limit with a fraction keeps that.
            int64_t pin = INT64_MIN;
            valid = choose_number(
                engine, &operand,
                (ChoiceRange){CHOICE_COUNT, -MEMORY_SIZE, MEMORY_SIZE, NEVER_IDLE}, valid, &pin);
            range[i] = pin == INT64_MIN ? range[i] : (double)pin;
        } else {
            note_decision(engine, operand.guessed, value_hash(0, operand.value));
        }
        known &= valid;
        if (i == 2 && range[2] == 0) {
            (void)report_error(engine, CODE_RANGE, operand.root->span,
                               "a step of 0 would never end the loop");
            return false;
        }
    }
    return known;
}

void run_for(Engine *engine, const Statement *statement) {
    double range[3] = {0, 0, 1};
    if (!evaluate_range(engine, statement, range)) {
        skip_loop(engine, statement);
        cascade_mark_address(engine, ADDRESS_INEXACT);
        return;
    }
    const Binding *clash = binding_above(engine, statement->name);
    if (clash && clash->scope == engine->symbols.current) {
        report_redefinition(engine, clash);
    } else if (engine->options->strict) {
        portable_check_loop_variable(engine, statement);
    }
    Block block = {.opener = statement, .limit = range[1], .step = range[2]};
    (void)transient_bind(engine, &block.transients, statement->name, value_of_number(range[0]));
    if (open_scope(engine, statement, 0)) {
        ARRAY_PUSH(engine->pass.blocks, block);
        label_paths_open_trip(engine, statement->name, range[0]);
    }
}

static void begin_later_trip(Engine *engine, Block *loop, Value value) {
    loop->transients->value = value;
    scope_leave(engine);
    label_paths_close(engine);
    if (open_scope(engine, loop->opener, ++loop->trip)) {
        // Items may be equal, or not numbers at all, so a @for's trips go by their count.
        label_paths_open_trip(engine, loop->transients->name,
                              loop->opener->kind == STATEMENT_FOR ? value.number : loop->trip);
        ARRAY_LAST(engine->pass.frames).next = loop->opener + 1;
    }
}

// BeebAsm tests only here, so a loop's body always runs once.
void run_next(Engine *engine, const Statement *statement) {
    Block *loop = block_to_close(engine, statement, STATEMENT_FOR);
    if (!loop) {
        return;
    }
    double value = loop->transients->value.number + loop->step;
    if (loop->step > 0 ? value > loop->limit : value < loop->limit) {
        close_block(engine);
        return;
    }
    if (engine->options->strict) {
        portable_check_repeat(engine, statement);
    }
    begin_later_trip(engine, loop, value_of_number(value));
}

// Evaluates the operands after the variable, and counts the trips. False if that count is unknown.
static bool evaluate_items(Engine *engine, Block *loop) {
    enum { STEPS_PER_ARGUMENT = 4 };
    const Statement *statement = loop->opener;
    // A @for that could not be read has only its fault.
    size_t first = statement->terms->op == OP_NAME;
    const Term *cursor = statement->terms + first;
    size_t count = statement->count - first;
    Value *arguments = ARENA_ARRAY(&engine->pass.arena, Value, count);
    Operand trips = {value_of_number(0), statement->terms, false};
    bool known = true;
    for (size_t i = 0; i < count; i++) {
        Operand operand = evaluate_demanded(engine, &cursor);
        known &= operand_is_known(engine, &operand);
        arguments[i] = operand.value;
        trips.value.number += (double)items_count(operand.value);
        // A number makes one trip, whatever its value.
        if (operand.guessed && operand.value.kind != VALUE_NUMBER) {
            trips.guessed = true;
            trips.root = operand.root;
        }
    }
    engine->steps += STEPS_PER_ARGUMENT * count;
    // More would pass the limit on scopes.
    int64_t chosen = (int64_t)fmin(trips.value.number, UINT32_MAX);
    loop->arguments = known ? arguments : NULL;
    trips.value = known ? trips.value : UNKNOWN_VALUE;
    known = choose_number(engine, &trips, (ChoiceRange){CHOICE_COUNT, 0, MEMORY_SIZE, NEVER_IDLE},
                          known, &chosen);
    loop->trips = (uint32_t)chosen;
    return known;
}

// A trial may ask for more trips than there are items. Those get 0.
static Value next_item(Engine *engine, Block *loop) {
    Value item = value_of_number(0);
    size_t count = loop->arguments ? loop->opener->count - 1 : 0;
    (void)items_next(engine, loop->arguments, count, &loop->cursor, &item);
    return item;
}

void run_for_each(Engine *engine, const Statement *statement) {
    Block block = {.opener = statement, .arguments = NULL};
    bool known = evaluate_items(engine, &block);
    if (!known) {
        ARRAY_PUSH(engine->pass.skipped, (Unit){statement, statement->partner});
        cascade_mark_address(engine, ADDRESS_INEXACT);
    }
    if (!known || block.trips == 0) {
        ARRAY_LAST(engine->pass.frames).next = statement + statement->partner + 1;
        return;
    }
    Value item = next_item(engine, &block);
    (void)transient_bind(engine, &block.transients, statement->terms->name, item);
    if (open_scope(engine, statement, 0)) {
        ARRAY_PUSH(engine->pass.blocks, block);
        label_paths_open_trip(engine, statement->terms->name, 0);
    }
}

void run_end_for(Engine *engine, const Statement *statement) {
    while (engine->pass.blocks.count > ARRAY_LAST(engine->pass.frames).first_block) {
        Block *loop = &ARRAY_LAST(engine->pass.blocks);
        const Statement *opener = loop->opener;
        if (opener + opener->partner != statement) {
            close_unended(engine);
            continue;
        }
        if (loop->trip + 1 < loop->trips) {
            begin_later_trip(engine, loop, next_item(engine, loop));
        } else {
            close_block(engine);
        }
        return;
    }
}

// ---- Macros

void run_macro(Engine *engine, const Statement *statement) {
    ARRAY_LAST(engine->pass.frames).next = statement + statement->partner + 1;
    define_macro(engine, statement);
    if (engine->options->strict) {
        portable_check_skipped(engine, statement);
    }
}

const Statement *macro_named(Engine *engine, Name *name) {
    const Binding *binding =
        binding_anywhere(engine, names_in_next_space(&engine->program.names, name));
    return binding ? binding->statement : NULL;
}

static bool check_call(Engine *engine, const Statement *call, const Statement *macro) {
    const char *name = call->name->text.chars;
    if (!macro) {
        engine->pass.demanded_unknown = true;
        missing_note(engine, call->name->in_next_space,
                     (Span){call->span.start, (uint32_t)call->name->text.length}, true);
        return false;
    }
    if (call->variant) {
        report_unportable(engine, call->span,
                          "takes the start of this macro's name for a directive");
    } else if (engine->options->strict && !binding_above(engine, call->name->in_next_space)) {
        report_unportable(engine, call->span, "cannot call a macro that is defined further down");
    }
    if (call->count > 0 && call->terms->op == OP_FAULT) {
        report_fault(engine, call->terms->fault);
        return false;
    }
    if (macro->count > 0 && macro->terms->op == OP_FAULT) {
        engine->pass.lost_text = true;
        return false;
    }
    if (call->count != macro->count) {
        Diagnostic *error = report_error(engine, CODE_ARGUMENTS, call->span,
                                         "'%s' takes %u argument%s, but is given %u", name,
                                         macro->count, plural_s(macro->count), call->count);
        report_note(engine, error, macro->span, "'%s' is defined here", name);
    }
    return call->count == macro->count;
}

static void evaluate_argument(Engine *engine, Name *parameter, const Term **cursor,
                              Argument *argument) {
    engine->evaluation.is_absolute = false;
    Operand operand = pending_evaluate(engine, parameter, cursor, &argument->pending);
    Binding *passed_on = binding_of_lone_name(engine, operand.root);
    argument->value = operand.value;
    argument->label = binding_as_label(passed_on);
    argument->mark = operand.root->flags & TERM_IMMEDIATE ? MARK_IMMEDIATE
                     : engine->evaluation.is_absolute     ? MARK_ABSOLUTE
                     : passed_on                          ? passed_on->mark
                                                          : MARK_NONE;
    engine->pass.has_marks |= argument->mark != MARK_NONE;
}

void run_call(Engine *engine, const Statement *statement) {
    const Statement *macro = macro_named(engine, statement->name);
    if (!check_call(engine, statement, macro)) {
        cascade_mark_address(engine, ADDRESS_INEXACT);
        return;
    }
    // All the arguments are worked out in the caller's scope before any is bound.
    const Term *cursor = statement->terms;
    ARRAY_RESERVE(engine->arguments, statement->count);
    for (size_t i = 0; i < statement->count; i++) {
        evaluate_argument(engine, macro->terms[i].name, &cursor, &engine->arguments.items[i]);
    }
    verbose_macro(engine, "Macro ", statement->name, ":");
    if (!open_scope(engine, statement, 0)) {
        return;
    }
    ARRAY_PUSH(engine->pass.blocks, (Block){.opener = statement});
    Binding **parameters = &ARRAY_LAST(engine->pass.blocks).transients;
    for (size_t i = 0; i < statement->count; i++) {
        const Argument *argument = &engine->arguments.items[i];
        Binding *parameter =
            transient_bind(engine, parameters, macro->terms[i].name, argument->value);
        parameter->pending = argument->pending;
        parameter->label = argument->label;
        parameter->mark = argument->mark;
    }
    label_paths_open(engine);
    ARRAY_PUSH(engine->pass.frames, (Frame){.next = macro + 1,
                                            .end = macro + macro->partner,
                                            .call = statement,
                                            .first_block = engine->pass.blocks.count});
}

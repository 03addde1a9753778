#include "asm/engine/choices.h"

#include "asm/engine/sites.h"
#include "base/number.h"

static bool choose(Engine *engine, const Operand *operand, ChoiceRange range, Value wanted,
                   bool valid, int64_t *value) {
    // A condition that reads only names above may still rest on the outcome of a choice above.
    // There are many, so they are followed only once trials have begun.
    bool may_vary = operand->guessed || (engine->has_made_trials && range.kind == CHOICE_CONDITION);
    if (!may_vary) {
        engine->pass.has_misfit |= !valid && wanted.kind == VALUE_NUMBER;
        return valid;
    }
    Choice *choice = site_record(engine, SITE_CHOICE, operand->root, sizeof *choice);
    int64_t number = 0;
    choice->is_known = wanted.kind == VALUE_NUMBER &&
                       number_in_range(wanted.number, -(int64_t)UINT32_MAX, UINT32_MAX, &number);
    choice->moved =
        choice->stamp != 0 && number != choice->wanted ? engine->pass.stamp : choice->moved;
    choice->wanted = number;
    choice->range = range;
    choice->span = operand->root->span;
    choice->statement = engine->statement;
    choice->stamp = engine->pass.stamp;
    if (operand->guessed || choice->moved != 0 || choice->is_pinned) {
        ARRAY_PUSH(engine->pass.choices, choice);
    }
    if (choice->is_pinned) {
        *value = choice->pin;
        return true;
    }
    if (choice->is_known && !valid) {
        choice->moved = engine->pass.stamp;
        engine->pass.has_misfit = true;
    }
    return valid;
}

bool choose_condition(Engine *engine, const Operand *operand, bool valid, bool *value) {
    int64_t truth = *value;
    note_decision(engine, operand->guessed, valid ? (uint64_t)truth : 2);
    valid = choose(engine, operand, (ChoiceRange){CHOICE_CONDITION, 0, 1, NEVER_IDLE},
                   valid ? value_of_number((double)truth) : UNKNOWN_VALUE, valid, &truth);
    *value = truth != 0;
    return valid;
}

bool choose_number(Engine *engine, const Operand *operand, ChoiceRange range, bool valid,
                   int64_t *value) {
    note_decision(engine, operand->guessed, value_hash(0, operand->value));
    // BeebAsm has accepted this value, so it is not to be probed.
    range.idle = engine->pass.rules.keeps_assignments ? NEVER_IDLE : range.idle;
    return choose(engine, operand, range, operand->value, valid, value);
}

void choose_size(Engine *engine, Operand operand, uint32_t start, size_t width) {
    // A call with no result may have been given a count that it refuses.
    bool is_known = operand.value.kind != VALUE_UNKNOWN;
    if (!is_known && operand.root->op != OP_GENERATE) {
        return;
    }
    // @fill is Octo's SKIP. Like that, its count may rest on a choice above, or only echo itself.
    bool is_fill = operand.root->op == OP_GENERATE && operand.root->call->habit == CALL_FILLS;
    if (!operand.guessed) {
        engine->pass.has_misfit |= is_fill && !is_known;
        return;
    }
    ChoiceRange range = {CHOICE_COUNT, 0, MEMORY_SIZE, is_fill ? (int32_t)width : NEVER_IDLE};
    int64_t size = engine->image.address - start;
    Value wanted = is_known ? value_of_number((double)size) : UNKNOWN_VALUE;
    if (!engine->options->strict) {
        note_decision(engine, true, (uint64_t)size);
    }
    bool valid = choose(engine, &operand, range, wanted, is_known && size <= MEMORY_SIZE, &size);
    engine->pass.has_misfit |= !valid && engine->assembly->diagnostics.errors > 0;
    // A list that doubles in each pass stops here.
    engine->image.address = start + (uint32_t)(size < MEMORY_SIZE ? size : MEMORY_SIZE);
}

bool choice_is_satisfied(const Engine *engine, const Choice *choice) {
    return choice->stamp != engine->pass.stamp || !choice->is_pinned ||
           (choice->is_known && choice->wanted == choice->pin);
}

bool choices_are_satisfied(const Engine *engine) {
    for (size_t i = 0; i < engine->pass.choices.count; i++) {
        if (!choice_is_satisfied(engine, engine->pass.choices.items[i])) {
            return false;
        }
    }
    return !engine->pass.has_misfit;
}

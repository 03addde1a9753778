#include "asm/engine/choices.h"

#include "asm/engine/sites.h"
#include "base/number.h"

static bool choose(Engine *engine, Operand operand, ChoiceRange range, Value wanted, bool valid,
                   int64_t *value) {
    if (!operand.guessed) {
        return valid;
    }
    Choice *choice = site_record(engine, SITE_CHOICE, operand.root, sizeof *choice);
    int64_t number = 0;
    choice->is_known = wanted.kind == VALUE_NUMBER &&
                       number_in_range(wanted.number, -(int64_t)UINT32_MAX, UINT32_MAX, &number);
    choice->moved = number != choice->wanted ? engine->pass.stamp : choice->moved;
    choice->wanted = number;
    choice->range = range;
    choice->span = operand.root->span;
    choice->statement = engine->statement;
    choice->stamp = engine->pass.stamp;
    ARRAY_PUSH(engine->pass.choices, choice);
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

bool choose_condition(Engine *engine, Operand operand, bool valid, bool *value) {
    int64_t truth = *value;
    note_decision(engine, operand.guessed, valid ? (uint64_t)truth : 2);
    valid = choose(engine, operand, (ChoiceRange){CHOICE_CONDITION, 0, 1, NEVER_IDLE},
                   valid ? value_of_number((double)truth) : UNKNOWN_VALUE, valid, &truth);
    *value = truth != 0;
    return valid;
}

bool choose_number(Engine *engine, Operand operand, ChoiceRange range, bool valid, int64_t *value) {
    note_decision(engine, operand.guessed, value_hash(0, operand.value));
    return choose(engine, operand, range, operand.value, valid, value);
}

void choose_size(Engine *engine, Operand operand, uint32_t start) {
    int64_t size = engine->image.address - start;
    note_decision(engine, operand.guessed, (uint64_t)size);
    (void)choose(engine, operand, (ChoiceRange){CHOICE_COUNT, 0, MEMORY_SIZE, NEVER_IDLE},
                 value_of_number((double)size), true, &size);
    engine->image.address = start + (uint32_t)size;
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

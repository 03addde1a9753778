// A choice is a condition, a count or an address that shapes the layout and rests on a name further
// down. It normally takes the value that its operand wants. search.c and probe.c pin it to other
// values, to see what the rest of the program then does.
#ifndef ADDER_ASM_ENGINE_CHOICES_H
#define ADDER_ASM_ENGINE_CHOICES_H

#include "asm/engine/evaluate.h"

typedef enum ChoiceKind { CHOICE_CONDITION, CHOICE_COUNT, CHOICE_ADDRESS } ChoiceKind;

typedef struct ChoiceRange {
    ChoiceKind kind;
    int32_t low;
    int32_t high;
    int32_t idle; // the value that it has in effect while it is unknown, or NEVER_IDLE
} ChoiceRange;

enum { NEVER_IDLE = INT32_MIN };

typedef struct Choice {
    ChoiceRange range;
    Span span;
    const Statement *statement;
    int64_t wanted; // by its operand, in the pass with this stamp; it may be out of range
    int64_t pin;
    uint16_t stamp;
    uint16_t moved; // the last pass in which what it wanted changed
    bool is_known;
    bool is_pinned;
} Choice;

// Each takes the outcome of the operand in `valid` and *value, and gives the outcome to use.
bool choose_condition(Engine *engine, const Operand *operand, bool valid, bool *value);
bool choose_number(Engine *engine, const Operand *operand, ChoiceRange range, bool valid,
                   int64_t *value);

// After an operand that is, or may be, a list has emitted its bytes from the address `start` on.
// An unknown one has emitted one item, of `width` bytes.
void choose_size(Engine *engine, Operand operand, uint32_t start, size_t width);

// Notes an outcome that cannot be pinned, so that an oscillation can still be blamed on it.
static inline void note_decision(Engine *engine, bool guessed, uint64_t outcome) {
    if ((guessed && engine->pass.rules.looks_down) || engine->options->strict) {
        ARRAY_PUSH(engine->pass.decisions, (Decision){engine->statement, outcome});
    }
}

// Whether the last pass did not run it, or gave it the value that it wanted.
bool choice_is_satisfied(const Engine *engine, const Choice *choice);

// Whether the last pass did so for every choice, and could carry each one out.
bool choices_are_satisfied(const Engine *engine);

#endif

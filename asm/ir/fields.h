// Where an operand goes in a CHIP-8 instruction, and what fits there.
#ifndef ADDER_ASM_IR_FIELDS_H
#define ADDER_ASM_IR_FIELDS_H

#include "asm/ir/statement.h"

typedef struct FieldRule {
    int32_t low;
    int32_t high;
    uint16_t mask; // the bits of the instruction
    int8_t shift;  // to the left; negative is to the right
    const char *what;
} FieldRule;

const FieldRule *field_rule(Field field);

// Of a STATEMENT_FIELDS, in bytes.
static inline size_t fields_size(FieldsForm form) {
    return form == FIELDS_BYTE ? 1 : form == FIELDS_LONG_INSTRUCTION ? 4 : 2;
}

// The bits to add to the instruction.
uint16_t field_encode(Field field, int32_t value);

#endif

#include "asm/ir/fields.h"

static const FieldRule RULES[] = {
    [FIELD_X] = {0, 15, 0x0F00, 8, "a register number"},
    [FIELD_Y] = {0, 15, 0x00F0, 4, "a register number"},
    [FIELD_NYBBLE] = {0, 15, 0x000F, 0, "a 4-bit operand"},
    [FIELD_PLANE] = {0, 3, 0x0F00, 8, "a plane mask"},
    [FIELD_BYTE] = {-128, 255, 0x00FF, 0, "a byte"},
    [FIELD_NEGATED_BYTE] = {-128, 255, 0x00FF, 0, "a byte"},
    [FIELD_ADDRESS] = {0, 0xFFF, 0x0FFF, 0, "a 12-bit address"},
    [FIELD_WORD] = {0, 0xFFFF, 0xFFFF, 0, "a 16-bit address"},
    [FIELD_UNPACK_NYBBLE] = {0, 15, 0x00F0, 4, "a 4-bit operand"},
    [FIELD_UNPACK_HIGH] = {0, 0xFFF, 0x000F, -8, "a 12-bit address"},
    [FIELD_UNPACK_LONG_HIGH] = {0, 0xFFFF, 0x00FF, -8, "a 16-bit address"},
    [FIELD_UNPACK_LOW] = {0, 0xFFFF, 0x00FF, 0, "a 16-bit address"},
    [FIELD_LOOP] = {0, 0xFFF, 0x0FFF, 0, "a 12-bit address"},
    [FIELD_BRANCH] = {0, 0xFFF, 0x0FFF, 0, "a 12-bit address"},
};

const FieldRule *field_rule(Field field) {
    return &RULES[field];
}

uint16_t field_encode(Field field, int32_t value) {
    const FieldRule *rule = &RULES[field];
    uint32_t bits = field == FIELD_NEGATED_BYTE ? 0U - (uint32_t)value : (uint32_t)value;
    return (uint16_t)((rule->shift < 0 ? bits >> -rule->shift : bits << rule->shift) & rule->mask);
}

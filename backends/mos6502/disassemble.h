// One 6502 instruction as text.
#ifndef ADDER_BACKENDS_MOS6502_DISASSEMBLE_H
#define ADDER_BACKENDS_MOS6502_DISASSEMBLE_H

#include "backends/mos6502/opcodes.h"
#include "base/buffer.h"

// The operand of the instruction whose `bytes` lie at `address`; of a branch, its target.
uint16_t mos6502_operand(Mos6502Instruction instruction, uint16_t address, const uint8_t *bytes);

// In BeebAsm's syntax, or as EQUB if it is none. `name`, unless NULL, stands for the operand.
void mos6502_disassemble(Mos6502Instruction instruction, uint16_t address, const uint8_t *bytes,
                         const char *name, Buffer *out);

// A branch shows its cycles when not taken and when taken, as "2/3". In "4+" the plus is one more
// if the index crosses a page.
void mos6502_append_cycles(Mos6502Instruction instruction, uint16_t address, const uint8_t *bytes,
                           Buffer *out);

#endif

// -Wall: legal code that is usually a slip. Each check is nearly silent on published programs.
#ifndef ADDER_ASM_ENGINE_SLIPS_H
#define ADDER_ASM_ENGINE_SLIPS_H

#include "asm/engine/evaluate.h"
#include "backends/mos6502/opcodes.h"

// Each is called just before the bytes are emitted; the first two only under -Wall.
void slips_check_mos6502(Engine *engine, Mnemonic mnemonic, AddressMode mode, Operand operand);
void slips_check_chip8(Engine *engine, uint16_t instruction);
void slips_check_chip8_address(Engine *engine);

void slips_end_pass(Engine *engine);

#endif

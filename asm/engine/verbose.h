// BeebAsm's -v listing, in its layout because scripts parse it. Each call does nothing unless a
// listing is wanted at this point.
#ifndef ADDER_ASM_ENGINE_VERBOSE_H
#define ADDER_ASM_ENGINE_VERBOSE_H

#include "asm/engine/engine.h"
#include "backends/mos6502/opcodes.h"

bool verbose_is_on(Engine *engine);

void verbose_label(Engine *engine, const Name *name);
void verbose_macro(Engine *engine, const char *before, const Name *name, const char *after);
void verbose_saving(Engine *engine, const char *name);
void verbose_progress(Engine *engine, const char *before, const char *path, const char *after);

// These come before the bytes are emitted.
void verbose_instruction(Engine *engine, Mnemonic mnemonic, AddressMode mode, const uint8_t *bytes);
void verbose_item(Engine *engine, Bytes bytes);
void verbose_string(Engine *engine, Bytes bytes);
void verbose_incbin(Engine *engine, Bytes bytes, const char *path);
void verbose_space(Engine *engine);

// False, having halted the run, if too much has been printed.
bool verbose_has_room(Engine *engine);

#endif

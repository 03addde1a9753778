// BeebAsm's syntax.
#ifndef ADDER_ASM_BEEB_BEEB_H
#define ADDER_ASM_BEEB_BEEB_H

#include "asm/ir/dialect.h"

extern const Dialect BEEB_DIALECT;

#endif

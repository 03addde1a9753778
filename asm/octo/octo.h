// Octo's syntax, with the Octopus preprocessor ahead of it.
#ifndef ADDER_ASM_OCTO_OCTO_H
#define ADDER_ASM_OCTO_OCTO_H

#include "asm/ir/dialect.h"

extern const Dialect OCTO_DIALECT;

#endif

// Octo's syntax, with the Octopus preprocessor ahead of it.
#ifndef ADDER_ASM_OCTO_OCTO_H
#define ADDER_ASM_OCTO_OCTO_H

#include "asm/ir/dialect.h"

extern const Dialect OCTO_DIALECT;

// Whether `word` has a meaning of its own in a statement. Operators such as `min` have none there.
bool octo_is_keyword(Text word);

#endif

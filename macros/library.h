// The standard library: the files of macros/lib/, which sources include as "adder/NAME".
#ifndef ADDER_MACROS_LIBRARY_H
#define ADDER_MACROS_LIBRARY_H

#include "base/embedded.h"

#define LIBRARY_PREFIX "adder/"

extern const EmbeddedFile LIBRARY_FILES[];

#endif

// The ending of a counted noun, as in "%zu byte%s".
#ifndef ADDER_BASE_PLURAL_H
#define ADDER_BASE_PLURAL_H

#include <stdint.h>

static inline const char *plural_s(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif

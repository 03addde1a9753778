// cmocka, with the headers that must come before it.
#ifndef ADDER_TESTS_SUPPORT_UNIT_H
#define ADDER_TESTS_SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/text.h"

#if defined(__GNUC__)
#define TEST(name) static void name(__attribute__((unused)) void **state)
#else
#define TEST(name) static void name(void **state)
#endif

// A string literal as Bytes, NULs included.
#define BYTES(literal) ((Bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static inline void assert_bytes_equal(Bytes actual, Bytes expected) {
    assert_int_equal(actual.length, expected.length);
    assert_memory_equal(actual.data, expected.data, expected.length);
}

static inline void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\"%s\" is not in \"%s\"", part, text);
    }
}

// A repeatable sequence for property tests (xorshift). The seed must not be 0.
static inline uint32_t random_below(uint32_t *seed, uint32_t bound) {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 17;
    *seed ^= *seed << 5;
    return *seed % bound;
}

#endif

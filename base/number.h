// The one place where floating point becomes an integer, so that no undefined cast decides a byte.
#ifndef ADDER_BASE_NUMBER_H
#define ADDER_BASE_NUMBER_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define NUMBER_PI 3.14159265358979323846

// Truncates toward zero. False if the result is outside low..high, or the number is NaN.
static inline bool number_in_range(double number, int64_t low, int64_t high, int64_t *integer) {
    if (!(number > (double)low - 1 && number < (double)high + 1)) {
        return false;
    }
    // Truncation can still carry 0.5 below a `low` of 1.
    int64_t truncated = (int64_t)number;
    if (truncated < low || truncated > high) {
        return false;
    }
    *integer = truncated;
    return true;
}

static inline int32_t number_signed(uint32_t bits) {
    return bits <= INT32_MAX ? (int32_t)bits : (int32_t)(bits - 0x80000000U) + INT32_MIN;
}

// Truncates a number that fits in 32 bits, with a sign or without. False if it does not.
static inline bool number_to_int32(double number, int32_t *integer) {
    if (!(number > (double)INT32_MIN - 1 && number < (double)UINT32_MAX + 1)) {
        return false;
    }
    *integer = number_signed((uint32_t)(int64_t)number);
    return true;
}

// Truncates and keeps the low 32 bits; NaN and the infinities give 0. This is JavaScript's rule.
static inline int32_t number_wrap(double number) {
    int64_t integer = 0;
    if (!number_in_range(number, INT32_MIN, UINT32_MAX, &integer) && isfinite(number)) {
        integer = (int64_t)fmod(number, 4294967296.0);
    }
    return number_signed((uint32_t)integer);
}

#endif

#include "macros/generators/zx02_diagonals.h"

static inline uint8_t least(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

static inline uint8_t greatest(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

static inline uint8_t add_to_limit(uint8_t a, uint8_t b) {
    return (uint8_t)(least(a, (uint8_t)~b) + b);
}

static inline uint8_t subtract_to_zero(uint8_t a, uint8_t b) {
    return (uint8_t)(greatest(a, b) - b);
}

static inline uint8_t mask_of(bool condition) {
    return (uint8_t)-condition;
}

// Visits only the diagonals that matched the previous byte, and hurries through runs of one value.
static void enter_ended_runs(Zx02Diagonals diagonals, const Zx02Byte *byte) {
    enum { STRIDE = 8 };
    const uint8_t *end = diagonals.earlier + diagonals.count + 1;
    for (const uint8_t *at = diagonals.earlier + 1;
         (at = memchr(at, byte->previous, (size_t)(end - at))); at++) {
        size_t i = (size_t)(at - diagonals.earlier) - 1;
        uint8_t entry = subtract_to_zero(byte->entries[diagonals.runs[i]], diagonals.discount);
        diagonals.costs[i] = least(diagonals.costs[i], add_to_limit(entry, byte->rise) |
                                                           mask_of(at[-1] == byte->value));
        while (byte->value == byte->previous && end - at > STRIDE &&
               memcmp(at, at + 1, STRIDE) == 0) {
            at += STRIDE;
        }
    }
}

// The loop has no branch, so that a compiler can turn it into vector code.
Zx02Best zx02_advance_plainly(Zx02Diagonals diagonals, const Zx02Byte *byte) {
    enter_ended_runs(diagonals, byte);
    uint8_t *restrict costs = diagonals.costs;
    uint8_t *restrict runs = diagonals.runs;
    const uint8_t *restrict earlier = diagonals.earlier;
    uint8_t value = byte->value;
    uint8_t previous = byte->previous;
    uint8_t rise = byte->rise;
    uint8_t least_cost = ZX02_HOPELESS;
    uint8_t longest = 0;
    for (size_t i = 0; i < diagonals.count; i++) {
        uint8_t matches = mask_of(earlier[i] == value);
        uint8_t goes_on = (uint8_t) ~(matches ^ mask_of(earlier[i + 1] == previous));
        uint8_t too_long = goes_on & mask_of(runs[i] == ZX02_LONGEST - 1);
        uint8_t run = goes_on & add_to_limit(runs[i], 1);
        uint8_t bits = (mask_of((run & (uint8_t)(run + 1)) == 0) & ZX02_GROWTH_BITS) |
                       (~matches & ZX02_LITERAL_BITS);
        uint8_t cost = add_to_limit(subtract_to_zero(costs[i], rise), bits) | too_long;
        costs[i] = cost;
        runs[i] = run;
        least_cost = least(least_cost, cost | (uint8_t)~matches);
        longest = greatest(longest, run & matches);
    }
    return (Zx02Best){least_cost, longest};
}

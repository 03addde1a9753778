#include "macros/generators/zx02_diagonals.h"

// A block costs two bits to start, and two more each time that its length reaches a power of two.
enum { GROWTH_BITS = 2, LITERAL_BITS = 8 };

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
        uint8_t bits =
            (mask_of((run & (uint8_t)(run + 1)) == 0) & GROWTH_BITS) | (~matches & LITERAL_BITS);
        uint8_t cost = add_to_limit(subtract_to_zero(costs[i], rise), bits) | too_long;
        costs[i] = cost;
        runs[i] = run;
        least_cost = least(least_cost, cost | (uint8_t)~matches);
        longest = greatest(longest, run & matches);
    }
    return (Zx02Best){least_cost, longest};
}

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2")))

enum { SLICE = 16 }; // entries that one shuffle can choose from

WITH_AVX2 static inline __m256i load(const uint8_t *bytes) {
    return _mm256_loadu_si256((const void *)bytes);
}

WITH_AVX2 static inline __m256i every(unsigned byte) {
    return _mm256_set1_epi8((char)byte);
}

WITH_AVX2 static inline __m256i slice_of(const Zx02Byte *byte, unsigned first) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(byte->entries + first)));
}

// A shuffle gives 0 for an index with bit 7 set, so each slice answers only for its own runs.
WITH_AVX2 static __m256i look_up_long_runs(const Zx02Byte *byte, __m256i runs) {
    __m256i entries = every(0);
    for (unsigned first = 0; first <= byte->longest; first += SLICE) {
        __m256i index = _mm256_adds_epu8(runs ^ every(first), every(0x80 - SLICE));
        entries |= _mm256_shuffle_epi8(slice_of(byte, first), index);
    }
    return entries;
}

WITH_AVX2 static inline uint8_t least_lane(__m256i lanes) {
    __m128i half = _mm_min_epu8(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    return (uint8_t)_mm_cvtsi128_si32(
        _mm_minpos_epu16(_mm_min_epu8(half, _mm_srli_epi16(half, 8))));
}

// The count must be a multiple of ZX02_VECTOR.
WITH_AVX2 static Zx02Best advance_with_avx2(Zx02Diagonals diagonals, const Zx02Byte *byte) {
    __m256i value = every(byte->value);
    __m256i previous = every(byte->previous);
    __m256i rise = every(byte->rise);
    __m256i discount = every(diagonals.discount);
    __m256i short_entries = slice_of(byte, 0);
    __m256i ones = every(UINT8_MAX);
    __m256i least_cost = ones;
    __m256i longest = every(0);
    for (size_t i = 0; i < diagonals.count; i += ZX02_VECTOR) {
        __m256i matches = _mm256_cmpeq_epi8(load(diagonals.earlier + i), value);
        __m256i matched = _mm256_cmpeq_epi8(load(diagonals.earlier + i + 1), previous);
        __m256i goes_on = _mm256_cmpeq_epi8(matches, matched);
        __m256i ends = _mm256_andnot_si256(matches, matched);
        __m256i run = load(diagonals.runs + i);
        __m256i entry = _mm256_testz_si256(run & ends, every(ZX02_LONGEST - SLICE))
                            ? _mm256_shuffle_epi8(short_entries, run)
                            : look_up_long_runs(byte, run);
        __m256i cost = _mm256_min_epu8(_mm256_subs_epu8(load(diagonals.costs + i), rise),
                                       _mm256_subs_epu8(entry, discount) | ~ends);
        __m256i too_long = goes_on & _mm256_cmpeq_epi8(run, ones);
        run = goes_on & _mm256_adds_epu8(run, every(1));
        __m256i grows = _mm256_cmpeq_epi8(run & _mm256_sub_epi8(run, ones), every(0));
        __m256i bits =
            (grows & every(GROWTH_BITS)) | _mm256_andnot_si256(matches, every(LITERAL_BITS));
        cost = _mm256_adds_epu8(cost, bits) | too_long;
        _mm256_storeu_si256((void *)(diagonals.costs + i), cost);
        _mm256_storeu_si256((void *)(diagonals.runs + i), run);
        least_cost = _mm256_min_epu8(least_cost, cost | ~matches);
        longest = _mm256_max_epu8(longest, run & matches);
    }
    return (Zx02Best){least_lane(least_cost), (uint8_t)~least_lane(~longest)};
}

Zx02Best zx02_advance(Zx02Diagonals diagonals, const Zx02Byte *byte) {
    bool suits = diagonals.count % ZX02_VECTOR == 0 && __builtin_cpu_supports("avx2");
    return suits ? advance_with_avx2(diagonals, byte) : zx02_advance_plainly(diagonals, byte);
}
#else
Zx02Best zx02_advance(Zx02Diagonals diagonals, const Zx02Byte *byte) {
    return zx02_advance_plainly(diagonals, byte);
}
#endif

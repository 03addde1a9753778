// zx02_advance_plainly again, in the vector instructions of x86-64.
#include "base/inlining.h"
#include "macros/generators/zx02_diagonals.h"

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

WITH_AVX2 static Zx02Best advance_with_avx2(Zx02Diagonals diagonals, const Zx02Byte *byte) {
    if (diagonals.count % sizeof(__m256i) != 0) {
        return zx02_advance_plainly(diagonals, byte);
    }
    __m256i value = every(byte->value);
    __m256i previous = every(byte->previous);
    __m256i rise = every(byte->rise);
    __m256i discount = every(diagonals.discount);
    __m256i short_entries = slice_of(byte, 0);
    __m256i ones = every(UINT8_MAX);
    __m256i least_cost = ones;
    __m256i longest = every(0);
    for (size_t i = 0; i < diagonals.count; i += sizeof(__m256i)) {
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
        __m256i bits = (grows & every(ZX02_GROWTH_BITS)) |
                       _mm256_andnot_si256(matches, every(ZX02_LITERAL_BITS));
        cost = _mm256_adds_epu8(cost, bits) | too_long;
        _mm256_storeu_si256((void *)(diagonals.costs + i), cost);
        _mm256_storeu_si256((void *)(diagonals.runs + i), run);
        least_cost = _mm256_min_epu8(least_cost, cost | ~matches);
        longest = _mm256_max_epu8(longest, run & matches);
    }
    return (Zx02Best){least_lane(least_cost), (uint8_t)~least_lane(~longest)};
}

#define WITH_AVX512 __attribute__((target("avx2,avx512f,avx512bw,avx512vbmi")))

// What stays the same, and what is gathered, over one call.
typedef struct WideState {
    __m512i entries[ZX02_LONGEST / sizeof(__m512i)];
    __m512i value;
    __m512i previous;
    __m512i rise;
    __m512i least_cost;
    __m512i longest;
    bool has_long_runs;
} WideState;

// Advances the diagonals from `first` on that have a bit in `lanes`.
WITH_AVX512 static ALWAYS_INLINE void advance_lanes(WideState *state, Zx02Diagonals diagonals,
                                                    size_t first, __mmask64 lanes) {
    const uint8_t *earlier = diagonals.earlier + first;
    __m512i ones = _mm512_set1_epi8(-1);
    __mmask64 matches =
        _mm512_mask_cmpeq_epi8_mask(lanes, _mm512_maskz_loadu_epi8(lanes, earlier), state->value);
    __mmask64 matched =
        _mm512_cmpeq_epi8_mask(_mm512_maskz_loadu_epi8(lanes, earlier + 1), state->previous);
    __mmask64 goes_on = _kxnor_mask64(matches, matched);
    __m512i run = _mm512_maskz_loadu_epi8(lanes, diagonals.runs + first);
    __m512i entry = _mm512_permutex2var_epi8(state->entries[0], run, state->entries[1]);
    if (state->has_long_runs) {
        entry = _mm512_mask_mov_epi8(
            entry, _mm512_movepi8_mask(run),
            _mm512_permutex2var_epi8(state->entries[2], run, state->entries[3]));
    }
    __m512i cost =
        _mm512_subs_epu8(_mm512_maskz_loadu_epi8(lanes, diagonals.costs + first), state->rise);
    cost = _mm512_mask_min_epu8(cost, _kandn_mask64(matches, matched), cost, entry);
    cost = _mm512_mask_mov_epi8(cost, _mm512_mask_cmpeq_epi8_mask(goes_on, run, ones), ones);
    run = _mm512_maskz_adds_epu8(goes_on, run, _mm512_set1_epi8(1));
    cost = _mm512_mask_adds_epu8(cost, _mm512_testn_epi8_mask(run, _mm512_sub_epi8(run, ones)),
                                 cost, _mm512_set1_epi8(ZX02_GROWTH_BITS));
    state->least_cost = _mm512_mask_min_epu8(state->least_cost, matches, state->least_cost, cost);
    state->longest = _mm512_mask_max_epu8(state->longest, matches, state->longest, run);
    cost = _mm512_mask_adds_epu8(cost, _knot_mask64(matches), cost,
                                 _mm512_set1_epi8(ZX02_LITERAL_BITS));
    _mm512_mask_storeu_epi8(diagonals.costs + first, lanes, cost);
    _mm512_mask_storeu_epi8(diagonals.runs + first, lanes, run);
}

WITH_AVX512 static inline uint8_t least_wide_lane(__m512i lanes) {
    return least_lane(
        _mm256_min_epu8(_mm512_castsi512_si256(lanes), _mm512_extracti64x4_epi64(lanes, 1)));
}

WITH_AVX512 static Zx02Best advance_with_avx512(Zx02Diagonals diagonals, const Zx02Byte *byte) {
    enum { LANES = sizeof(__m512i) };
    WideState state = {.value = _mm512_set1_epi8((char)byte->value),
                       .previous = _mm512_set1_epi8((char)byte->previous),
                       .rise = _mm512_set1_epi8((char)byte->rise),
                       .least_cost = _mm512_set1_epi8(-1),
                       .has_long_runs = byte->longest >= 2 * LANES};
    for (size_t i = 0; i < COUNT_OF(state.entries); i++) {
        state.entries[i] = _mm512_subs_epu8(_mm512_loadu_si512(byte->entries + i * LANES),
                                            _mm512_set1_epi8((char)diagonals.discount));
    }
    size_t first = 0;
    for (; first + LANES <= diagonals.count; first += LANES) {
        advance_lanes(&state, diagonals, first, UINT64_MAX);
    }
    if (first < diagonals.count) {
        advance_lanes(&state, diagonals, first, (UINT64_C(1) << (diagonals.count - first)) - 1);
    }
    return (Zx02Best){least_wide_lane(state.least_cost), (uint8_t)~least_wide_lane(~state.longest)};
}
#endif

Zx02Loops zx02_usable_loops(void) {
    Zx02Loops loops = {0};
#ifdef WITH_AVX2
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi")) {
        loops.items[loops.count++] = (Zx02Loop){advance_with_avx512, 1};
    }
    if (__builtin_cpu_supports("avx2")) {
        loops.items[loops.count++] = (Zx02Loop){advance_with_avx2, sizeof(__m256i)};
    }
#endif
    loops.items[loops.count++] = (Zx02Loop){zx02_advance_plainly, 1};
    return loops;
}

// Real sources are mostly comment, so whole runs of such lines go by without flex.
#include "asm/beeb/parser.h"

static bool starts_comment(char c) {
    return c == '\\' || c == ';';
}

static bool ends_line(char c) {
    return c == '\n' || c == '\r';
}

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2")))

enum { BLOCK = 32 };

// Sets of characters, each at the index of its low four bits. A 1 in the first place keeps NUL out.
static const char LINE_ENDS[16] = {[0] = 1, ['\n'] = '\n', ['\r'] = '\r'};
static const char SPACES[16] = {' ', ['\t'] = '\t', ['\n'] = '\n', ['\r'] = '\r'};
static const char COMMENT_MARKS[16] = {[0] = 1, [';' % 16] = ';', ['\\' % 16] = '\\'};

// A bit for each character of the block that is in the set.
WITH_AVX2 static inline uint32_t among(__m256i block, const char *set) {
    __m256i table = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)set));
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, block), block));
}

// Adding the line ends to the spaces carries a bit to the first other character of each line:
//
//     text            \ a b $ _ _ ; c $ $ _ R T S       $ is a line end, and _ a blank
//     spaces          0 0 0 1 1 1 0 0 1 1 1 0 0 0
//     line ends       0 0 0 1 0 0 0 0 1 1 0 0 0 0
//     carried to      . . . . . . 1 . . . . 1 . .
//
// Gives the first of those that starts no comment; or else how far it got, and whether that is
// still among the blanks at the start of a line.
WITH_AVX2 static size_t skip_blocks(Text text, size_t offset, bool *in_comment) {
    uint64_t carry = 0;
    for (; offset + BLOCK <= text.length; offset += BLOCK) {
        __m256i block = _mm256_loadu_si256((const void *)(text.chars + offset));
        uint32_t spaces = among(block, SPACES);
        uint64_t sum = carry + spaces + among(block, LINE_ENDS);
        uint32_t starts = (uint32_t)sum & ~(spaces | among(block, COMMENT_MARKS));
        if (starts != 0) {
            *in_comment = false;
            return offset + (size_t)__builtin_ctz(starts);
        }
        carry = sum >> BLOCK;
    }
    *in_comment = carry == 0;
    return offset;
}
#endif

size_t beeb_skip_to_statement(BeebParser *parser, size_t offset) {
    Feed *feed = &parser->feed;
    while ((offset = feed_skip_blanks(feed, offset)) < feed->text.length) {
        char next = feed->text.chars[offset];
        if (!starts_comment(next) && !ends_line(next)) {
            break;
        }
        bool in_comment = true;
#ifdef WITH_AVX2
        if (__builtin_cpu_supports("avx2") && !parser->grammar_only) {
            offset = skip_blocks(feed->text, offset, &in_comment);
        }
#endif
        if (in_comment && offset < feed->text.length) {
            offset = feed_line_end(feed, offset);
            offset += offset < feed->text.length;
        }
    }
    return offset;
}

// Hands constant source text to a flex scanner in small pieces, and keeps its position. The text
// is never copied whole: touching that much fresh memory costs more than scanning it.
#ifndef ADDER_ASM_IR_FEED_H
#define ADDER_ASM_IR_FEED_H

#include "base/source.h"

enum { FEED_CHUNK = 512 };

typedef struct Feed {
    Text text;
    uint32_t base;      // the position of the text's first character
    size_t fed;         // how much flex has taken
    size_t cursor;      // the end of the last match
    size_t start;       // and its start
    size_t next_return; // the first CR from an earlier search on, or the end
} Feed;

static inline Feed feed_of(const SourceMap *sources, Span span) {
    return (Feed){.text = source_text(sources, span), .base = span.start};
}

// For YY_INPUT. Flex rescans a token each time it asks for more, so a long one gets long pieces.
static inline int feed_read(Feed *feed, char *buffer, size_t room) {
    size_t wanted = FEED_CHUNK + (feed->fed - feed->cursor);
    size_t count = feed->text.length - feed->fed;
    count = count < wanted ? count : wanted;
    count = count < room ? count : room;
    memcpy(buffer, feed->text.chars + feed->fed, count);
    feed->fed += count;
    return (int)count;
}

// For YY_USER_ACTION.
static inline void feed_match(Feed *feed, size_t length) {
    feed->start = feed->cursor;
    feed->cursor += length;
}

static inline Text feed_token(const Feed *feed) {
    return (Text){feed->text.chars + feed->start, feed->cursor - feed->start};
}

static inline Span feed_span(const Feed *feed) {
    return (Span){feed->base + (uint32_t)feed->start, (uint32_t)(feed->cursor - feed->start)};
}

// The character at `offset`, or a line feed past the end.
static inline char feed_at(const Feed *feed, size_t offset) {
    return (char)(offset < feed->text.length ? feed->text.chars[offset] : '\n');
}

static inline size_t feed_skip_blanks(const Feed *feed, size_t offset) {
    const char *chars = feed->text.chars;
    while (offset < feed->text.length && (chars[offset] == ' ' || chars[offset] == '\t')) {
        offset++;
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
        // Eight at a time: a loop over each space mispredicts the end of every indentation.
        uint64_t others = 0;
        for (; others == 0 && offset + sizeof others <= feed->text.length;
             offset += others ? (size_t)__builtin_ctzll(others) / 8 : sizeof others) {
            memcpy(&others, chars + offset, sizeof others);
            others ^= 0x2020202020202020U;
        }
#endif
    }
    return offset;
}

// The offset of the first LF or CR from `offset` on, or of the end.
static inline size_t feed_line_end(Feed *feed, size_t offset) {
    const char *chars = feed->text.chars;
    if (feed->next_return <= offset) {
        const char *found = memchr(chars + offset, '\r', feed->text.length - offset);
        feed->next_return = found ? (size_t)(found - chars) : feed->text.length;
    }
    const char *end = memchr(chars + offset, '\n', feed->next_return - offset);
    return end ? (size_t)(end - chars) : feed->next_return;
}

// In a scanner's action: makes the match end at `offset`, shorter or longer than it was.
#define FEED_RESUME_AT(feed, offset)                                             \
    do {                                                                         \
        size_t resume_at = (offset);                                             \
        if (resume_at <= (feed)->fed) {                                          \
            *yyg->yy_c_buf_p = yyg->yy_hold_char;                                \
            yyg->yy_c_buf_p += (ptrdiff_t)resume_at - (ptrdiff_t)(feed)->cursor; \
            yyg->yy_hold_char = *yyg->yy_c_buf_p;                                \
        } else {                                                                 \
            yy_flush_buffer(YY_CURRENT_BUFFER, yyscanner);                       \
            (feed)->fed = resume_at;                                             \
        }                                                                        \
        (feed)->cursor = resume_at;                                              \
    } while (0)

// Flex's own version prints and exits. It is reached only when memory runs out.
#define YY_FATAL_ERROR(message) abort()
#define YY_READ_BUF_SIZE (1 << 30)

#endif

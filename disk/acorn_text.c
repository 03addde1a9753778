#include "disk/acorn_text.h"

#include "base/unicode.h"

enum { BYTE_ORDER_MARK = 0xFEFF, FIRST_LATIN_CHARACTER = 0xA0 };

// What word processors and web pages put in place of ASCII.
static const struct {
    uint16_t first;
    uint16_t last;
    const char *plain;
} SUBSTITUTES[] = {
    {UNICODE_POUND, UNICODE_POUND, "`"},
    {0x00A0, 0x00A0, " "},
    {0x00AD, 0x00AD, ""},
    {0x2000, 0x200A, " "},
    {0x200B, 0x200F, ""},
    {0x2010, 0x2015, "-"},
    {0x2018, 0x201B, "'"},
    {0x201C, 0x201F, "\""},
    {0x2026, 0x2026, "..."},
    {0x202F, 0x202F, " "},
    {0x2060, 0x2060, ""},
    {0x2212, 0x2212, "-"},
    {0x3000, 0x3000, " "},
    {BYTE_ORDER_MARK, BYTE_ORDER_MARK, ""},
};

static bool is_line_end(uint32_t code) {
    return code == '\r' || code == '\n';
}

HostEncoding acorn_text_encoding(Bytes file) {
    Text rest = text_of_bytes(file);
    if (text_starts_with(rest, "\xEF\xBB\xBF") || unicode_is_wide(file)) {
        return ENCODING_MARKED;
    }
    HostEncoding encoding = ENCODING_BYTES;
    while (rest.length > 0) {
        size_t before = rest.length;
        if (unicode_next(&rest) < 0x80) {
            continue;
        }
        if (before - rest.length == 1) {
            return ENCODING_BYTES;
        }
        encoding = ENCODING_UTF8;
    }
    return encoding;
}

TextFinding acorn_text_first_unicode(Arena *arena, Bytes file) {
    Text rest = unicode_decode(arena, file);
    size_t number = 1;
    for (Text line; text_next_line(&rest, &line); number++) {
        while (line.length > 0) {
            uint32_t code = unicode_next(&line);
            if (code >= 0x80) {
                return (TextFinding){code, number};
            }
        }
    }
    return (TextFinding){BYTE_ORDER_MARK, 1};
}

bool acorn_text_append(Buffer *acorn, uint32_t code) {
    for (size_t i = 0; code >= FIRST_LATIN_CHARACTER && i < COUNT_OF(SUBSTITUTES); i++) {
        if (code >= SUBSTITUTES[i].first && code <= SUBSTITUTES[i].last) {
            buffer_string(acorn, SUBSTITUTES[i].plain);
            return true;
        }
    }
    if (code <= UINT8_MAX) {
        buffer_byte(acorn, code);
    } else {
        unicode_append(acorn, code);
    }
    return code < FIRST_LATIN_CHARACTER; // U+0080 to U+009F stand for the teletext codes
}

bool acorn_text_convert(Arena *arena, Text host, Buffer *acorn, const char **warning,
                        Problem *problem) {
    size_t line = 1;
    *warning = NULL;
    for (uint32_t previous = 0, code = 0; host.length > 0; previous = code) {
        code = unicode_next(&host);
        if (previous == '\r' && code == '\n') {
            continue;
        }
        line += is_line_end(code);
        if (acorn_text_append(acorn, is_line_end(code) ? '\r' : code)) {
            continue;
        }
        if (code > UINT8_MAX) {
            return FAIL(problem, "%zu: the BBC Micro has no character for %s", line,
                        unicode_describe(arena, code));
        }
        if (!*warning) {
            *warning = arena_format(arena,
                                    "%zu: the BBC Micro has no character for %s, which becomes "
                                    "the byte &%02X",
                                    line, unicode_describe(arena, code), code);
        }
    }
    return true;
}

Text acorn_characters(Arena *arena, Bytes host) {
    if (acorn_text_encoding(host) == ENCODING_BYTES) {
        return text_of_bytes(host);
    }
    Buffer acorn = {0};
    for (Text rest = unicode_decode(arena, host); rest.length > 0;) {
        (void)acorn_text_append(&acorn, unicode_next(&rest));
    }
    return buffer_keep(&acorn, arena);
}

const char *acorn_name_from_host(Arena *arena, const char *name) {
    return acorn_characters(arena, bytes_of_text(text_of(name))).chars;
}

// *SPOOL writes LF then CR, and other machines the reverse.
static bool starts_line_end_pair(Bytes text, size_t at) {
    return at + 1 < text.length && is_line_end(text.data[at]) && is_line_end(text.data[at + 1]) &&
           text.data[at + 1] != text.data[at];
}

void acorn_text_to_host(Bytes acorn, Buffer *host) {
    for (size_t i = 0; i < acorn.length; i += 1 + starts_line_end_pair(acorn, i)) {
        unsigned code = acorn.data[i];
        unicode_append(host, is_line_end(code) ? '\n' : code == BBC_POUND ? UNICODE_POUND : code);
    }
}

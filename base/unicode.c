#include "base/unicode.h"

enum { DOS_END_OF_FILE = 0x1A, REPLACEMENT = 0xFFFD, CONTROL_PICTURES = 0x2400 };

// The length of the valid multi-byte sequence at the front of `text`, or 0.
static size_t sequence_length(Text text, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text.chars[0];
    size_t length = lead >= 0xF8 ? 0 : lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 0;
    if (length == 0 || length > text.length) {
        return 0;
    }
    *code = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (unicode_starts_character(text.chars[i])) {
            return 0;
        }
        *code = *code << 6 | ((uint8_t)text.chars[i] & 0x3F);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < smallest[length] || *code > 0x10FFFF || surrogate ? 0 : length;
}

uint32_t unicode_next(Text *rest) {
    uint32_t code = 0;
    size_t length = sequence_length(*rest, &code);
    if (length == 0) {
        code = (uint8_t)rest->chars[0];
        length = 1;
    }
    *rest = text_from(*rest, length);
    return code;
}

Text unicode_prefix(Text text, size_t most) {
    Text rest = text;
    for (; most > 0 && rest.length > 0; most--) {
        (void)unicode_next(&rest);
    }
    return (Text){text.chars, text.length - rest.length};
}

void unicode_append(Buffer *buffer, uint32_t code) {
    if (code < 0x80) {
        buffer_byte(buffer, code);
        return;
    }
    int followers = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    buffer_byte(buffer, (0xFF80U >> followers & 0xFF) | code >> (6 * followers));
    while (followers-- > 0) {
        buffer_byte(buffer, 0x80 | (code >> (6 * followers) & 0x3F));
    }
}

static size_t ascii_prefix(Text text) {
    enum { BLOCK = 64 };
    size_t at = 0;
    // Whole blocks first, which compilers turn into vector code.
    for (; at + BLOCK <= text.length; at += BLOCK) {
        uint64_t words[BLOCK / 8];
        uint64_t seen = 0;
        memcpy(words, text.chars + at, BLOCK);
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            seen |= words[i];
        }
        if (seen & 0x8080808080808080U) {
            break;
        }
    }
    while (at < text.length && (uint8_t)text.chars[at] < 0x80) {
        at++;
    }
    return at;
}

size_t unicode_length(Text text) {
    size_t count = ascii_prefix(text);
    for (text = text_from(text, count); text.length > 0; count++) {
        (void)unicode_next(&text);
    }
    return count;
}

static bool is_utf8(Text text) {
    for (text = text_from(text, ascii_prefix(text)); text.length > 0;) {
        uint32_t code = 0;
        size_t length = sequence_length(text, &code);
        if (length == 0) {
            return false;
        }
        text = text_from(text, length);
        text = text_from(text, ascii_prefix(text));
    }
    return true;
}

// Files called Latin-1 are nearly always Windows-1252, which has punctuation at 0x80 to 0x9F.
static uint32_t from_windows_latin(uint32_t byte) {
    static const uint16_t punctuation[32] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    return byte >= 0x80 && byte < 0xA0 ? punctuation[byte - 0x80] : byte;
}

static void convert_latin(Text text, Buffer *out) {
    while (text.length > 0) {
        size_t before = text.length;
        uint32_t code = unicode_next(&text);
        unicode_append(out, before - text.length == 1 ? from_windows_latin(code) : code);
    }
}

static uint32_t utf16_unit(Bytes bytes, size_t at, size_t high) {
    return (uint32_t)bytes.data[at + high] << 8 | bytes.data[at + 1 - high];
}

static void convert_utf16(Bytes bytes, size_t high, Buffer *out) {
    for (size_t at = 0; at + 2 <= bytes.length; at += 2) {
        uint32_t code = utf16_unit(bytes, at, high);
        uint32_t low = at + 4 <= bytes.length ? utf16_unit(bytes, at + 2, high) : 0;
        if (code >> 10 == 0x36 && low >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            at += 2;
        }
        unicode_append(out, code >> 11 == 0x1B ? REPLACEMENT : code);
    }
}

// Whether the file is UTF-16 with the high byte of each unit at offset `high`. Without a byte
// order mark, its first units must be text, and most of them ASCII.
static bool is_utf16(Bytes bytes, size_t high) {
    enum { SAMPLE_BYTES = 16 };
    if (bytes.length >= 2 && utf16_unit(bytes, 0, high) == 0xFEFF) {
        return true;
    }
    size_t units = 0;
    size_t ascii = 0;
    for (size_t at = 0; at + 2 <= bytes.length && at < SAMPLE_BYTES; at += 2, units++) {
        uint32_t unit = utf16_unit(bytes, at, high);
        if (unit < '\t') {
            return false;
        }
        ascii += unit <= '~';
    }
    return bytes.length >= 4 && bytes.length % 2 == 0 && 2 * ascii > units;
}

// Only a byte order mark shows UTF-32. One of the two would pass for UTF-16's, and then a NUL.
static bool is_utf32(Bytes bytes) {
    return bytes.length >= 4 && bytes.length % 4 == 0 &&
           (memcmp(bytes.data, "\xFF\xFE\0\0", 4) == 0 ||
            memcmp(bytes.data, "\0\0\xFE\xFF", 4) == 0);
}

static void convert_utf32(Bytes bytes, Buffer *out) {
    size_t high = bytes.data[0] == 0 ? 0 : 1;
    for (size_t at = 0; at < bytes.length; at += 4) {
        uint32_t code = utf16_unit(bytes, at + 2 * high, high) << 16 |
                        utf16_unit(bytes, at + 2 - 2 * high, high);
        unicode_append(out, code > 0x10FFFF || code >> 11 == 0x1B ? REPLACEMENT : code);
    }
}

bool unicode_is_wide(Bytes bytes) {
    return is_utf16(bytes, 0) || is_utf16(bytes, 1) || is_utf32(bytes);
}

Text unicode_decode(Arena *arena, Bytes bytes) {
    Text text = text_of_bytes(bytes);
    Buffer converted = {0};
    if (is_utf32(bytes)) {
        convert_utf32(bytes, &converted);
    } else if (unicode_is_wide(bytes)) {
        convert_utf16(bytes, is_utf16(bytes, 0) ? 0 : 1, &converted);
    } else if (!is_utf8(text)) {
        convert_latin(text, &converted);
    }
    if (converted.data) {
        text = buffer_keep(&converted, arena);
    }
    if (text_starts_with(text, "\xEF\xBB\xBF")) {
        text = text_from(text, 3);
    }
    for (size_t end = text.length; end > 0; end--) {
        if (text.chars[end - 1] == DOS_END_OF_FILE) {
            text.length = end - 1;
        } else if (!ascii_is_space(text.chars[end - 1])) {
            break;
        }
    }
    return text;
}

static bool is_control(uint32_t code) {
    bool reorders = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < ' ' || (code >= 0x7F && code < 0xA0) || reorders;
}

bool unicode_is_pasted(uint32_t code) {
    return is_control(code) || code == 0xA0 || code == 0xAD || (code >= 0x2000 && code < 0x2030) ||
           code == 0x2212 || code == 0x3000 || code == 0xFEFF;
}

const char *unicode_describe(Arena *arena, uint32_t code) {
    static const struct {
        uint32_t code;
        const char *name;
    } known[] = {
        {0x00A0, "a no-break space"},
        {0x202F, "a narrow no-break space"},
        {0x2009, "a thin space"},
        {0x3000, "an ideographic space"},
        {0x200B, "a zero-width space"},
        {0xFEFF, "a byte order mark"},
        {0x00AD, "a soft hyphen"},
        {0x2018, "a curly opening quote"},
        {0x2019, "a curly closing quote"},
        {0x201C, "a curly opening double quote"},
        {0x201D, "a curly closing double quote"},
        {0x2013, "an en dash"},
        {0x2014, "an em dash"},
        {0x2212, "a typographic minus sign"},
        {0x00D7, "a multiplication sign"},
        {0x2026, "an ellipsis"},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i].code == code) {
            return arena_format(arena, "%s (U+%04X)", known[i].name, code);
        }
    }
    if (is_control(code)) {
        return code ? arena_format(arena, "a control code (U+%04X)", code) : "a NUL byte";
    }
    if (code < 0x80) {
        return arena_format(arena, "'%c'", (char)code);
    }
    Buffer character = {0};
    unicode_append(&character, code);
    const char *text = arena_format(arena, "'%s' (U+%04X)", buffer_terminated(&character), code);
    buffer_free(&character);
    return text;
}

void unicode_append_printable(Buffer *buffer, Text text) {
    while (text.length > 0) {
        uint32_t code = unicode_next(&text);
        if (code == '\t') {
            code = ' ';
        } else if (is_control(code)) {
            code = code < ' ' ? CONTROL_PICTURES + code : REPLACEMENT;
        }
        unicode_append(buffer, code);
    }
}

void unicode_append_markup(Buffer *buffer, Text text) {
    Buffer printable = {0};
    unicode_append_printable(&printable, text);
    for (Text rest = buffer_as_text(&printable); rest.length > 0;) {
        uint32_t code = unicode_next(&rest);
        if (code < 0x80 && strchr("&<>\"'", (int)code)) {
            buffer_format(buffer, "&#%u;", code);
        } else {
            unicode_append(buffer, code == 0xFFFE || code == 0xFFFF ? '?' : code); // XML bans them
        }
    }
    buffer_free(&printable);
}

// Whole MODE 7 pages: from edit.tf links, from .tti files, and from dumps of the screen.
#include "base/base64.h"
#include "base/numerals.h"
#include "base/unicode.h"
#include "disk/acorn_text.h"
#include "macros/generators/families.h"
#include "macros/generators/teletext.h"

enum {
    PAGE_CELLS = TELETEXT_COLUMNS * TELETEXT_ROWS,
    SHORT_PAGE_CELLS = PAGE_CELLS - TELETEXT_COLUMNS,
    SCREEN_MEMORY = 1024,
    LARGEST_FILE = 4 * 1024 * 1024,
    MOST_SUBPAGES = 9999,
};

typedef struct PageReader {
    BoundCall *call;
    const char *name; // for messages
    Data *page;
    bool is_unicode; // the file is; otherwise each byte is a character
    size_t line;
} PageReader;

static uint32_t take_character(const PageReader *reader, Text *rest) {
    if (reader->is_unicode) {
        return unicode_next(rest);
    }
    *rest = text_from(*rest, 1);
    return (uint8_t)rest->chars[-1];
}

static void warn_of_language(const PageReader *reader) {
    call_warn(reader->call,
              "%s uses another country's characters, and MODE 7 shows the English ones",
              reader->name);
}

// ---- Links: ADDRESS#S:DATA, where S is a digit of settings, and :KEY=VALUE may follow.

// What follows the "#S:", or NULL chars if there is no such link.
static Text find_link_data(Text text) {
    enum { PREFIX = 2, SHORTEST = 32 };
    for (size_t at = 0; at + PREFIX + SHORTEST <= text.length; at++) {
        bool starts = (at == 0 || text.chars[at - 1] == '#') &&
                      ascii_hex_value(text.chars[at]) >= 0 && text.chars[at + 1] == ':';
        for (size_t i = 0; starts && i < SHORTEST; i++) {
            starts = base64_digit(text.chars[at + PREFIX + i], "-_") >= 0;
        }
        if (starts) {
            return text_from(text, at + PREFIX);
        }
    }
    return (Text){0};
}

// The data is 25 or 24 rows of seven-bit codes in base64, or in old links 24 rows in hexadecimal.
static void read_link(const PageReader *reader, Text rest) {
    enum { CODE_BITS = 7, DIGIT_BITS = 6, LANGUAGE_BITS = 7 };
    Buffer digits = {0};
    for (size_t i = 0; i < rest.length; i++) {
        bool is_line_end = rest.chars[i] == '\r' || rest.chars[i] == '\n';
        if (base64_digit(rest.chars[i], "-_") >= 0) {
            buffer_byte(&digits, (uint8_t)rest.chars[i]);
        } else if (!is_line_end || digits.length * DIGIT_BITS / CODE_BITS == PAGE_CELLS) {
            break;
        }
    }
    size_t cells = digits.length * DIGIT_BITS / CODE_BITS;
    bool is_hex = digits.length == 2 * (size_t)SHORT_PAGE_CELLS;
    if (!is_hex && cells != PAGE_CELLS && cells != SHORT_PAGE_CELLS) {
        call_fail(reader->call, "source",
                  "%s is cut short or damaged: its page has %zu characters, and should have 1167",
                  reader->name, digits.length);
    }
    for (size_t i = 0; i < (is_hex ? SHORT_PAGE_CELLS : cells) && !reader->call->failed; i++) {
        uint32_t code = 0;
        if (is_hex &&
            !numeral_parse_digits((Text){(const char *)digits.data + 2 * i, 2}, 16, &code)) {
            call_fail(reader->call, "source", "%s is damaged at character %zu of its page",
                      reader->name, 2 * i + 1);
        }
        for (size_t bit = i * CODE_BITS; !is_hex && bit < (i + 1) * CODE_BITS; bit++) {
            unsigned digit = (unsigned)base64_digit((char)digits.data[bit / DIGIT_BITS], "-_");
            code = code << 1 | (digit >> (DIGIT_BITS - 1 - bit % DIGIT_BITS) & 1);
        }
        reader->page->items[i] = code % TELETEXT_TOP_BIT;
    }
    if (ascii_hex_value(rest.chars[-2]) & LANGUAGE_BITS) {
        warn_of_language(reader);
    }
    buffer_free(&digits);
}

// ---- .tti files: PN starts a subpage, and OL,ROW,TEXT gives a row.

// A control code has bit 7 set, or follows an escape with 64 added.
static void read_tti_row(const PageReader *reader, Text rest, double *cells) {
    enum { ESCAPE = 0x1B, OLD_DOUBLE_HEIGHT = 0x10 };
    BoundCall *call = reader->call;
    for (size_t x = 0; rest.length > 0 && !call->failed; x++) {
        uint32_t character = take_character(reader, &rest);
        unsigned code = character % TELETEXT_TOP_BIT;
        if (character == ESCAPE && rest.length > 0) {
            code = take_character(reader, &rest) % 0x40;
        } else if (character == OLD_DOUBLE_HEIGHT) {
            code = TELETEXT_DOUBLE_HEIGHT;
        } else if (character > UINT8_MAX && !teletext_code_of(character, &code)) {
            call_fail(call, NULL, "%s, line %zu: MODE 7 has no %s", reader->name, reader->line,
                      unicode_describe(call->arena, character));
        }
        if (x < TELETEXT_COLUMNS) {
            cells[x] = code;
        } else if (code > ' ') {
            call_warn(call, "%s, line %zu: the row is cut off at %d columns", reader->name,
                      reader->line, TELETEXT_COLUMNS);
        }
    }
}

static void read_tti_line(const PageReader *reader, Text line) {
    enum { FIRST_ENHANCEMENT = 26, LINKS_ROW = 27, LANGUAGE_BITS = 0x380 };
    uint32_t number = 0;
    if (text_starts_with(line, "PS,") &&
        numeral_parse_digits(text_trim(text_from(line, 3)), 16, &number) &&
        (number & LANGUAGE_BITS) != 0) {
        warn_of_language(reader);
    }
    if (!text_starts_with(line, "OL,")) {
        return;
    }
    line = text_from(line, 3);
    const char *comma = memchr(line.chars, ',', line.length);
    Text digits = {line.chars, comma ? (size_t)(comma - line.chars) : 0};
    if (!comma || !numeral_parse_digits(digits, 10, &number)) {
        call_fail(reader->call, NULL, "%s, line %zu: a row is written OL,NUMBER,TEXT", reader->name,
                  reader->line);
    } else if (number < TELETEXT_ROWS) {
        read_tti_row(reader, text_from(line, digits.length + 1),
                     reader->page->items + (size_t)number * TELETEXT_COLUMNS);
    } else if (number >= FIRST_ENHANCEMENT && number != LINKS_ROW) {
        call_warn(reader->call,
                  "%s, line %zu: MODE 7 cannot show enhancements past teletext's level 1",
                  reader->name, reader->line);
    }
}

// Gives the number of subpages, or 0 if the text has no rows and so is not such a file.
static size_t read_tti(PageReader *reader, Text text, size_t wanted) {
    reader->line = 1;
    size_t started = 0;
    bool has_rows = false;
    for (Text line; !reader->call->failed && text_next_line(&text, &line); reader->line++) {
        while (line.length > 0 && (line.chars[0] == ' ' || line.chars[0] == '\t')) {
            line = text_from(line, 1);
        }
        started += text_starts_with(line, "PN,");
        has_rows |= text_starts_with(line, "OL,");
        if (started == wanted + 1 || (started == 0 && wanted == 0)) {
            read_tti_line(reader, line);
        }
    }
    return !has_rows ? 0 : started > 0 ? started : 1;
}

// ---- Dumps: 24 or 25 rows of 40 codes. Editors' raw exports have a line end between them.

static bool read_dump(const PageReader *reader, Text rest, const char *line_end) {
    size_t count = 0;
    for (; count < PAGE_CELLS && rest.length > 0; count++) {
        uint32_t character = take_character(reader, &rest);
        reader->page->items[count] = character % TELETEXT_TOP_BIT;
        bool ends_row = (count + 1) % TELETEXT_COLUMNS == 0 && rest.length > 0;
        if (character > UINT8_MAX || (ends_row && !text_starts_with(rest, line_end))) {
            return false;
        }
        rest = text_from(rest, ends_row ? strlen(line_end) : 0);
    }
    bool is_whole = rest.length == 0 || (!*line_end && rest.length == SCREEN_MEMORY - PAGE_CELLS);
    return is_whole && (count == PAGE_CELLS || count == SHORT_PAGE_CELLS);
}

// ---- Any of them

// Gives the number of subpages.
static size_t read_file(PageReader *reader, size_t wanted) {
    BoundCall *call = reader->call;
    GeneratorFile file = call_file(call, "source");
    Bytes bytes = file.contents;
    reader->name = arena_format(call->arena, "'%s'", file.path);
    if (bytes.length > LARGEST_FILE) {
        call_fail(call, "source", "%s passes the limit of %d bytes", reader->name, LARGEST_FILE);
        return 0;
    }
    Text decoded = call_decode(call, file).text;
    Text text = text_trim(decoded);
    reader->is_unicode = acorn_text_encoding(bytes) != ENCODING_BYTES;
    Text contents = reader->is_unicode ? decoded : text_of_bytes(bytes);
    size_t count = read_tti(reader, contents, wanted);
    if (count > 0) {
        return count;
    }
    if (find_link_data(text).chars) {
        read_link(reader, find_link_data(text));
        return 1;
    }
    if (!read_dump(reader, contents, "\r\n") && !read_dump(reader, contents, "\n") &&
        !read_dump(reader, contents, "")) {
        call_fail(call, "source",
                  "%s is not a .tti file, an edit.tf link or the %d bytes of a screen",
                  reader->name, PAGE_CELLS);
    }
    return 1;
}

Value generate_teletext_page(BoundCall *call) {
    PageReader reader = {
        .call = call, "the link", teletext_new_grid(call, TELETEXT_COLUMNS, TELETEXT_ROWS)};
    size_t wanted = call_given(call, "subpage") ? call_size(call, "subpage", 0, MOST_SUBPAGES) : 0;
    Text link = find_link_data(text_trim(call_string(call, "source")));
    size_t count = link.chars ? 1 : read_file(&reader, wanted);
    if (link.chars) {
        read_link(&reader, link);
    }
    if (wanted >= count) {
        return call_fail(call, "subpage", "the subpages of %s are 0 to %zu", reader.name,
                         count - 1);
    }
    if (count > 1 && !call_given(call, "subpage")) {
        call_warn(call,
                  "%s has %zu subpages, and this is the first; subpage=0 says that it is meant",
                  reader.name, count);
    }
    if (call_switch(call, "repeat")) {
        teletext_repeat_tall_rows(reader.page, true);
    }
    return teletext_finish(call, reader.page);
}

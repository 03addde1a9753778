#include "disk/inf.h"

#include "base/numerals.h"
#include "base/unicode.h"
#include "disk/acorn_text.h"

static const char *const FAMILY_NAMES[] = {
    [FAMILY_HOST] = "", [FAMILY_DFS] = "DFS", [FAMILY_ADFS] = "ADFS", [FAMILY_TAPE] = "TAPE"};

// The numbers that follow the name, in order. Dates and accounts may come after them.
typedef enum Column { COLUMN_LOAD, COLUMN_EXEC, COLUMN_LENGTH, COLUMN_ACCESS } Column;

typedef struct InfParser {
    Arena *arena;
    Text rest;
    Inf *inf;
    Problem *problem;
} InfParser;

bool inf_parse_address(Text text, uint32_t *address) {
    size_t prefix = text_starts_with(text, "&") ? 1 : text_starts_with(text, "0x") ? 2 : 0;
    Text digits = text_from(text, prefix);
    if (!numeral_parse_digits(digits, 16, address)) {
        return false;
    }
    *address |= digits.length == 6 && *address >> 16 == 0xFF ? 0xFF000000U : 0;
    return true;
}

static bool parse_access_letters(Text word, uint8_t *access) {
    static const char letters[] = "RWELrwel";
    if (text_equal_nocase(word, text_of("Locked"))) {
        *access = ACCESS_LOCKED;
        return true;
    }
    unsigned bits = 0;
    for (size_t i = 0; i < word.length; i++) {
        const char *letter = memchr(letters, word.chars[i], sizeof letters - 1);
        if (!letter && ascii_upper(word.chars[i]) != 'D' && word.chars[i] != '/') {
            return false;
        }
        bits |= letter ? 1U << (letter - letters) : 0;
    }
    *access = (uint8_t)bits;
    return true;
}

// Takes a bare word, or a quoted one with %XX escapes, from right at the front of the text.
static bool take_string(InfParser *parser, const char **string) {
    Text *rest = &parser->rest;
    Text word = {"", 0};
    if (!text_starts_with(*rest, "\"")) {
        if (rest->length > 0 && !ascii_is_space(rest->chars[0])) {
            (void)text_next_word(rest, &word);
        }
        *string = arena_string(parser->arena, word);
        return true;
    }
    const char *close = memchr(rest->chars + 1, '"', rest->length - 1);
    if (!close) {
        return FAIL(parser->problem, "a closing quote is missing");
    }
    word = (Text){rest->chars + 1, (size_t)(close - rest->chars) - 1};
    *rest = text_from(*rest, word.length + 2);
    char *decoded = arena_zeroed(parser->arena, word.length + 1);
    *string = decoded;
    for (size_t i = 0; i < word.length; i++) {
        uint32_t code = 0;
        bool escape = word.chars[i] == '%' && i + 2 < word.length &&
                      numeral_parse_digits((Text){word.chars + i + 1, 2}, 16, &code);
        *decoded++ = (char)(escape ? (int)code : word.chars[i]);
        i += escape ? 2 : 0;
    }
    return true;
}

static bool take_number(InfParser *parser, Text key, const char *value, uint32_t most,
                        uint32_t *number) {
    return (numeral_parse_digits(text_of(value), 10, number) && *number <= most) ||
           FAIL(parser->problem, "%.*s= must be followed by a number from 0 to %u", TEXT_ARGS(key),
                most);
}

// Keys that mean nothing here are skipped.
static bool take_pair(InfParser *parser, Text key) {
    Inf *inf = parser->inf;
    const char *value = NULL;
    if (text_is(key, "CRC")) {
        parser->rest = text_trim(parser->rest); // an early tool put a space after the sign
    }
    if (!take_string(parser, &value)) {
        return false;
    }
    uint32_t number = 0;
    bool good = true;
    if (text_is(key, "TITLE") || text_is(key, "DIRTITLE")) {
        inf->file.title = value;
        inf->file.is_directory |= text_is(key, "DIRTITLE");
    } else if (text_is(key, "OPT") || text_is(key, "OPT4")) {
        good = take_number(parser, key, value, 3, &number);
        inf->boot_option = (int)(number & 3);
    } else if (text_is(key, "CYCLE")) {
        good = take_number(parser, key, value, UINT8_MAX, &number);
        inf->cycle = (uint8_t)number;
    } else if (text_is(key, "ORDER")) {
        good = take_number(parser, key, value, UINT32_MAX, &inf->order);
    } else if (text_is(key, "FS")) {
        for (size_t family = 0; family < COUNT_OF(FAMILY_NAMES); family++) {
            inf->file.family =
                strcmp(value, FAMILY_NAMES[family]) == 0 ? (Family)family : inf->file.family;
        }
    }
    return good;
}

static bool take_column(InfParser *parser, Text word, unsigned column) {
    static const char *const names[] = {"load address", "exec address", "length", "access byte"};
    VolumeFile *file = &parser->inf->file;
    uint32_t number = 0;
    bool is_number = inf_parse_address(word, &number);
    // A lone E or D could be either, and the specification says to take it for access.
    bool may_be_access =
        !is_number || (word.length == 1 && column != COLUMN_LENGTH && column != COLUMN_EXEC);
    if (column > COLUMN_ACCESS || (may_be_access && parse_access_letters(word, &file->access))) {
        return true;
    }
    if (!is_number || (column == COLUMN_ACCESS && number > UINT8_MAX)) {
        return FAIL(parser->problem, "'%.*s' is not a hexadecimal %s", TEXT_ARGS(word),
                    names[column]);
    }
    file->load = column == COLUMN_LOAD ? number : file->load;
    file->exec = column == COLUMN_EXEC ? number : file->exec;
    file->access = column == COLUMN_ACCESS ? (uint8_t)number : file->access;
    return true;
}

static bool take_fields(InfParser *parser) {
    unsigned column = COLUMN_LOAD;
    for (Text word; text_next_word(&parser->rest, &word);) {
        if (text_is(word, "NEXT")) {
            parser->rest = text_trim(parser->rest);
            return take_string(parser, &parser->inf->next);
        }
        const char *equals = memchr(word.chars, '=', word.length);
        if (equals) {
            const char *end = parser->rest.chars + parser->rest.length;
            parser->rest = (Text){equals + 1, (size_t)(end - equals) - 1};
        }
        if (equals ? !take_pair(parser, (Text){word.chars, (size_t)(equals - word.chars)})
                   : !take_column(parser, word, column++)) {
            return false;
        }
    }
    return true;
}

// The first line that is not blank, in the BBC Micro's characters.
static Text first_line(Arena *arena, Bytes bytes) {
    Text text = acorn_characters(arena, bytes);
    if (text.length > 0 && text.chars[text.length - 1] == '\x1A') {
        text.length--;
    }
    text = text_trim(text);
    Text line = {"", 0};
    (void)text_next_line(&text, &line);
    return text_trim(line);
}

bool inf_is_blank(Arena *arena, Bytes bytes) {
    return first_line(arena, bytes).length == 0;
}

bool inf_parse(Arena *arena, Bytes bytes, Inf *inf, Problem *problem) {
    *inf = (Inf){.boot_option = -1};
    Text line = first_line(arena, bytes);
    InfParser parser = {arena, line, inf, problem};
    if (line.length == 0) {
        return FAIL(problem, "it is empty, and should hold NAME LOAD EXEC");
    }
    if (memchr(line.chars, '\0', line.length)) {
        return FAIL(problem, "it is not text");
    }
    // TAPE is an old prefix, unless only two addresses follow and it must be the name.
    Text after = parser.rest;
    Text words[4];
    size_t count = 0;
    while (count < COUNT_OF(words) && text_next_word(&after, &words[count])) {
        count++;
    }
    if (count == COUNT_OF(words) && text_is(words[0], "TAPE")) {
        parser.rest = text_trim(text_from(parser.rest, words[0].length));
    }
    return take_string(&parser, &inf->file.name) && take_fields(&parser);
}

static bool needs_escape(unsigned char c) {
    return c < ' ' || c > '~' || c == '"';
}

static void write_string(Buffer *out, const char *string) {
    bool quoted = string[0] == '\0' || strcmp(string, "TAPE") == 0;
    for (const char *c = string; *c; c++) {
        quoted |= *c == ' ' || needs_escape((unsigned char)*c);
    }
    buffer_string(out, quoted ? "\"" : "");
    for (const char *c = string; *c; c++) {
        if (quoted && (*c == '%' || needs_escape((unsigned char)*c))) {
            buffer_format(out, "%%%02X", (unsigned char)*c);
        } else {
            buffer_byte(out, (unsigned char)*c);
        }
    }
    buffer_string(out, quoted ? "\"" : "");
}

void inf_write(Buffer *out, const Inf *inf) {
    const VolumeFile *file = &inf->file;
    write_string(out, file->name);
    buffer_format(out, " %08X %08X %08X %02X", file->load, file->exec, file->length, file->access);
    if (file->title) {
        buffer_string(out, file->is_directory ? " DIRTITLE=" : " TITLE=");
        write_string(out, file->title);
    }
    if (inf->boot_option >= 0) {
        buffer_format(out, " OPT=%d", inf->boot_option);
    }
    if (inf->cycle > 0) {
        buffer_format(out, " CYCLE=%u", inf->cycle);
    }
    if (inf->order > 0) {
        buffer_format(out, " ORDER=%u", inf->order);
    }
    if (file->family != FAMILY_HOST) {
        buffer_format(out, " FS=%s", FAMILY_NAMES[file->family]);
    }
    buffer_byte(out, '\n');
}

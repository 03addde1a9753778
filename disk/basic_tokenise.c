// The tokeniser knows no grammar. It keeps two facts about the text so far: whether a statement
// is about to start, and whether a number would name a line.
#include "base/unicode.h"
#include "disk/acorn_text.h"
#include "disk/basic.h"
#include "disk/basic_keywords.h"

enum { LAST_LINE_NUMBER = 32767, LONGEST_LINE = 255 };

typedef struct Tokeniser {
    Text rest; // of the line
    Buffer *out;
    bool at_statement;
    bool numbers_are_lines;
} Tokeniser;

// A curly quote inside a string that a straight one opened is part of the string, and so is
// doubled.
static TextFinding convert_listing(Text rest, Buffer *out) {
    TextFinding refused = {0};
    size_t number = 1;
    for (Text line; text_next_line(&rest, &line); number++) {
        uint32_t opener = 0;
        while (line.length > 0) {
            uint32_t code = unicode_next(&line);
            if (!acorn_text_append(out, code) && refused.line == 0) {
                refused = (TextFinding){code, number};
            }
            bool is_curly = code >= 0x201C && code <= 0x201F;
            if (is_curly && opener == '"' && memchr(line.chars, '"', line.length)) {
                buffer_byte(out, '"');
            } else if (is_curly || code == '"') {
                opener = opener ? 0 : code;
            }
        }
        buffer_byte(out, '\n');
    }
    return refused;
}

// The first line on which Windows-1252's curly quotes stand for a string's, or 0. Inside a string
// the same two bytes are teletext colours.
static size_t find_windows_quotes(Text rest) {
    enum { OPENER = 0x93, CLOSER = 0x94 };
    size_t number = 1;
    for (Text line; text_next_line(&rest, &line); number++) {
        bool in_string = false;
        for (; line.length > 0; line = text_from(line, 1)) {
            if (!in_string && (text_starts_with(line, "REM") || text_starts_with(line, "DATA"))) {
                break;
            }
            in_string ^= line.chars[0] == '"';
            if (!in_string && (uint8_t)line.chars[0] == OPENER &&
                memchr(line.chars, CLOSER, line.length)) {
                return number;
            }
        }
    }
    return 0;
}

Text basic_source_text(Arena *arena, Bytes file, BasicUnicode unicode, const char *option,
                       const char **warning) {
    HostEncoding encoding = acorn_text_encoding(file);
    *warning = NULL;
    if (encoding == ENCODING_UTF8 && unicode == UNICODE_IF_MARKED) {
        TextFinding found = acorn_text_first_unicode(arena, file);
        *warning = arena_format(arena,
                                "%zu: %s goes into the program as UTF-8 bytes, which the BBC Micro "
                                "does not read; %s or a byte order mark converts the listing",
                                found.line, unicode_describe(arena, found.code), option);
    }
    size_t quotes_line = encoding == ENCODING_BYTES && unicode == UNICODE_IF_MARKED
                             ? find_windows_quotes(text_of_bytes(file))
                             : 0;
    if (quotes_line > 0) {
        *warning = arena_format(arena,
                                "%zu: these are curly quotes in Windows-1252, which BASIC takes "
                                "for keywords; %s converts the listing",
                                quotes_line, option);
    }
    if (unicode != UNICODE_ALWAYS && encoding != ENCODING_MARKED) {
        return text_of_bytes(file);
    }
    Buffer converted = {0};
    TextFinding refused = convert_listing(unicode_decode(arena, file), &converted);
    if (refused.line > 0) {
        *warning = arena_format(arena, "%zu: the BBC Micro has no character for %s", refused.line,
                                unicode_describe(arena, refused.code));
    }
    return buffer_keep(&converted, arena);
}

// BASIC has no lower-case hexadecimal.
static bool is_hex_digit(int c) {
    return ascii_is_digit(c) || (c >= 'A' && c <= 'F');
}

static bool is_number_character(int c) {
    return ascii_is_digit(c) || c == '.';
}

static bool is_not_quote(int c) {
    return c != '"';
}

static size_t run_length(Text text, size_t start, bool (*belongs)(int c)) {
    while (start < text.length && belongs(text.chars[start])) {
        start++;
    }
    return start;
}

static void copy(Tokeniser *tokeniser, size_t count) {
    count = count < tokeniser->rest.length ? count : tokeniser->rest.length;
    buffer_append(tokeniser->out, tokeniser->rest.chars, count);
    tokeniser->rest = text_from(tokeniser->rest, count);
}

static void expect(Tokeniser *tokeniser, bool statement) {
    tokeniser->at_statement = statement;
    tokeniser->numbers_are_lines = false;
}

// Any result above LAST_LINE_NUMBER stands for every number that is too big.
static long line_number_of(Text digits) {
    long number = 0;
    for (size_t i = 0; i < digits.length && number <= LAST_LINE_NUMBER; i++) {
        number = number * 10 + (digits.chars[i] - '0');
    }
    return number;
}

// The number is spread over three bytes so that none of them looks like a token. One that is too
// big is an ordinary number, after which the ROM, unlike BeebAsm, expects no more line numbers.
static void take_line_reference(Tokeniser *tokeniser) {
    size_t length = run_length(tokeniser->rest, 0, ascii_is_digit);
    unsigned number = (unsigned)line_number_of((Text){tokeniser->rest.chars, length});
    if (number > LAST_LINE_NUMBER) {
        copy(tokeniser, run_length(tokeniser->rest, 0, is_number_character));
        expect(tokeniser, false);
        return;
    }
    unsigned low = number & 0xFF;
    unsigned high = number >> 8;
    buffer_byte(tokeniser->out, BASIC_LINE_REFERENCE);
    buffer_byte(tokeniser->out, ((low >> 6) << 4 | (high >> 6) << 2) ^ 0x54);
    buffer_byte(tokeniser->out, 0x40 | (low & 0x3F));
    buffer_byte(tokeniser->out, 0x40 | (high & 0x3F));
    tokeniser->rest = text_from(tokeniser->rest, length);
}

// An abbreviation that runs into a name, as in "TI.X", stays as text. That is what the ROM does;
// BeebAsm loses it.
static void take_word(Tokeniser *tokeniser) {
    size_t length = 0;
    const BasicKeyword *keyword = basic_match_keyword(tokeniser->rest, &length);
    if (!keyword || (keyword->traits & KEYWORD_WHOLE_WORD &&
                     run_length(tokeniser->rest, length, basic_is_name_character) > length)) {
        copy(tokeniser, run_length(tokeniser->rest, 0, basic_is_name_character));
        expect(tokeniser, false);
        return;
    }
    bool assigned = keyword->traits & KEYWORD_PSEUDO_VARIABLE && tokeniser->at_statement;
    buffer_byte(tokeniser->out, keyword->token + (assigned ? BASIC_ASSIGNED : 0));
    tokeniser->rest = text_from(tokeniser->rest, length);
    if (keyword->traits & (KEYWORD_OPERANDS | KEYWORD_STATEMENT)) {
        expect(tokeniser, keyword->traits & KEYWORD_STATEMENT);
    }
    if (keyword->traits & KEYWORD_LINE_NUMBERS) {
        tokeniser->numbers_are_lines = true;
    }
    if (keyword->traits & KEYWORD_NAME) {
        copy(tokeniser, run_length(tokeniser->rest, 0, basic_is_name_character));
    }
    if (keyword->traits & KEYWORD_REST_OF_LINE) {
        copy(tokeniser, tokeniser->rest.length);
    }
}

static void take_item(Tokeniser *tokeniser) {
    Text rest = tokeniser->rest;
    char first = rest.chars[0];
    if (first == ' ' || first == ',') {
        copy(tokeniser, 1);
    } else if (first == '&') {
        copy(tokeniser, run_length(rest, 1, is_hex_digit));
    } else if (first == '"') {
        copy(tokeniser, run_length(rest, 1, is_not_quote) + 1);
    } else if (first == '*' && tokeniser->at_statement) {
        copy(tokeniser, rest.length);
    } else if (ascii_is_digit(first) && tokeniser->numbers_are_lines) {
        take_line_reference(tokeniser);
    } else if (is_number_character(first)) {
        copy(tokeniser, run_length(rest, 0, is_number_character));
        expect(tokeniser, false);
    } else if (basic_is_name_character(first)) {
        take_word(tokeniser);
    } else {
        copy(tokeniser, 1);
        expect(tokeniser, first == ':');
    }
}

// A line with nothing on it is left out, though it uses up a number.
static bool add_line(Text body, long number, Buffer *program, Problem *problem) {
    if (body.length == 0) {
        return true;
    }
    size_t start = program->length;
    uint8_t header[BASIC_LINE_HEADER] = {BASIC_LINE_START, (uint8_t)(number >> 8), (uint8_t)number};
    buffer_append(program, header, sizeof header);
    Tokeniser tokeniser = {.rest = body, .out = program, .at_statement = true};
    while (tokeniser.rest.length > 0) {
        take_item(&tokeniser);
    }
    size_t length = program->length - start;
    program->data[start + BASIC_LINE_HEADER - 1] = (uint8_t)length;
    return length <= LONGEST_LINE ||
           FAIL(problem, "BASIC line %ld is %zu bytes once tokenised, and the most is %d", number,
                length, LONGEST_LINE);
}

bool basic_tokenise(Text source, Buffer *program, size_t *error_offset, Problem *problem) {
    long previous = -1;
    Text rest = source;
    for (Text line; text_next_line(&rest, &line);) {
        while (line.length > 0 && line.chars[0] == ' ') {
            line = text_from(line, 1);
        }
        *error_offset = (size_t)(line.chars - source.chars);
        Text digits = {line.chars, run_length(line, 0, ascii_is_digit)};
        long automatic = previous < 0 ? 1 : previous + 1;
        long number = digits.length > 0 ? line_number_of(digits) : automatic;
        if (number <= previous) {
            return FAIL(problem, "BASIC line %ld follows line %ld, but line numbers must go up",
                        number, previous);
        }
        if (number > LAST_LINE_NUMBER && line.length > 0) {
            return FAIL(problem, "BASIC line numbers stop at %d", LAST_LINE_NUMBER);
        }
        if (!add_line(text_from(line, digits.length), number, program, problem)) {
            return false;
        }
        previous = number;
    }
    buffer_byte(program, BASIC_LINE_START);
    buffer_byte(program, BASIC_END);
    return true;
}

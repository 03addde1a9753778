#include "disk/basic.h"
#include "disk/basic_keywords.h"

enum { REFERENCE_BYTES = 4 };

static unsigned line_number(Bytes line) {
    return (unsigned)line.data[1] << 8 | line.data[2];
}

static unsigned referenced_line(const uint8_t *reference) {
    unsigned top_bits = reference[1] ^ 0x54U;
    unsigned low = (top_bits << 2 & 0xC0) | (reference[2] & 0x3FU);
    unsigned high = (top_bits << 4 & 0xC0) | (reference[3] & 0x3FU);
    return high << 8 | low;
}

// With `spaced`, keywords are kept apart from the names that would otherwise swallow them.
static void list_line(Bytes line, bool spaced, Buffer *out) {
    buffer_format(out, "%5u", line_number(line));
    bool quoted = false;
    bool plain = false;
    bool after_whole_word = false;
    for (size_t i = BASIC_LINE_HEADER; i < line.length; i++) {
        unsigned byte = line.data[i];
        bool literal = quoted || plain;
        const BasicKeyword *keyword = literal ? NULL : basic_keyword_of_token(byte);
        bool joins = keyword ? basic_is_name_character(out->data[out->length - 1])
                             : basic_is_name_character((int)byte) &&
                                   (after_whole_word || i == BASIC_LINE_HEADER);
        if (spaced && joins) {
            buffer_byte(out, ' ');
        }
        after_whole_word = keyword && keyword->traits & KEYWORD_WHOLE_WORD;
        if (keyword) {
            buffer_string(out, keyword->name);
            plain = keyword->traits & KEYWORD_REST_OF_LINE;
        } else if (!literal && byte == BASIC_LINE_REFERENCE && i + REFERENCE_BYTES <= line.length) {
            buffer_format(out, "%u", referenced_line(line.data + i));
            i += REFERENCE_BYTES - 1;
        } else {
            // A line end inside a line would start another when the listing is read back.
            buffer_byte(out, byte == '\n' || byte == '\r' ? ' ' : byte);
            quoted ^= byte == '"';
        }
    }
}

static bool tokenises_to(Text text, Bytes line) {
    Buffer again = {0};
    size_t offset = 0;
    Problem ignored;
    bool same = basic_tokenise(text, &again, &offset, &ignored) &&
                again.length == line.length + 2 && memcmp(again.data, line.data, line.length) == 0;
    buffer_free(&again);
    return same;
}

static void add_line(Bytes line, bool in_order, Buffer *listing, BasicLosses *losses) {
    size_t start = listing->length;
    list_line(line, false, listing);
    bool exact = tokenises_to(text_from(buffer_as_text(listing), start), line);
    if (!exact) {
        listing->length = start;
        list_line(line, true, listing);
    }
    if (!(exact && in_order) && losses->lines++ == 0) {
        losses->first_line = line_number(line);
    }
    buffer_byte(listing, '\n');
}

static bool is_end(Bytes rest) {
    return rest.length >= 2 && rest.data[0] == BASIC_LINE_START && rest.data[1] >= 0x80;
}

// Takes one line off the front of `rest`. False at the end of the program, or where it breaks off.
static bool next_line(Bytes *rest, Bytes *line) {
    if (is_end(*rest) || rest->length < BASIC_LINE_HEADER || rest->data[0] != BASIC_LINE_START ||
        rest->data[3] < BASIC_LINE_HEADER || rest->data[3] > rest->length) {
        return false;
    }
    *line = (Bytes){rest->data, rest->data[3]};
    *rest = (Bytes){rest->data + line->length, rest->length - line->length};
    return true;
}

size_t basic_program_length(Bytes file) {
    Bytes rest = file;
    for (Bytes line; next_line(&rest, &line);) {
    }
    return is_end(rest) ? file.length - rest.length + 2 : 0;
}

bool basic_list(Bytes program, Buffer *listing, BasicLosses *losses, Problem *problem) {
    *losses = (BasicLosses){0};
    long previous = -1;
    Bytes rest = program;
    for (Bytes line; next_line(&rest, &line); previous = (long)line_number(line)) {
        add_line(line, (long)line_number(line) > previous, listing, losses);
    }
    if (is_end(rest)) {
        losses->trailing = rest.length - 2;
        return true;
    }
    return previous < 0 ? FAIL(problem, "it is not a tokenised BASIC program")
                        : FAIL(problem, "the BASIC program breaks off after line %ld, at byte %zu",
                               previous, program.length - rest.length);
}

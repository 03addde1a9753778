#include "output/disassembler/symbol_file.h"

#include "base/json.h"
#include "base/json_limits.h"
#include "base/number.h"
#include "base/numerals.h"
#include "base/unicode.h"

typedef struct SymbolReader {
    Arena *arena;
    NamedAddresses *names;
    char separator;    // of a CSV file
    bool is_in_quotes; // a cell of it runs on to the next line, as a monitor's format may
} SymbolReader;

static void add(SymbolReader *reader, Text name, double value) {
    int64_t address = 0;
    if (name.length > 0 && number_in_range(value, 0, MEMORY_SIZE - 1, &address) &&
        (double)address == value) {
        ARRAY_PUSH(*reader->names,
                   (NamedAddress){arena_string(reader->arena, name), (uint32_t)address});
    }
}

static bool add_written(SymbolReader *reader, Text name, Text value) {
    double number = 0;
    bool is_number = numeral_parse(value, &number);
    if (is_number) {
        add(reader, text_trim(name), number);
    }
    return is_number;
}

// Takes the text before the first of `marks`, and the mark. With no mark, it takes everything.
static Text take_through(Text *rest, const char *marks) {
    Text taken = text_take_until(rest, marks);
    *rest = text_from(*rest, rest->length > 0);
    return taken;
}

// [{'start':6400L,'end':6500L}]
static bool read_dictionary(SymbolReader *reader, Text line) {
    for ((void)take_through(&line, "'"); line.length > 0; (void)take_through(&line, "'")) {
        Text name = take_through(&line, "'");
        (void)take_through(&line, ":");
        name = text_from(name, text_starts_with(name, "."));
        if (!add_written(reader, name, take_through(&line, "L,}"))) {
            return false;
        }
    }
    return true;
}

// al 1900 .start, where VICE itself writes C:1900
static bool read_vice_label(SymbolReader *reader, Text rest) {
    Text digits;
    Text name;
    uint32_t address = 0;
    if (!text_next_word(&rest, &digits) || !text_next_word(&rest, &name) ||
        !numeral_parse_digits(text_from(digits, text_starts_with(digits, "C:") ? 2 : 0), 16,
                              &address)) {
        return false;
    }
    add(reader, text_from(name, text_starts_with(name, ".")), address);
    return true;
}

// Without its outer quotes. Inner ones stay doubled, since such a name must be respelt anyway.
static Text take_cell(Text *row, char separator) {
    Text cell = {row->chars, 0};
    for (bool quoted = false;
         cell.length < row->length && (quoted || row->chars[cell.length] != separator);
         cell.length++) {
        quoted ^= row->chars[cell.length] == '"';
    }
    *row = text_from(*row, cell.length + (cell.length < row->length));
    cell = text_trim(cell);
    bool is_quoted = cell.length >= 2 && cell.chars[0] == '"' && cell.chars[cell.length - 1] == '"';
    return is_quoted ? text_trim((Text){cell.chars + 1, cell.length - 2}) : cell;
}

static bool is_word(Text cell, const char *word) {
    return text_equal_nocase(cell, text_of(word));
}

// The separator in the heading type,name,value, which a spreadsheet may have changed. 0 if the text
// has no such heading.
static char find_separator(Text text) {
    Text heading = {0};
    (void)text_next_line(&text, &heading);
    for (const char *separator = ",;\t"; *separator; separator++) {
        Text rest = heading;
        if (is_word(take_cell(&rest, *separator), "type") &&
            is_word(take_cell(&rest, *separator), "name") &&
            is_word(take_cell(&rest, *separator), "value")) {
            return *separator;
        }
    }
    return 0;
}

// constant,start,6400
static bool read_csv_row(SymbolReader *reader, Text row) {
    bool continues_a_cell = reader->is_in_quotes;
    for (size_t i = 0; i < row.length; i++) {
        reader->is_in_quotes ^= row.chars[i] == '"';
    }
    if (continues_a_cell) {
        return true;
    }
    Text type = take_cell(&row, reader->separator);
    Text name = take_cell(&row, reader->separator);
    if (is_word(type, "constant")) {
        return name.length > 0 && add_written(reader, name, take_cell(&row, reader->separator));
    }
    return type.length + name.length == 0 || is_word(type, "type") || is_word(type, "breakpoint") ||
           is_word(type, "alias") || is_word(type, "monitor");
}

static bool read_line(SymbolReader *reader, Text line) {
    if (text_starts_with(line, "[{")) {
        return read_dictionary(reader, line);
    }
    line = text_trim(take_through(&line, "\\;#"));
    Text rest = line;
    Text first;
    if (!text_next_word(&rest, &first)) {
        return true;
    }
    if (!memchr(line.chars, '=', line.length)) {
        return text_is(first, "al") && read_vice_label(reader, rest);
    }
    Text name = take_through(&line, "=");
    return add_written(reader, name, line);
}

// False if the entry is not a symbol. One whose value is a string, or is not finite, is no address.
static bool read_json_symbol(SymbolReader *reader, json_t *entry, bool wants_labels) {
    const char *name = NULL;
    const char *kind = NULL;
    json_t *value = NULL;
    if (json_unpack(entry, "{ssssso}", "name", &name, "kind", &kind, "value", &value) != 0) {
        return false;
    }
    bool is_label = strcmp(kind, "label") == 0;
    if (json_is_number(value) && strcmp(kind, "alias") != 0 && is_label == wants_labels) {
        add(reader, text_of(name), json_number_value(value));
    }
    return name[0] && (!is_label || json_is_number(value));
}

static bool read_json(SymbolReader *reader, Text text, Problem *problem) {
    if (!json_within_limits(text, problem)) {
        return false;
    }
    json_error_t error;
    json_t *root = json_loadb(text.chars, text.length, JSON_ALLOW_NUL, &error);
    if (!root) {
        return FAIL(problem, "line %d is not JSON: %s", error.line, error.text);
    }
    json_t *symbols = json_object_get(root, "symbols");
    bool ok = json_is_array(symbols) || FAIL(problem, "it has no list of \"symbols\"");
    // Labels go first, since a constant may equal an address by chance.
    for (int wants_labels = 1; wants_labels >= 0; wants_labels--) {
        for (size_t i = 0; ok && i < json_array_size(symbols); i++) {
            ok = read_json_symbol(reader, json_array_get(symbols, i), wants_labels) ||
                 FAIL(problem, "symbol %zu lacks a name, a kind or a number for its value", i + 1);
        }
    }
    json_decref(root);
    return ok;
}

bool symbol_file_read(Arena *arena, Bytes file, NamedAddresses *names, Problem *problem) {
    SymbolReader reader = {.arena = arena, .names = names};
    Text rest = unicode_decode(arena, file);
    if (text_starts_with(text_trim(rest), "{")) {
        return read_json(&reader, rest, problem);
    }
    reader.separator = find_separator(text_trim(rest));
    Text line;
    for (size_t number = 1; text_next_line(&rest, &line); number++) {
        if (reader.separator && !read_csv_row(&reader, line)) {
            return FAIL(problem, "line %zu is not a row such as constant,start,6400", number);
        }
        if (!reader.separator && !read_line(&reader, text_trim(line))) {
            return FAIL(problem, "line %zu is not a name and a number, such as start = &1900%s",
                        number, number == 1 ? ", nor the heading type,name,value" : "");
        }
    }
    return !reader.is_in_quotes || FAIL(problem, "a quote is never closed");
}

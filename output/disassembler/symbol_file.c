#include "output/disassembler/symbol_file.h"

#include "base/json.h"
#include "base/number.h"
#include "base/numerals.h"
#include "base/unicode.h"

typedef struct SymbolReader {
    Arena *arena;
    NamedAddresses *names;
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
static Text take_until(Text *rest, const char *marks) {
    Text taken = {rest->chars, 0};
    while (taken.length < rest->length &&
           !(taken.chars[taken.length] && strchr(marks, taken.chars[taken.length]))) {
        taken.length++;
    }
    *rest = text_from(*rest, taken.length + (taken.length < rest->length));
    return taken;
}

// [{'start':6400L,'end':6500L}]
static bool read_dictionary(SymbolReader *reader, Text line) {
    for ((void)take_until(&line, "'"); line.length > 0; (void)take_until(&line, "'")) {
        Text name = take_until(&line, "'");
        (void)take_until(&line, ":");
        name = text_from(name, text_starts_with(name, "."));
        if (!add_written(reader, name, take_until(&line, "L,}"))) {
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

// constant,start,6400. A quoted name keeps its quotes, since it must be respelt anyway.
static bool read_csv_row(SymbolReader *reader, Text row) {
    if (!text_equal_nocase(text_trim(take_until(&row, ",")), text_of("constant"))) {
        return true;
    }
    Text name = {row.chars, 0};
    for (bool quoted = false; name.length < row.length && (quoted || row.chars[name.length] != ',');
         name.length++) {
        quoted ^= row.chars[name.length] == '"';
    }
    row = text_from(row, name.length + (name.length < row.length));
    return add_written(reader, name, take_until(&row, ","));
}

static bool read_line(SymbolReader *reader, Text line) {
    if (text_starts_with(line, "[{")) {
        return read_dictionary(reader, line);
    }
    line = text_trim(take_until(&line, "\\;#"));
    Text rest = line;
    Text first;
    if (!text_next_word(&rest, &first)) {
        return true;
    }
    if (!memchr(line.chars, '=', line.length)) {
        return text_is(first, "al") && read_vice_label(reader, rest);
    }
    Text name = take_until(&line, "=");
    return add_written(reader, name, line);
}

static bool read_json(SymbolReader *reader, Text text, Problem *problem) {
    json_error_t error;
    json_t *root = json_loadb(text.chars, text.length, JSON_ALLOW_NUL, &error);
    if (!root) {
        return FAIL(problem, "line %d is not JSON: %s", error.line, error.text);
    }
    json_t *symbols = json_object_get(root, "symbols");
    // Labels go first, since a constant may equal an address by chance.
    for (int wants_labels = 1; wants_labels >= 0; wants_labels--) {
        for (size_t i = 0; i < json_array_size(symbols); i++) {
            const char *name = NULL;
            const char *kind = NULL;
            double value = 0;
            if (json_unpack(json_array_get(symbols, i), "{sssssF}", "name", &name, "kind", &kind,
                            "value", &value) == 0 &&
                strcmp(kind, "alias") != 0 && (strcmp(kind, "label") == 0) == wants_labels) {
                add(reader, text_of(name), value);
            }
        }
    }
    bool has_list = json_is_array(symbols);
    json_decref(root);
    return has_list || FAIL(problem, "it has no list of \"symbols\"");
}

bool symbol_file_read(Arena *arena, Bytes file, NamedAddresses *names, Problem *problem) {
    SymbolReader reader = {arena, names};
    Text rest = unicode_decode(arena, file);
    if (text_starts_with(text_trim(rest), "{")) {
        return read_json(&reader, rest, problem);
    }
    bool is_csv = text_starts_with(text_trim(rest), "type,name,value");
    Text line;
    for (size_t number = 1; text_next_line(&rest, &line); number++) {
        if (!(is_csv ? read_csv_row : read_line)(&reader, text_trim(line))) {
            return FAIL(problem, "line %zu is not a name and a number, such as start = &1900",
                        number);
        }
    }
    return true;
}

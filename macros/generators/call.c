#include "macros/generators/call.h"

#include "base/data_join.h"
#include "base/number.h"
#include "base/unicode.h"

enum { WORK_PER_BYTE = 4, WORK_PER_TEXT_BYTE = 30 };

typedef struct ParsedFile {
    const char *format;
    const char *path;
    void *contents;
    struct ParsedFile *next;
} ParsedFile;

static const Parameter *parameter_named(const BoundCall *call, const char *name) {
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (text_is(call->parameters[i].name, name)) {
            return &call->parameters[i];
        }
    }
    abort(); // a generator disagrees with its own signature
}

static void fail_with(BoundCall *call, const char *prefix, const char *format, va_list arguments) {
    if (!call->failed) {
        problem_set(&call->site->problem, "%s%s%s", prefix, *prefix ? ": " : "",
                    arena_vformat(call->arena, format, arguments));
        call->failed = true;
    }
}

Value call_fail(BoundCall *call, const char *parameter, const char *format, ...) {
    if (!call->failed && parameter) {
        call->site->blamed_argument = parameter_named(call, parameter)->argument;
    }
    va_list arguments;
    va_start(arguments, format);
    fail_with(call, "", format, arguments);
    va_end(arguments);
    return UNKNOWN_VALUE;
}

Value call_fail_item(BoundCall *call, const Data *data, size_t index, const char *format, ...) {
    if (call->failed) {
        return UNKNOWN_VALUE;
    }
    va_list arguments;
    va_start(arguments, format);
    fail_with(call, data_describe_item(call->arena, data, index), format, arguments);
    va_end(arguments);
    return UNKNOWN_VALUE;
}

static void fail_in_file(BoundCall *call, const TextFile *file, const char *at, DataPlace place,
                         const char *format, va_list arguments) {
    if (!call->failed) {
        call->site->blamed_path = file->path;
        call->site->blamed_offset = (size_t)(at - file->text.chars);
        fail_with(call,
                  arena_format(call->arena, "%s, line %u, column %u", file->path,
                               (unsigned)place.line, (unsigned)place.column),
                  format, arguments);
    }
}

static DataPlace place_in(Text text, const char *at) {
    DataPlace place = {1, 1};
    for (const char *next = text.chars; next < at; next++) {
        bool paired = *next == '\r' && next + 1 < text.chars + text.length && next[1] == '\n';
        if (*next == '\n' || (*next == '\r' && !paired)) {
            place = (DataPlace){place.line + 1, 1};
        } else if (unicode_starts_character(*next)) {
            place.column++;
        }
    }
    return place;
}

Value call_fail_in(BoundCall *call, const TextFile *file, const char *at, const char *format, ...) {
    if (call->failed) {
        return UNKNOWN_VALUE;
    }
    va_list arguments;
    va_start(arguments, format);
    fail_in_file(call, file, at, place_in(file->text, at), format, arguments);
    va_end(arguments);
    return UNKNOWN_VALUE;
}

Value call_fail_at(BoundCall *call, const TextFile *file, const char *at, DataPlace place,
                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_in_file(call, file, at, place, format, arguments);
    va_end(arguments);
    return UNKNOWN_VALUE;
}

const char *call_quote(BoundCall *call, Text text) {
    enum { MOST_SHOWN = 40 };
    Text shown = unicode_prefix(text, MOST_SHOWN);
    return arena_format(call->arena, "'%.*s%s'", TEXT_ARGS(shown),
                        shown.length < text.length ? "..." : "");
}

bool call_has_room(BoundCall *call, double count) {
    if (count > LIMIT_DATA_ITEMS) {
        call_fail(call, NULL, "the result of @%s would have %.0f numbers, and the limit is %d",
                  call->generator->name, count, LIMIT_DATA_ITEMS);
    }
    return !call->failed;
}

bool call_spend(BoundCall *call, double work) {
    GeneratorShared *shared = call->site->shared;
    shared->work += call->failed ? 0 : work;
    if (shared->work > LIMIT_GENERATOR_WORK) {
        call_fail(call, NULL,
                  "@%s takes the program past the generators' work limit of %.0f units; is it in "
                  "a loop that runs too long?",
                  call->generator->name, LIMIT_GENERATOR_WORK);
    }
    return !call->failed;
}

void call_warn(BoundCall *call, const char *format, ...) {
    if (!call->site->warning) {
        va_list arguments;
        va_start(arguments, format);
        call->site->warning = arena_vformat(call->arena, format, arguments);
        va_end(arguments);
    }
}

bool call_given(const BoundCall *call, const char *name) {
    return parameter_named(call, name)->argument != NO_ARGUMENT;
}

Value call_value(const BoundCall *call, const char *name) {
    return parameter_named(call, name)->value;
}

// Fails unless `suits`, and returns whether all is still well.
static bool expect(BoundCall *call, const char *name, bool suits, const char *wanted) {
    Value value = call_value(call, name);
    if (value.kind == VALUE_UNKNOWN) {
        call_fail(call, NULL, "@%s needs %s=", call->generator->name, name);
    } else if (!suits) {
        call_fail(call, name, "@%s needs %s for '%s', and this is %s", call->generator->name,
                  wanted, name, value_kind_name(value));
    }
    return !call->failed;
}

double call_number(BoundCall *call, const char *name) {
    Value value = value_unwrapped(call_value(call, name));
    return expect(call, name, value.kind == VALUE_NUMBER, "a number") ? value.number : 0;
}

int64_t call_integer(BoundCall *call, const char *name, int64_t low, int64_t high) {
    double number = call_number(call, name);
    int64_t integer = low;
    if (!call->failed && !number_in_range(number, low, high, &integer)) {
        call_fail(call, name, "'%s' must be from %lld to %lld here, and is %.10g", name,
                  (long long)low, (long long)high, number);
    }
    return integer;
}

size_t call_size(BoundCall *call, const char *name, size_t low, size_t high) {
    return (size_t)call_integer(call, name, (int64_t)low, (int64_t)high);
}

bool call_switch(BoundCall *call, const char *name) {
    return call_number(call, name) != 0;
}

Text call_string(BoundCall *call, const char *name) {
    Value value = call_value(call, name);
    bool given = expect(call, name, value.kind == VALUE_STRING, "a string");
    return given && value.length > 0 ? value_text(value) : text_of("");
}

size_t call_count_words(BoundCall *call, const char *name) {
    size_t count = 0;
    for (Text rest = call_string(call, name), word; text_next_word(&rest, &word);) {
        count++;
    }
    if (count == 0) {
        call_fail(call, name, "'%s' is empty", name);
    }
    return count;
}

size_t call_choice(BoundCall *call, const char *name, const char *choices) {
    Text given = call_string(call, name);
    Text rest = text_of(choices);
    Text choice;
    const char *listed = "";
    for (size_t i = 0; text_next_word(&rest, &choice); i++) {
        if (text_equal_nocase(given, choice)) {
            return i;
        }
        const char *joint = i == 0 ? "" : rest.length > 0 ? ", " : " or ";
        listed = arena_format(call->arena, "%s%s\"%.*s\"", listed, joint, TEXT_ARGS(choice));
    }
    call_fail(call, name, "'%s' must be %s, and is %s", name, listed, call_quote(call, given));
    return 0;
}

static const Data *shaped(BoundCall *call, const char *name, DataShape also, const char *wanted) {
    Value value = call_value(call, name);
    bool suits =
        value.kind == VALUE_DATA && (value.data->shape == DATA_GRID || value.data->shape == also);
    return expect(call, name, suits, wanted) ? value.data : data_new_grid(call->arena, 1, 1);
}

const Data *call_grid(BoundCall *call, const char *name) {
    return shaped(call, name, DATA_GRID, "a grid");
}

const Data *call_sheet(BoundCall *call, const char *name) {
    return shaped(call, name, DATA_SHEET, "a grid or a sheet");
}

static const Data *as_data(BoundCall *call, Value value) {
    return value.kind == VALUE_DATA     ? value.data
           : value.kind == VALUE_STRING ? data_of_string(call->arena, value)
                                        : data_join(call->arena, &value, 1);
}

static const Data *join(BoundCall *call, const GeneratorArgument *arguments, size_t count) {
    Value *values = memory_zeroed(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = arguments[i].value;
    }
    bool fits = call_has_room(call, (double)data_join_size(values, count));
    const Data *joined = data_join(call->arena, values, fits ? count : 0);
    free(values);
    return joined;
}

const Data *call_list(BoundCall *call, const char *name) {
    const Parameter *parameter = parameter_named(call, name);
    if (parameter->kind != PARAMETER_REST) {
        return expect(call, name, true, "") ? as_data(call, parameter->value)
                                            : data_new_list(call->arena, 0);
    }
    size_t first = (size_t)(parameter - call->parameters);
    size_t count = call->positional_count > first ? call->positional_count - first : 0;
    if (count == 0) {
        return data_new_list(call->arena, 0);
    }
    return count == 1 ? as_data(call, parameter->value)
                      : join(call, call->site->arguments + first, count);
}

uint32_t call_item(BoundCall *call, const Data *data, size_t index, uint32_t high,
                   const char *what) {
    int64_t integer = 0;
    if (!number_in_range(data->items[index], 0, high, &integer)) {
        call_fail_item(call, data, index, "%.10g does not fit in %s (0 to %lu)", data->items[index],
                       what, (unsigned long)high);
    }
    return (uint32_t)integer;
}

Bytes call_bytes(BoundCall *call, const Data *data) {
    uint8_t *bytes = arena_alloc(call->arena, data->count);
    (void)call_spend(call, WORK_PER_BYTE * (double)data->count);
    for (size_t i = 0; i < data->count; i++) {
        int64_t integer = 0;
        if (!number_in_range(data->items[i], INT8_MIN, UINT8_MAX, &integer)) {
            call_fail_item(call, data, i, "%.10g does not fit in a byte", data->items[i]);
        }
        bytes[i] = (uint8_t)integer;
    }
    return (Bytes){bytes, data->count};
}

GeneratorFile call_file_beside(BoundCall *call, Text path, const char *beside) {
    GeneratorCall *site = call->site;
    GeneratorFile file = {0};
    if (path.length == 0 || memchr(path.chars, 0, path.length)) {
        call_fail(call, NULL, "the file's name %s", path.length ? "holds a NUL" : "is empty");
    }
    if (!call->failed) {
        const char *wanted = arena_string(call->arena, path);
        call->failed = !site->read(site->context, wanted, beside, &file, &site->problem);
    }
    return call->failed ? (GeneratorFile){"", bytes_of_text(text_of(""))} : file;
}

GeneratorFile call_file(BoundCall *call, const char *name) {
    Text path = call_string(call, name);
    bool failed_before = call->failed;
    GeneratorFile file = call_file_beside(call, path, NULL);
    if (call->failed && !failed_before) {
        call->site->blamed_argument = parameter_named(call, name)->argument;
    }
    return file;
}

TextFile call_decode(BoundCall *call, GeneratorFile file) {
    // The charge against the work limit covers the parsing that follows, too.
    (void)call_spend(call, WORK_PER_TEXT_BYTE * (double)file.contents.length);
    return (TextFile){file.path, unicode_decode(call->arena, file.contents)};
}

TextFile call_text_file(BoundCall *call, const char *name) {
    return call_decode(call, call_file(call, name));
}

void **call_parsed_file(BoundCall *call, const char *format, const char *path) {
    ParsedFile **link = &call->site->shared->parsed_files;
    size_t passed = 0;
    while (*link && (strcmp((*link)->format, format) != 0 || strcmp((*link)->path, path) != 0)) {
        link = &(*link)->next;
        passed++;
    }
    (void)call_spend(call, (double)(passed * strlen(path)));
    if (!*link) {
        *link = arena_copy(call->arena, &(ParsedFile){.format = format, .path = path},
                           sizeof(ParsedFile));
    }
    return &(*link)->contents;
}

// BBC BASIC programs, with values from the assembly written into them.
#include "disk/basic.h"
#include "base/data_join.h"
#include "base/number.h"
#include "base/unicode.h"
#include "macros/generators/families.h"

typedef struct Substitution {
    BoundCall *call;
    Text source;
    Buffer text;
    bool *used; // for each argument
} Substitution;

// BASIC reads a decimal above 2^31 as a real, which will not serve as an address.
static void append_number(BoundCall *call, Buffer *text, double number) {
    int64_t integer = 0;
    if (!isfinite(number)) {
        call_fail(call, NULL, "BASIC has no number such as %g", number);
    } else if (number == trunc(number) &&
               number_in_range(number, (int64_t)INT32_MAX + 1, UINT32_MAX, &integer)) {
        buffer_format(text, "&%lX", (unsigned long)integer);
    } else {
        buffer_format(text, "%.10G", number);
    }
}

static void append_value(BoundCall *call, Buffer *text, Value value) {
    if (value.kind == VALUE_NUMBER) {
        append_number(call, text, value.number);
    } else if (value.kind == VALUE_DATA) {
        for (size_t i = 0; i < value.data->count && text->length <= LIMIT_INFLATED_BYTES; i++) {
            buffer_string(text, i > 0 ? "," : "");
            append_number(call, text, value.data->items[i]);
        }
    } else {
        Bytes bytes = call_bytes(call, data_of_string(call->arena, value));
        buffer_append(text, bytes.data, bytes.length);
    }
}

static Text name_at(Text text) {
    Text name = {text.chars, 0};
    while (name.length < text.length &&
           (ascii_is_letter(name.chars[name.length]) || ascii_is_digit(name.chars[name.length]) ||
            name.chars[name.length] == '_')) {
        name.length++;
    }
    return name;
}

// Copies one character, or the value of one @NAME. Returns the offset of what follows.
static size_t substitute_at(Substitution *substitution, size_t at) {
    const GeneratorCall *site = substitution->call->site;
    if (substitution->source.chars[at] == '@') {
        Text name = name_at(text_from(substitution->source, at + 1));
        for (size_t i = substitution->call->positional_count; i < site->argument_count; i++) {
            if (text_is(name, site->arguments[i].key)) {
                append_value(substitution->call, &substitution->text, site->arguments[i].value);
                substitution->used[i] = true;
                return at + 1 + name.length;
            }
        }
    }
    buffer_byte(&substitution->text, (uint8_t)substitution->source.chars[at]);
    return at + 1;
}

// Starts again, and stops before the text passes `length`. Returns how far that is into the source.
static size_t substitute(Substitution *substitution, size_t length) {
    substitution->text.length = 0;
    size_t at = 0;
    while (at < substitution->source.length && !substitution->call->failed) {
        size_t next = substitute_at(substitution, at);
        if (substitution->text.length > length) {
            break;
        }
        at = next;
    }
    return at;
}

// The tokeniser's text has the file's lines, but a character may take another number of bytes.
static void fail_at(BoundCall *call, GeneratorFile file, Text source, size_t offset,
                    const char *why) {
    TextFile decoded = call_decode(call, file);
    Text rest = decoded.text;
    Text line = rest;
    Text before = {source.chars, offset < source.length ? offset + 1 : source.length};
    size_t column = 0;
    for (Text passed; text_next_line(&before, &passed) && text_next_line(&rest, &line);) {
        column = (size_t)(source.chars + offset - passed.chars);
    }
    call_fail_in(call, &decoded, line.chars + unicode_prefix(line, column).length, "%s", why);
}

static Text source_text(BoundCall *call, GeneratorFile file) {
    BasicUnicode unicode = UNICODE_IF_MARKED;
    if (call_given(call, "unicode") && call_value(call, "unicode").kind == VALUE_NUMBER) {
        unicode = call_value(call, "unicode").number != 0 ? UNICODE_ALWAYS : UNICODE_NEVER;
    }
    const char *warning = NULL;
    Text source =
        basic_source_text(call->arena, file.contents, unicode, "@basic's unicode=1", &warning);
    if (warning) {
        call->site->warning = arena_format(call->arena, "%s:%s", file.path, warning);
    }
    return source;
}

Value generate_basic(BoundCall *call) {
    GeneratorFile file = call_file(call, "path");
    GeneratorCall *site = call->site;
    Substitution substitution = {.call = call,
                                 .source = source_text(call, file),
                                 .used = ARENA_ARRAY(call->arena, bool, site->argument_count)};
    if (substitute(&substitution, LIMIT_INFLATED_BYTES) < substitution.source.length) {
        call_fail(call, NULL, "'%s' passes the limit of %d bytes", file.path, LIMIT_INFLATED_BYTES);
    }
    for (size_t i = call->positional_count; i < site->argument_count && !call->failed; i++) {
        if (!substitution.used[i] && strcmp(site->arguments[i].key, "unicode") != 0) {
            call_fail(call, NULL, "'%s' does not mention @%s", file.path, site->arguments[i].key);
            site->blamed_argument = (int)i;
        }
    }
    Buffer program = {0};
    Problem problem;
    size_t offset = 0;
    if (!call->failed &&
        !basic_tokenise(buffer_as_text(&substitution.text), &program, &offset, &problem)) {
        fail_at(call, file, substitution.source, substitute(&substitution, offset), problem.text);
    }
    Data *list = NULL;
    if (call_has_room(call, (double)program.length)) {
        list = data_of_bytes(call->arena, buffer_bytes(&program));
    }
    buffer_free(&program);
    buffer_free(&substitution.text);
    return value_of_data(list);
}

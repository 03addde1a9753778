#include "asm/engine/strings.h"

#include "asm/engine/evaluate.h"
#include "asm/engine/report.h"
#include "base/number.h"
#include "base/unicode.h"

enum { LONGEST_TIME = 256, BYTES_PER_STEP = 16, STEPS_PER_FORMAT = 8 };

static const char DEFAULT_TIME_FORMAT[] = "%a,%d %b %Y.%H:%M:%S";

bool values_have_room(Engine *engine, Span span) {
    if (engine->values.reserved > LIMIT_VALUE_MEMORY) {
        report_fatal(engine, CODE_LIMIT, span,
                     "strings and generator results pass the value memory limit of %d MB",
                     LIMIT_VALUE_MEMORY >> 20);
    }
    return !engine->halted;
}

static bool fits(Engine *engine, const Term *term, uint64_t length) {
    if (length > LIMIT_STRING_BYTES) {
        (void)report_error(engine, CODE_LIMIT, term->span,
                           "this string of %llu bytes passes the string length limit of %d",
                           (unsigned long long)length, LIMIT_STRING_BYTES);
    }
    return length <= LIMIT_STRING_BYTES;
}

// Moves the text in the scratch buffer into a value.
static Value keep_scratch(Engine *engine, const Term *term, bool is_unicode) {
    Text text = buffer_as_text(&engine->scratch);
    engine->steps += text.length / BYTES_PER_STEP;
    if (!fits(engine, term, text.length) || !values_have_room(engine, term->span)) {
        return UNKNOWN_VALUE;
    }
    Value value = value_of_text((Text){arena_string(&engine->values, text), text.length});
    value.is_unicode = is_unicode;
    return value;
}

static Buffer *fresh_scratch(Engine *engine) {
    engine->scratch.length = 0;
    return &engine->scratch;
}

void string_append_number(Buffer *buffer, double number) {
    int64_t whole = 0;
    if (number_in_range(number, -(int64_t)UINT32_MAX, UINT32_MAX, &whole) &&
        (double)whole == number) {
        buffer_format(buffer, "%lld", (long long)whole);
    } else {
        buffer_format(buffer, "%g", number);
    }
}

void string_append_value(Buffer *buffer, Value value) {
    enum { MOST_SHOWN = 32 };
    if (value.kind == VALUE_STRING) {
        buffer_text(buffer, value_text(value));
    } else if (value.kind == VALUE_NUMBER) {
        string_append_number(buffer, value.number);
    }
    for (size_t i = 0; value.kind == VALUE_DATA && i < value.data->count; i++) {
        if (i == MOST_SHOWN) {
            buffer_string(buffer, " ...");
            break;
        }
        buffer_string(buffer, i > 0 ? " " : "");
        string_append_number(buffer, value.data->items[i]);
    }
}

static Value format_time(Engine *engine, const Term *term, Text format) {
    char text[LONGEST_TIME];
    buffer_text(fresh_scratch(engine), format);
    size_t length =
        strftime(text, sizeof text, buffer_terminated(&engine->scratch), &engine->options->now);
    if (length == 0 && format.length > 0) {
        (void)report_error(engine, CODE_RANGE, term->span,
                           "the time must come to between 1 and %d characters", LONGEST_TIME - 1);
        return UNKNOWN_VALUE;
    }
    buffer_append(fresh_scratch(engine), text, length);
    return keep_scratch(engine, term, false);
}

static void append_place(Engine *engine, Span span) {
    const SourceMap *sources = &engine->assembly->sources;
    Location location = source_locate(sources, source_written_span(sources, span).start);
    engine->steps += STEPS_PER_FORMAT + location.offset / BYTES_PER_STEP;
    buffer_format(&engine->scratch, engine->options->visual_c_places ? "%s(%u)" : "%s:%u",
                  location.path, location.line);
}

Value string_constant(Engine *engine, const Term *term) {
    if (term->op == OP_TIME) {
        return format_time(engine, term, text_of(DEFAULT_TIME_FORMAT));
    }
    engine->evaluation.impure = true;
    (void)fresh_scratch(engine);
    append_place(engine, term->span);
    for (size_t i = engine->pass.frames.count; term->op == OP_CALL_STACK && i-- > 0;) {
        if (engine->pass.frames.items[i].call) {
            buffer_byte(&engine->scratch, '\n');
            append_place(engine, engine->pass.frames.items[i].call->span);
        }
    }
    return keep_scratch(engine, term, false);
}

Value string_join(Engine *engine, const Term *term, Value left, Value right) {
    buffer_text(fresh_scratch(engine), value_text(left));
    buffer_text(&engine->scratch, value_text(right));
    return keep_scratch(engine, term, left.is_unicode || right.is_unicode);
}

int string_order(Engine *engine, Value left, Value right) {
    uint32_t shared = left.length < right.length ? left.length : right.length;
    int order = memcmp(left.chars, right.chars, shared);
    engine->steps += shared / BYTES_PER_STEP;
    return order != 0 ? order : (int)left.length - (int)right.length;
}

// A pound sign is emitted as one byte, so it must count as one when a string is measured or cut.
static Value with_bbc_pounds(Engine *engine, const Term *term, Value string) {
    if (!string.is_unicode) {
        return string;
    }
    Buffer *out = fresh_scratch(engine);
    for (Text rest = value_text(string); rest.length > 0;) {
        bool pound = text_starts_with(rest, "\xC2\xA3");
        buffer_byte(out, pound ? BBC_POUND : (uint8_t)rest.chars[0]);
        rest = text_from(rest, pound ? 2 : 1);
    }
    return keep_scratch(engine, term, true);
}

static Value from_number(Engine *engine, const Term *term, Value argument) {
    Value operand = value_unwrapped(argument);
    int32_t integer = 0;
    Buffer *out = fresh_scratch(engine);
    engine->steps += STEPS_PER_FORMAT;
    if (term->op == OP_DECIMAL && expect_kind(engine, operand, VALUE_NUMBER, term->span)) {
        string_append_number(out, operand.number);
    } else if (term->op == OP_DECIMAL || !expect_int32(engine, operand, term->span, &integer)) {
        return UNKNOWN_VALUE;
    } else if (term->op == OP_HEXADECIMAL) {
        buffer_hex(out, (uint32_t)integer, 1);
    } else if (integer >= 0 && integer <= UINT8_MAX) {
        buffer_byte(out, (unsigned)integer);
    } else {
        (void)report_error(engine, CODE_RANGE, term->span,
                           "a character code must be from 0 to 255, but this is %d", integer);
        return UNKNOWN_VALUE;
    }
    return keep_scratch(engine, term, false);
}

static Value repeat(Engine *engine, const Term *term, Value times, Value string) {
    int32_t count = 0;
    if (!expect_int32(engine, times, term->span, &count) ||
        !expect_kind(engine, string, VALUE_STRING, term->span)) {
        return UNKNOWN_VALUE;
    }
    if (count < 0 || count > LIMIT_STRING_BYTES) {
        (void)report_error(engine, CODE_RANGE, term->span,
                           "the count must be from 0 to %d, but this is %d", LIMIT_STRING_BYTES,
                           count);
        return UNKNOWN_VALUE;
    }
    if (!fits(engine, term, (uint64_t)count * string.length)) {
        return UNKNOWN_VALUE;
    }
    Buffer *out = fresh_scratch(engine);
    engine->steps += (uint64_t)count / 2;
    while (count-- > 0) {
        buffer_text(out, value_text(string));
    }
    return keep_scratch(engine, term, string.is_unicode);
}

// LEFT$ and RIGHT$ refuse a length that is too great, but MID$ clips it.
static Value cut(Engine *engine, const Term *term, Value string, const Value *operands) {
    int32_t first = 1;
    int32_t length = 0;
    int64_t size = string.length;
    if ((term->op == OP_MID && !expect_int32(engine, operands[1], term->span, &first)) ||
        !expect_int32(engine, operands[operator_arity(term->op) - 1], term->span, &length)) {
        return UNKNOWN_VALUE;
    }
    if (first < 1 || first > size + 1) {
        (void)report_error(engine, CODE_RANGE, term->span,
                           "a string of length %u has no character %d", string.length, first);
        return UNKNOWN_VALUE;
    }
    int64_t room = size - (first - 1);
    if (length < 0 || (length > room && term->op != OP_MID)) {
        (void)report_error(engine, CODE_RANGE, term->span,
                           "cannot take %d characters from a string of length %u", length,
                           string.length);
        return UNKNOWN_VALUE;
    }
    string.chars += term->op == OP_RIGHT ? size - length : first - 1;
    string.length = (uint32_t)(length < room ? length : room);
    return string;
}

static Value change_case(Engine *engine, const Term *term, Value string) {
    Buffer *out = fresh_scratch(engine);
    engine->steps += string.length / 4;
    for (size_t i = 0; i < string.length; i++) {
        char c = string.chars[i];
        buffer_byte(out, (uint8_t)(term->op == OP_UPPER ? ascii_upper(c) : ascii_lower(c)));
    }
    return keep_scratch(engine, term, string.is_unicode);
}

Value string_function(Engine *engine, const Term *term, const Value *operands) {
    if (term->op == OP_DECIMAL || term->op == OP_HEXADECIMAL || term->op == OP_CHARACTER) {
        return from_number(engine, term, operands[0]);
    }
    if (term->op == OP_REPEAT) {
        return repeat(engine, term, operands[0], operands[1]);
    }
    if (!expect_kind(engine, operands[0], VALUE_STRING, term->span)) {
        return UNKNOWN_VALUE;
    }
    if (term->op == OP_UPPER || term->op == OP_LOWER) {
        return change_case(engine, term, operands[0]);
    }
    Value string = with_bbc_pounds(engine, term, operands[0]);
    if (string.kind != VALUE_STRING) {
        return UNKNOWN_VALUE;
    }
    switch (term->op) {
    case OP_FORMAT_TIME:
        return format_time(engine, term, value_text(string));
    case OP_VAL:
        engine->steps += STEPS_PER_FORMAT + string.length / 4;
        buffer_text(fresh_scratch(engine), value_text(string));
        return value_of_number(strtod(buffer_terminated(&engine->scratch), NULL));
    case OP_LENGTH:
        return value_of_number(string.length);
    case OP_CODE:
        if (string.length == 0) {
            (void)report_error(engine, CODE_RANGE, term->span,
                               "an empty string has no first character");
            return UNKNOWN_VALUE;
        }
        return value_of_number((uint8_t)string.chars[0]);
    default:
        return cut(engine, term, string, operands);
    }
}

#include "editor/framing.h"

#include "base/limits.h"

enum { LONGEST_HEADER = 4096, MOST_LENGTH_DIGITS = 18 };

static const char LENGTH_FIELD[] = "Content-Length:";

void message_reader_feed(MessageReader *reader, Bytes bytes) {
    Buffer *received = &reader->received;
    if (reader->taken > 0) {
        received->length -= reader->taken;
        memmove(received->data, received->data + reader->taken, received->length);
        reader->taken = 0;
    }
    size_t dropped = reader->unwanted < bytes.length ? (size_t)reader->unwanted : bytes.length;
    reader->unwanted -= dropped;
    buffer_append(received, bytes.data + dropped, bytes.length - dropped);
}

static Text unread(const MessageReader *reader) {
    return text_from(buffer_as_text(&reader->received), reader->taken);
}

static bool starts_with_length_field(Text text) {
    Text field = text_of(LENGTH_FIELD);
    return text.length >= field.length &&
           text_equal_nocase((Text){text.chars, field.length}, field);
}

static void find_next_header(MessageReader *reader) {
    while (reader->lost && unread(reader).length >= strlen(LENGTH_FIELD)) {
        reader->lost = !starts_with_length_field(unread(reader));
        reader->taken += reader->lost;
    }
}

static bool parse_length(Text digits, uint64_t *length) {
    *length = 0;
    for (size_t i = 0; i < digits.length; i++) {
        if (!ascii_is_digit(digits.chars[i]) || i >= MOST_LENGTH_DIGITS) {
            return false;
        }
        *length = *length * 10 + (uint64_t)(digits.chars[i] - '0');
    }
    return digits.length > 0;
}

// Gives the size of the header with its empty last line, or 0 if that line has not come.
static size_t parse_header(Text text, bool *has_length, uint64_t *length) {
    size_t start = 0;
    for (size_t at = 0; at < text.length && at < LONGEST_HEADER; at++) {
        if (text.chars[at] != '\n') {
            continue;
        }
        Text line = text_trim((Text){text.chars + start, at - start});
        if (line.length == 0 && text_trim((Text){text.chars, at}).length > 0) {
            return at + 1;
        }
        if (starts_with_length_field(line)) {
            *has_length = parse_length(text_trim(text_from(line, strlen(LENGTH_FIELD))), length);
        }
        start = at + 1;
    }
    return 0;
}

static MessageStatus parse_body(Text body, json_t **message, Problem *problem) {
    json_error_t error;
    *message = json_loadb(body.chars, body.length, JSON_ALLOW_NUL, &error);
    if (json_is_object(*message)) {
        return MESSAGE_READ;
    }
    problem_set(problem, "the message is not a JSON object%s%s", *message ? "" : ": ",
                *message ? "" : error.text);
    json_decref(*message);
    *message = NULL;
    return MESSAGE_REFUSED;
}

MessageStatus message_read(MessageReader *reader, json_t **message, Problem *problem) {
    find_next_header(reader);
    Text text = unread(reader);
    bool has_length = false;
    uint64_t length = 0;
    size_t header = reader->lost ? 0 : parse_header(text, &has_length, &length);
    if (header == 0 && text.length < LONGEST_HEADER) {
        return MESSAGE_INCOMPLETE;
    }
    if (header == 0 || !has_length) {
        reader->taken += header ? header : 1;
        reader->lost = true;
        problem_set(problem, "the message has no valid Content-Length header");
        return MESSAGE_REFUSED;
    }
    size_t present = text.length - header;
    if (length > LIMIT_MESSAGE_BYTES) {
        reader->unwanted = length > present ? length - present : 0;
        reader->taken += header + (size_t)(length - reader->unwanted);
        problem_set(problem, "the message passes the size limit of %d MB",
                    LIMIT_MESSAGE_BYTES >> 20);
        return MESSAGE_REFUSED;
    }
    if (length > present) {
        return MESSAGE_INCOMPLETE;
    }
    reader->taken += header + (size_t)length;
    return parse_body((Text){text.chars + header, (size_t)length}, message, problem);
}

void message_reader_free(MessageReader *reader) {
    buffer_free(&reader->received);
}

void message_write(Buffer *out, json_t *message) {
    Buffer body = {0};
    json_append(&body, message, JSON_COMPACT);
    buffer_format(out, "%s %zu\r\n\r\n", LENGTH_FIELD, body.length);
    buffer_text(out, buffer_as_text(&body));
    buffer_free(&body);
}

#include "base/json.h"

#include <math.h>

#include "base/number.h"
#include "base/unicode.h"

static const int64_t LARGEST_EXACT_INTEGER = INT64_C(1) << 53;

json_t *json_of_text(Text text) {
    json_t *string = json_stringn(text.length > 0 ? text.chars : "", text.length);
    if (!string) {
        Buffer valid = {0};
        while (text.length > 0) {
            unicode_append(&valid, unicode_next(&text));
        }
        string = json_stringn(buffer_as_text(&valid).chars, valid.length);
        buffer_free(&valid);
    }
    return string;
}

json_t *json_of_string(const char *string) {
    return json_of_text(text_of(string));
}

json_t *json_of_number(double number) {
    int64_t whole = 0;
    if (number_in_range(number, -LARGEST_EXACT_INTEGER, LARGEST_EXACT_INTEGER, &whole) &&
        (double)whole == number) {
        return json_integer(whole);
    }
    return isfinite(number) ? json_real(number) : json_null();
}

void json_add(json_t *list, json_t *item) {
    (void)json_array_append_new(list, item);
}

json_t *json_at(const json_t *object, const char *path) {
    size_t length = strcspn(path, ".");
    json_t *member = json_object_getn(object, path, length);
    return path[length] == '.' ? json_at(member, path + length + 1) : member;
}

Text json_text(const json_t *value) {
    return json_is_string(value) ? (Text){json_string_value(value), json_string_length(value)}
                                 : text_of("");
}

void json_put(json_t *object, const char *key, json_t *value) {
    (void)json_object_set_new(object, key, value);
}

static int append_to_buffer(const char *chars, size_t length, void *buffer) {
    buffer_append(buffer, chars, length);
    return 0;
}

void json_append(Buffer *out, json_t *value, size_t flags) {
    (void)json_dump_callback(value, append_to_buffer, out, flags | JSON_ENCODE_ANY);
    json_decref(value);
}

JsonReport json_report_begin(Buffer *out, json_t *head) {
    buffer_byte(out, '{');
    json_append(out, head, JSON_EMBED | JSON_ENSURE_ASCII);
    return (JsonReport){.out = out};
}

void json_report_list(JsonReport *report, const char *key) {
    buffer_string(report->out, report->in_list ? "\n], " : ", ");
    json_append(report->out, json_string(key), 0);
    buffer_string(report->out, ": [");
    report->in_list = true;
    report->has_entry = false;
}

void json_report_entry(JsonReport *report, json_t *entry) {
    buffer_string(report->out, report->has_entry ? ",\n  " : "\n  ");
    json_append(report->out, entry, JSON_ENSURE_ASCII);
    report->has_entry = true;
}

void json_report_end(JsonReport *report) {
    buffer_string(report->out, report->in_list ? "\n]}\n" : "}\n");
}

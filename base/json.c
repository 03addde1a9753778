#include "base/json.h"

#include "base/unicode.h"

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

static int append_piece(const char *piece, size_t length, void *buffer) {
    buffer_append(buffer, piece, length);
    return 0;
}

void json_append(Buffer *out, json_t *value, size_t flags) {
    (void)json_dump_callback(value, append_piece, out, flags);
    json_decref(value);
}

// jansson, joined to adder's texts and buffers.
#ifndef ADDER_BASE_JSON_H
#define ADDER_BASE_JSON_H

#include <jansson.h>

#include "base/buffer.h"

// A JSON string of any text. A byte that is not UTF-8 is taken as Latin-1.
json_t *json_of_text(Text text);

static inline json_t *json_of_string(const char *string) {
    return json_of_text(text_of(string));
}

// Appends the value as json_dumps would write it, and releases it.
void json_append(Buffer *out, json_t *value, size_t flags);

#endif

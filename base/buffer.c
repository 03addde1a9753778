#include "base/buffer.h"

#include <stdio.h>

#include "base/bytes.h"

void buffer_little_endian(Buffer *buffer, uint32_t value, int byte_count) {
    put_little_endian(buffer_extend(buffer, (size_t)byte_count), value, byte_count);
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length > 0) {
        // buffer_extend always leaves one spare byte, which takes the NUL.
        char *out = (char *)buffer_extend(buffer, (size_t)length);
        (void)vsnprintf(out, (size_t)length + 1, format, arguments);
    }
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_terminated(Buffer *buffer) {
    *buffer_extend(buffer, 0) = '\0';
    return (const char *)buffer->data;
}

Text buffer_keep(Buffer *buffer, Arena *arena) {
    Text text = {arena_string(arena, buffer_as_text(buffer)), buffer->length};
    buffer_free(buffer);
    return text;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

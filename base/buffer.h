// A growing run of bytes or text that owns its memory. All zeros is an empty one.
#ifndef ADDER_BASE_BUFFER_H
#define ADDER_BASE_BUFFER_H

#include <stdarg.h>

#include "base/arena.h"
#include "base/memory.h"
#include "base/text.h"

typedef struct Buffer {
    uint8_t *data;
    size_t length;
    size_t capacity;
} Buffer;

// Adds `count` uninitialised bytes and returns the first. Earlier pointers may go stale.
static inline uint8_t *buffer_extend(Buffer *buffer, size_t count) {
    if (buffer->length + count >= buffer->capacity) {
        buffer->data = memory_grow(buffer->data, &buffer->capacity, buffer->length + count + 1, 1);
    }
    buffer->length += count;
    return buffer->data + buffer->length - count;
}

static inline void buffer_byte(Buffer *buffer, unsigned byte) {
    *buffer_extend(buffer, 1) = (uint8_t)byte;
}

static inline void buffer_append(Buffer *buffer, const void *data, size_t count) {
    if (count > 0) {
        memcpy(buffer_extend(buffer, count), data, count);
    }
}

static inline void buffer_text(Buffer *buffer, Text text) {
    buffer_append(buffer, text.chars, text.length);
}

static inline void buffer_string(Buffer *buffer, const char *string) {
    buffer_text(buffer, text_of(string));
}

static inline void buffer_fill(Buffer *buffer, unsigned byte, size_t count) {
    memset(buffer_extend(buffer, count), (int)byte, count);
}

// Adds spaces up to that length, and at least one.
static inline void buffer_pad(Buffer *buffer, size_t length) {
    buffer_fill(buffer, ' ', buffer->length < length ? length - buffer->length : 1);
}

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data ? buffer->data : (const uint8_t *)"", buffer->length};
}

static inline Text buffer_as_text(const Buffer *buffer) {
    return text_of_bytes(buffer_bytes(buffer));
}

// Exactly that many digits.
static inline void put_hex(uint8_t *out, uint32_t value, int digits) {
    for (int i = digits - 1; i >= 0; i--, value >>= 4) {
        out[i] = (uint8_t) "0123456789ABCDEF"[value & 15];
    }
}

// Upper-case hexadecimal, zero-padded to at least `digits`.
static inline void buffer_hex(Buffer *buffer, uint32_t value, int digits) {
    while (digits < 8 && value >> (digits * 4) != 0) {
        digits++;
    }
    put_hex(buffer_extend(buffer, (size_t)digits), value, digits);
}

void buffer_little_endian(Buffer *buffer, uint32_t value, int byte_count);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vformat(Buffer *buffer, const char *format, va_list arguments);

// The contents with a NUL after them, valid until the buffer next changes.
const char *buffer_terminated(Buffer *buffer);

// Moves the contents into the arena, with a NUL after them, and frees the buffer.
Text buffer_keep(Buffer *buffer, Arena *arena);
void buffer_free(Buffer *buffer);

#endif

#include "base/base64.h"

void base64_append(Buffer *out, Bytes bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes.length; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (at + i < bytes.length ? bytes.data[at + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            buffer_byte(out,
                        at + i <= bytes.length ? (uint8_t)digits[group >> (18 - 6 * i) & 63] : '=');
        }
    }
}

size_t base64_decode(Text text, Buffer *out) {
    uint32_t bits = 0;
    unsigned held = 0;
    for (size_t i = 0; i < text.length; i++) {
        int digit = base64_digit(text.chars[i], "+/");
        if (digit >= 0) {
            bits = bits << 6 | (uint32_t)digit;
            held += 6;
        } else if (text.chars[i] != '=' && !ascii_is_space(text.chars[i])) {
            return i;
        }
        if (held >= 8) {
            held -= 8;
            buffer_byte(out, bits >> held & 0xFF);
        }
    }
    return text.length;
}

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

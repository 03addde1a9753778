// Numbers that are stored in bytes, or worked out from them.
#ifndef ADDER_BASE_BYTES_H
#define ADDER_BASE_BYTES_H

#include "base/text.h"

static inline uint32_t little_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    while (count-- > 0) {
        value = value << 8 | bytes[count];
    }
    return value;
}

static inline void put_little_endian(uint8_t *bytes, uint32_t value, int count) {
    for (int i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

// CRC-16/XMODEM, as on Acorn tapes. Run on through a stored CRC, it comes to zero.
unsigned crc16(const uint8_t *bytes, size_t count);

#endif

// Runs of bytes that hold nothing. Private to disk/.
#ifndef ADDER_DISK_PADDING_H
#define ADDER_DISK_PADDING_H

#include "base/text.h"

static inline bool bytes_are_alike(Bytes bytes) {
    return bytes.length < 2 || memcmp(bytes.data, bytes.data + 1, bytes.length - 1) == 0;
}

// Zeros, or the end-of-file bytes with which old transfer programs filled their last block.
static inline bool bytes_are_padding(Bytes bytes) {
    return bytes.length == 0 ||
           (bytes_are_alike(bytes) && (bytes.data[0] == 0 || bytes.data[0] == 0x1A));
}

#endif

// The gzip wrapper that most tape images, some discs and some maps come in.
#ifndef ADDER_DISK_GZIP_H
#define ADDER_DISK_GZIP_H

#include "base/buffer.h"
#include "base/problem.h"

static inline bool gzip_recognise(Bytes bytes) {
    return bytes.length >= 2 && bytes.data[0] == 0x1F && bytes.data[1] == 0x8B;
}

// Both take zlib's wrapper too. After a failure, `out` holds as much as could be unpacked.
bool gzip_unpack(Bytes packed, Buffer *out, Problem *problem);
bool gzip_unpack_within(Bytes packed, size_t limit, Buffer *out);

bool gzip_pack(Bytes plain, Buffer *out, Problem *problem);

#endif

#include "disk/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include "base/limits.h"
#include "base/plural.h"
#include "disk/padding.h"

enum {
    GZIP_WINDOW = MAX_WBITS + 16,
    EITHER_WINDOW = MAX_WBITS + 32,
    MEMORY_LEVEL = 8,
    STEP_BYTES = 64 * 1024
};

// Runs inflate or deflate to the end of its input, or until `out` passes the limit.
static int pump(z_stream *stream, int (*step)(z_streamp, int), int flush, size_t limit,
                Buffer *out) {
    int status = Z_OK;
    while (status == Z_OK && out->length <= limit) {
        stream->next_out = buffer_extend(out, STEP_BYTES);
        stream->avail_out = STEP_BYTES;
        status = step(stream, flush);
        out->length -= stream->avail_out;
    }
    return status;
}

// A file may be several gzip members, one after another. `*rest` is what follows the last.
static int unpack(Bytes packed, size_t limit, Buffer *out, Bytes *rest) {
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.length};
    int status = inflateInit2(&stream, EITHER_WINDOW);
    *rest = packed;
    if (status != Z_OK) {
        return status;
    }
    do {
        status = pump(&stream, inflate, Z_NO_FLUSH, limit, out);
        *rest = (Bytes){stream.next_in, stream.avail_in};
    } while (status == Z_STREAM_END && gzip_recognise(*rest) && inflateReset(&stream) == Z_OK);
    (void)inflateEnd(&stream);
    return status;
}

bool gzip_unpack_within(Bytes packed, size_t limit, Buffer *out) {
    Bytes rest;
    return unpack(packed, limit, out, &rest) == Z_STREAM_END && out->length <= limit;
}

bool gzip_unpack(Bytes packed, Buffer *out, Problem *problem) {
    Bytes rest;
    int status = unpack(packed, LIMIT_INFLATED_BYTES, out, &rest);
    if (out->length > LIMIT_INFLATED_BYTES) {
        out->length = 0;
        return FAIL(problem, "it unpacks to more than %d MB", LIMIT_INFLATED_BYTES >> 20);
    }
    if (status != Z_STREAM_END) {
        return FAIL(problem, "its gzip data is %s",
                    status == Z_BUF_ERROR ? "cut short" : "damaged");
    }
    return bytes_are_padding(rest) ||
           FAIL(problem, "its gzip data is followed by %zu byte%s of something else", rest.length,
                plural_s(rest.length));
}

bool gzip_pack(Bytes plain, Buffer *out, Problem *problem) {
    z_stream stream = {.next_in = plain.data, .avail_in = (uInt)plain.length};
    int status = deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                              Z_DEFAULT_STRATEGY);
    if (status == Z_OK) {
        status = pump(&stream, deflate, Z_FINISH, SIZE_MAX, out);
        (void)deflateEnd(&stream);
    }
    return status == Z_STREAM_END || FAIL(problem, "it cannot be packed: %s", zError(status));
}

#include "disk/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include "base/limits.h"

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

static int unpack(Bytes packed, size_t limit, Buffer *out) {
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.length};
    int status = inflateInit2(&stream, EITHER_WINDOW);
    if (status == Z_OK) {
        status = pump(&stream, inflate, Z_NO_FLUSH, limit, out);
        (void)inflateEnd(&stream);
    }
    return status;
}

bool gzip_unpack_within(Bytes packed, size_t limit, Buffer *out) {
    return unpack(packed, limit, out) == Z_STREAM_END && out->length <= limit;
}

bool gzip_unpack(Bytes packed, Buffer *out, Problem *problem) {
    int status = unpack(packed, LIMIT_INFLATED_BYTES, out);
    if (out->length > LIMIT_INFLATED_BYTES) {
        out->length = 0;
        return FAIL(problem, "it unpacks to more than %d MB", LIMIT_INFLATED_BYTES >> 20);
    }
    return status == Z_STREAM_END ||
           FAIL(problem, "its gzip data is %s", status == Z_BUF_ERROR ? "cut short" : "damaged");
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

#include "macros/generators/zx02.h"

enum { END_OF_STREAM = 256 };

// Bits fill a byte that was put in the stream when the first of them was due.
typedef struct BitWriter {
    Buffer *out;
    size_t holder;
    unsigned mask;     // of the next bit in the holder; 0 if it is full
    bool rides_offset; // the next bit goes in the spare bit of the byte just written
} BitWriter;

static void put_bit(BitWriter *writer, bool bit) {
    if (writer->rides_offset) {
        writer->out->data[writer->out->length - 1] |= bit;
        writer->rides_offset = false;
        return;
    }
    if (writer->mask == 0) {
        writer->holder = writer->out->length;
        writer->mask = 0x80;
        buffer_byte(writer->out, 0);
    }
    writer->out->data[writer->holder] |= (uint8_t)(bit ? writer->mask : 0);
    writer->mask >>= 1;
}

static void put_gamma(BitWriter *writer, size_t value) {
    size_t top = 1;
    while (top * 2 <= value) {
        top *= 2;
    }
    for (top /= 2; top > 0; top /= 2) {
        put_bit(writer, true);
        put_bit(writer, (value & top) != 0);
    }
    put_bit(writer, false);
}

static void put_literals(BitWriter *writer, Bytes input, size_t start, size_t end) {
    if (start == end) {
        return;
    }
    if (start > 0) {
        put_bit(writer, false);
    }
    put_gamma(writer, end - start);
    buffer_append(writer->out, input.data + start, end - start);
}

static void put_match(BitWriter *writer, Zx02Match match) {
    put_bit(writer, !match.repeats);
    if (match.repeats) {
        put_gamma(writer, match.length);
        return;
    }
    unsigned distance = match.offset - 1U;
    put_gamma(writer, distance / 128 + 1);
    buffer_byte(writer->out, distance % 128 * 2);
    writer->rides_offset = true;
    // The decoder adds one in an 8-bit register, so 256 stands for a length of 1.
    put_gamma(writer, match.length == 1 ? 256 : match.length - 1U);
}

double zx02_compress(Bytes input, Buffer *out) {
    Zx02Matches matches;
    double work = zx02_parse(input, &matches);
    BitWriter writer = {.out = out};
    size_t done = 0;
    for (size_t i = 0; i < matches.count; i++) {
        Zx02Match match = matches.items[i];
        put_literals(&writer, input, done, match.start);
        put_match(&writer, match);
        done = match.start + match.length;
    }
    put_literals(&writer, input, done, input.length);
    put_bit(&writer, true);
    put_gamma(&writer, END_OF_STREAM);
    ARRAY_FREE(matches);
    return work;
}

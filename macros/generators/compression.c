// Packed streams, for the routines in macros/lib to unpack.
#include "macros/generators/families.h"
#include "macros/generators/zx02.h"

enum { RLE_LITERALS = 0x80, RLE_LONGEST = 0x7F, RLE_END = 0 };

typedef struct RleRules {
    size_t shortest_run;
    size_t longest;
    bool ends;
} RleRules;

// Returns the work that it took.
typedef double Compressor(Bytes input, const RleRules *rules, Buffer *out);

static size_t run_at(Bytes input, size_t start, size_t longest) {
    size_t length = 1;
    while (length < longest && start + length < input.length &&
           input.data[start + length] == input.data[start]) {
        length++;
    }
    return length;
}

static double compress_rle(Bytes input, const RleRules *rules, Buffer *out) {
    size_t header = 0;
    size_t literals = 0;
    for (size_t at = 0; at < input.length;) {
        size_t run = run_at(input, at, rules->longest);
        if (run >= rules->shortest_run) {
            buffer_byte(out, (unsigned)run);
            literals = 0;
        } else {
            run = 1;
            if (literals % rules->longest == 0) {
                header = out->length;
                buffer_byte(out, RLE_LITERALS);
            }
            out->data[header]++;
            literals++;
        }
        buffer_byte(out, input.data[at]);
        at += run;
    }
    if (rules->ends) {
        buffer_byte(out, RLE_END);
    }
    return (double)input.length;
}

static double compress_zx02(Bytes input, const RleRules *rules, Buffer *out) {
    (void)rules;
    return zx02_compress(input, out);
}

// Where the stream after the one at `start` begins. *tile moves along with it.
static size_t next_stream(const Data *values, bool each, size_t start, size_t *tile) {
    for (; each && *tile < data_tile_count(values); ++*tile) {
        if (data_tile_start(values, *tile) > start) {
            return data_tile_start(values, *tile);
        }
    }
    return values->count;
}

static Value compress(BoundCall *call, const Data *values, Compressor *compressor,
                      const RleRules *rules) {
    Bytes bytes = call_bytes(call, values);
    bool each = call_switch(call, "each");
    if (each && data_tile_count(values) == 0) {
        call_fail(call, "each", "each=1 packs tile by tile, and these bytes are not from tiles");
    }
    Data marks = {.labels = ARENA_ARRAY(call->arena, DataLabel, values->label_count),
                  .tile_starts = ARENA_ARRAY(call->arena, size_t, data_tile_count(values) + 1)};
    Buffer out = {0};
    size_t start = 0;
    size_t tile = 0;
    while (!call->failed && (start < bytes.length || marks.tile_count == 0)) {
        size_t end = next_stream(values, each, start, &tile);
        marks.tile_starts[marks.tile_count++] = out.length;
        for (size_t i = marks.label_count; i < values->label_count && values->labels[i].index < end;
             i++) {
            if (values->labels[i].index != start) {
                call_fail(call, NULL,
                          "the label '%s' would be inside a packed stream; each=1 packs every "
                          "tile by itself",
                          values->labels[i].name);
            }
            marks.labels[marks.label_count++] = (DataLabel){values->labels[i].name, out.length};
        }
        (void)call_spend(call, compressor((Bytes){bytes.data + start, end - start}, rules, &out));
        start = end;
    }
    if (call_has_room(call, (double)out.length)) {
        marks.count = out.length;
        marks.items = data_of_bytes(call->arena, buffer_bytes(&out))->items;
    }
    buffer_free(&out);
    return value_of_data(arena_copy(call->arena, &marks, sizeof marks));
}

Value generate_rle(BoundCall *call) {
    RleRules rules = {0};
    rules.longest = call_size(call, "max", 1, RLE_LONGEST);
    rules.shortest_run = call_size(call, "min", 1, RLE_LONGEST);
    rules.ends = call_switch(call, "end");
    return compress(call, call_list(call, "bytes"), compress_rle, &rules);
}

Value generate_zx02(BoundCall *call) {
    const Data *values = call_list(call, "bytes");
    if (values->count == 0 || values->count > ZX02_MOST_BYTES) {
        return call_fail(call, NULL, "@zx02 packs from 1 to %d bytes, and there are %zu",
                         ZX02_MOST_BYTES, values->count);
    }
    return compress(call, values, compress_zx02, NULL);
}

#include "asm/engine/padding.h"

#include "asm/engine/memo.h"
#include "asm/engine/sites.h"

static size_t stream_length(const Data *packed, size_t stream) {
    size_t end = stream + 1 < packed->tile_count ? packed->tile_starts[stream + 1] : packed->count;
    return end - packed->tile_starts[stream];
}

// `starts` has the place of each stream in the result, and then its whole length.
static const Data *spread_streams(Arena *arena, const Data *packed, const size_t *starts) {
    Data *padded = data_new_list(arena, starts[packed->tile_count]);
    padded->tile_count = packed->tile_count;
    padded->tile_starts = arena_copy(arena, starts, packed->tile_count * sizeof *starts);
    padded->labels = ARENA_ARRAY(arena, DataLabel, packed->label_count);
    for (size_t i = 0; i < packed->tile_count; i++) {
        memcpy(padded->items + starts[i], packed->items + packed->tile_starts[i],
               stream_length(packed, i) * sizeof *packed->items);
        // Only the start of a stream can have a label.
        for (; padded->label_count < packed->label_count &&
               packed->labels[padded->label_count].index == packed->tile_starts[i];
             padded->label_count++) {
            padded->labels[padded->label_count] =
                (DataLabel){packed->labels[padded->label_count].name, starts[i]};
        }
    }
    return padded;
}

Value pad_packed(Engine *engine, const Term *term, Value packed) {
    static const char maker = 0;
    if (packed.kind != VALUE_DATA) {
        return packed;
    }
    // The size depends on earlier passes, so the expression cannot be evaluated again.
    engine->evaluation.impure = true;
    size_t streams = packed.data->tile_count;
    size_t *starts = ARENA_ARRAY(&engine->pass.arena, size_t, streams + 1);
    for (size_t i = 0; i < streams; i++) {
        starts[i + 1] = starts[i] + site_largest_size(engine, term, stream_length(packed.data, i));
    }
    if (starts[streams] == packed.data->count) {
        return packed;
    }
    MemoKey key = {.maker = &maker,
                   .text = {(const char *)starts, (streams + 1) * sizeof *starts},
                   .arguments = &packed,
                   .count = 1};
    Memo *memo = memo_find(engine, key);
    if (!memo) {
        memo = memo_add(engine, key);
        memo->result = value_of_data(spread_streams(&engine->values, packed.data, starts));
    }
    return memo->result;
}

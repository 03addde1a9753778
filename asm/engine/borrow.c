#include "asm/engine/borrow.h"

void borrow_note_read(Engine *engine, GeneratorRead read) {
    if (engine->options->keep_details) {
        read.path = arena_string(&engine->values, text_of(read.path));
        read.beside = arena_string(&engine->values, text_of(read.beside));
        ARRAY_PUSH(engine->generator_reads, read);
    }
}

static bool reads_the_same(Engine *engine, const Engine *lender) {
    for (size_t i = 0; i < lender->generator_reads.count; i++) {
        const GeneratorRead *read = &lender->generator_reads.items[i];
        LoadedFile now;
        Problem ignored;
        if (!loader_find(&engine->program.loader, read->path, read->beside, read->order, &now,
                         &ignored) ||
            strcmp(now.path, read->file.path) != 0 ||
            !text_equal(text_of_bytes(now.contents), text_of_bytes(read->file.contents))) {
            return false;
        }
    }
    return true;
}

Memo *memo_find_or_borrow(Engine *engine, MemoKey key) {
    Memo *memo = memo_find(engine, key);
    if (memo) {
        return memo;
    }
    Assembly *assembly = engine->assembly;
    const Engine *lender = engine->options->lender ? engine->options->lender->engine : NULL;
    if (lender && !engine->has_checked_lender) {
        engine->has_checked_lender = true;
        assembly->lender_is_stale = !reads_the_same(engine, lender);
    }
    const Memo *lent =
        lender && !assembly->lender_is_stale ? memo_find_in(engine, lender, key) : NULL;
    // A warning or an error has places in the lender's text, so that call is made again.
    if (!lent || lent->details) {
        assembly->ran_generators = true;
        return NULL;
    }
    memo = memo_add(engine, key);
    memo->result = lent->result;
    return memo;
}

// An entry is the bytes of: its key, the work that it took, each file that was read, and the
// result.
#include "macros/generators/cache.h"

#include "base/limits.h"
#include "macros/generators/stored_data.h"

// Less work than this, in the units of LIMIT_GENERATOR_WORK, is no slower than looking it up.
static const double LEAST_WORK_KEPT = 500000;

typedef struct Digest {
    uint64_t halves[2];
} Digest;

typedef struct CacheEntry {
    Digest key;
    uint64_t used; // by the cache's clock
    Buffer body;
} CacheEntry;

static Digest digest_of(Bytes bytes) {
    uint64_t first = hash_bytes(1, bytes.data, bytes.length);
    return (Digest){{first, hash_bytes(first, bytes.data, bytes.length)}};
}

static Bytes bytes_of_string(const char *string) {
    return bytes_of_text(text_of(string ? string : ""));
}

static Digest key_of(const Generator *generator, const GeneratorCall *call) {
    Buffer all = {0};
    stored_put_bytes(&all, bytes_of_string(generator->name));
    for (size_t i = 0; i < call->argument_count; i++) {
        Value value = call->arguments[i].value;
        stored_put_bytes(&all, bytes_of_string(call->arguments[i].key));
        stored_put_number(&all, value.kind);
        if (value.kind == VALUE_DATA) {
            stored_data_encode(value.data, &all);
        } else if (value.kind == VALUE_STRING) {
            stored_put_number(&all, value.is_unicode);
            stored_put_bytes(&all, bytes_of_text(value_text(value)));
        } else {
            buffer_append(&all, &value.number, sizeof value.number);
        }
    }
    Digest key = digest_of(buffer_bytes(&all));
    buffer_free(&all);
    return key;
}

// ---- Entries

static void free_entry(CacheEntry *entry) {
    buffer_free(&entry->body);
    free(entry);
}

static int latest_first(const void *left, const void *right) {
    const CacheEntry *a = *(CacheEntry *const *)left;
    const CacheEntry *b = *(CacheEntry *const *)right;
    return (a->used < b->used) - (a->used > b->used);
}

static void index_entry(GeneratorCache *cache, CacheEntry *entry) {
    ARRAY_PUSH(cache->entries, entry);
    hash_table_add(&cache->index, entry->key.halves[0], entry);
    cache->bytes += entry->body.length;
}

// Down to half the limit, so that it is not done again at the next entry.
static void drop_stalest(GeneratorCache *cache) {
    size_t count = cache->entries.count;
    qsort(cache->entries.items, count, sizeof *cache->entries.items, latest_first);
    hash_table_free(&cache->index);
    cache->entries.count = cache->bytes = 0;
    for (size_t i = 0; i < count; i++) {
        CacheEntry *entry = cache->entries.items[i];
        if (cache->bytes + entry->body.length <= LIMIT_CACHE_BYTES / 2) {
            index_entry(cache, entry);
        } else {
            free_entry(entry);
        }
    }
}

static void add_entry(GeneratorCache *cache, CacheEntry *entry) {
    entry->used = ++cache->clock;
    index_entry(cache, entry);
    if (cache->bytes > LIMIT_CACHE_BYTES) {
        drop_stalest(cache);
    }
}

static CacheEntry *next_entry(const GeneratorCache *cache, Digest key, size_t *cursor) {
    CacheEntry *entry = NULL;
    do {
        entry = hash_table_next(&cache->index, key.halves[0], cursor);
    } while (entry && entry->key.halves[1] != key.halves[1]);
    return entry;
}

// ---- Running

typedef struct Recorder {
    GeneratorCall *call;
    Buffer files;
    size_t file_count;
    bool missed_a_file;
} Recorder;

static void put_file(Buffer *out, const GeneratorFile *file) {
    Digest digest = digest_of(file->contents);
    stored_put_bytes(out, bytes_of_string(file->path));
    buffer_append(out, &digest, sizeof digest);
}

static bool read_and_record(void *context, const char *path, const char *beside,
                            GeneratorFile *file, Problem *problem) {
    Recorder *recorder = context;
    if (!recorder->call->read(recorder->call->context, path, beside, file, problem)) {
        recorder->missed_a_file = true;
        return false;
    }
    Buffer found = {0};
    put_file(&found, file);
    stored_put_bytes(&recorder->files, bytes_of_string(path));
    stored_put_bytes(&recorder->files, bytes_of_string(beside));
    stored_put_bytes(&recorder->files, buffer_bytes(&found));
    recorder->file_count++;
    buffer_free(&found);
    return true;
}

// It reads them through the call, so that they count as the program's inputs.
static bool files_are_the_same(GeneratorCall *call, Bytes *rest) {
    bool same = true;
    for (uint64_t left = stored_take_number(rest); same && left > 0; left--) {
        const char *path = arena_string(call->arena, text_of_bytes(stored_take_bytes(rest)));
        const char *beside = arena_string(call->arena, text_of_bytes(stored_take_bytes(rest)));
        Bytes before = stored_take_bytes(rest);
        GeneratorFile file;
        Problem ignored;
        Buffer now = {0};
        same = rest->data &&
               call->read(call->context, path, beside[0] ? beside : NULL, &file, &ignored);
        if (same) {
            put_file(&now, &file);
            same = text_equal(buffer_as_text(&now), text_of_bytes(before));
        }
        buffer_free(&now);
    }
    return same;
}

static const Data *recall(GeneratorCache *cache, Digest key, GeneratorCall *call) {
    size_t cursor = 0;
    for (CacheEntry *entry = NULL; (entry = next_entry(cache, key, &cursor));) {
        Bytes rest = buffer_bytes(&entry->body);
        double work = call->shared->work + (double)stored_take_number(&rest);
        // Past the limit it is run after all, so that a cache changes no error.
        const Data *data = work <= LIMIT_GENERATOR_WORK && files_are_the_same(call, &rest)
                               ? stored_data_decode(call->arena, &rest)
                               : NULL;
        if (data) {
            call->shared->work = work;
            entry->used = ++cache->clock;
            return data;
        }
    }
    return NULL;
}

bool cache_run(GeneratorCache *cache, const Generator *generator, GeneratorCall *call,
               Value *result) {
    if (!generator_may_be_slow(generator)) {
        return generator_run(generator, call, result);
    }
    Digest key = key_of(generator, call);
    const Data *known = recall(cache, key, call);
    if (known) {
        *result = value_of_data(known);
        return true;
    }
    GeneratorCall original = *call;
    Recorder recorder = {.call = &original};
    double work_before = call->shared->work;
    call->read = read_and_record;
    call->context = &recorder;
    bool ok = generator_run(generator, call, result);
    call->read = original.read;
    call->context = original.context;
    double work = call->shared->work - work_before;
    if (ok && work >= LEAST_WORK_KEPT && !call->warning && !recorder.missed_a_file &&
        result->kind == VALUE_DATA && stored_data_is_whole(result->data)) {
        CacheEntry *entry = memory_zeroed(1, sizeof *entry);
        entry->key = key;
        stored_put_number(&entry->body, (uint64_t)work);
        stored_put_number(&entry->body, recorder.file_count);
        buffer_append(&entry->body, recorder.files.data, recorder.files.length);
        stored_data_encode(result->data, &entry->body);
        add_entry(cache, entry);
        cache->has_gained = true;
    }
    buffer_free(&recorder.files);
    return ok;
}

bool cache_knows(const GeneratorCache *cache, const Generator *generator,
                 const GeneratorCall *call) {
    size_t cursor = 0;
    return next_entry(cache, key_of(generator, call), &cursor) != NULL;
}

void cache_merge(GeneratorCache *cache, GeneratorCache *from) {
    for (size_t i = 0; i < from->entries.count; i++) {
        add_entry(cache, from->entries.items[i]);
        cache->has_gained = true;
    }
    from->entries.count = 0;
    cache_free(from);
}

// ---- As a file: the entries with the stalest first, and then a hash of those and of their maker

void cache_encode(const GeneratorCache *cache, uint64_t maker, Buffer *out) {
    size_t count = cache->entries.count;
    CacheEntry **entries = memory_zeroed(count, sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        entries[i] = cache->entries.items[i];
    }
    qsort(entries, count, sizeof *entries, latest_first);
    for (size_t i = count; i-- > 0;) {
        buffer_append(out, &entries[i]->key, sizeof entries[i]->key);
        stored_put_bytes(out, buffer_bytes(&entries[i]->body));
    }
    stored_put_number(out, hash_bytes(maker, buffer_bytes(out).data, out->length));
    free(entries);
}

void cache_decode(GeneratorCache *cache, uint64_t maker, Bytes stored) {
    if (stored.length < sizeof(uint64_t)) {
        return;
    }
    Bytes rest = {stored.data, stored.length - sizeof(uint64_t)};
    Bytes check = {stored.data + rest.length, sizeof(uint64_t)};
    if (stored_take_number(&check) != hash_bytes(maker, rest.data, rest.length)) {
        return;
    }
    while (rest.length > 0) {
        CacheEntry *entry = memory_zeroed(1, sizeof *entry);
        entry->key.halves[0] = stored_take_number(&rest);
        entry->key.halves[1] = stored_take_number(&rest);
        Bytes body = stored_take_bytes(&rest);
        buffer_append(&entry->body, body.data, body.length);
        add_entry(cache, entry);
    }
}

void cache_free(GeneratorCache *cache) {
    for (size_t i = 0; i < cache->entries.count; i++) {
        free_entry(cache->entries.items[i]);
    }
    ARRAY_FREE(cache->entries);
    hash_table_free(&cache->index);
    *cache = (GeneratorCache){0};
}

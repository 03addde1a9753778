// The results of slow generators, kept from one assembly to the next. A result is found by its
// arguments and by the contents of the files that it was made from, so none is ever out of date.
#ifndef ADDER_MACROS_GENERATORS_CACHE_H
#define ADDER_MACROS_GENERATORS_CACHE_H

#include "base/buffer.h"
#include "base/hash.h"
#include "macros/generators/generator.h"

// All zeros is an empty cache. One thread may use it at a time.
typedef struct GeneratorCache {
    ARRAY(struct CacheEntry *) entries;
    HashTable index;
    size_t bytes;
    uint64_t clock;  // counts the uses, so that the stalest entries can be dropped
    bool has_gained; // since it was decoded
} GeneratorCache;

// The same as generator_run, but it does not repeat slow work that the cache holds.
bool cache_run(GeneratorCache *cache, const Generator *generator, GeneratorCall *call,
               Value *result);

// Whether it has some result for these arguments.
bool cache_knows(const GeneratorCache *cache, const Generator *generator,
                 const GeneratorCall *call);

// Moves all the entries of `from` into `cache`.
void cache_merge(GeneratorCache *cache, GeneratorCache *from);

// `maker` stands for this build of adder. Bytes from another, or damaged ones, add nothing.
void cache_encode(const GeneratorCache *cache, uint64_t maker, Buffer *out);
void cache_decode(GeneratorCache *cache, uint64_t maker, Bytes stored);
void cache_free(GeneratorCache *cache);

#endif

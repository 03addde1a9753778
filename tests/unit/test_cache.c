// The cache of slow generators' results. A run with no cache gives the expected bytes.
#include "asm/assemble.h"
#include "host/native.h"
#include "macros/generators/cache.h"
#include "tests/support/memory_files.h"
#include "tests/support/unit.h"

enum { MAKER = 7, FILE_SIZE = 3000 };

static const char SOURCE[] = "EQUB @zx02(@file(\"data\"))\n"
                             ".a EQUB @zx02(@bytes(\"s\")), @zx02(@bytes(\"t\"))\n"
                             "@section(\"s\", org=0) : EQUB a DIV 256, @file(\"data\") : @end\n"
                             "@section(\"t\", org=0) : EQUB @file(\"data\"), a AND 255 : @end\n";

// Appends the program's bytes, for a data file made from the seed.
static void build(uint32_t seed, GeneratorCache *cache, const Host *threads, Buffer *out) {
    uint8_t data[FILE_SIZE];
    for (size_t i = 0; i < sizeof data; i++) {
        data[i] = (uint8_t)(hash_mix(seed, i / 2) % 5);
    }
    const EmbeddedFile table[] = {
        {"main", bytes_of_text(text_of(SOURCE))}, {"data", {data, sizeof data}}, {0}};
    const char *path = table[0].path;
    FileSystem files = memory_files(table);
    AssemblyOptions options = {
        .files = &files, .sources = {&path, 1, 1}, .cache = cache, .threads = threads};
    Assembly *assembly = assemble(&options);
    assert_int_equal(assembly->diagnostics.list.count, 0);
    buffer_append(out, assembly->memory, assembly->used_end);
    assembly_free(assembly);
}

static void expect_the_same(uint32_t seed, GeneratorCache *cache, const Host *threads) {
    Buffer plain = {0};
    Buffer cached = {0};
    build(seed, NULL, NULL, &plain);
    build(seed, cache, threads, &cached);
    assert_int_equal(cached.length, plain.length);
    assert_memory_equal(cached.data, plain.data, plain.length);
    buffer_free(&plain);
    buffer_free(&cached);
}

TEST(a_stored_cache_spares_the_work_until_the_data_changes) {
    GeneratorCache cache = {0};
    Buffer stored = {0};
    expect_the_same(1, &cache, NULL);
    assert_true(cache.has_gained);
    cache_encode(&cache, MAKER, &stored);
    cache_free(&cache);

    cache_decode(&cache, MAKER, buffer_bytes(&stored));
    expect_the_same(1, &cache, NULL);
    assert_false(cache.has_gained);
    expect_the_same(2, &cache, NULL);
    assert_true(cache.has_gained);
    cache_free(&cache);
    buffer_free(&stored);
}

TEST(a_damaged_cache_or_another_builds_is_ignored) {
    GeneratorCache cache = {0};
    Buffer stored = {0};
    expect_the_same(1, &cache, NULL);
    cache_encode(&cache, MAKER, &stored);
    cache_free(&cache);
    cache_decode(&cache, MAKER + 1, buffer_bytes(&stored));
    for (size_t i = 0; i < stored.length; i++) {
        cache_decode(&cache, MAKER, (Bytes){buffer_bytes(&stored).data, i});
        stored.data[i] ^= 1;
        cache_decode(&cache, MAKER, buffer_bytes(&stored));
        stored.data[i] ^= 1;
    }
    assert_int_equal(cache.entries.count, 0);
    buffer_free(&stored);
}

TEST(packing_on_threads_gives_the_same_bytes) {
    expect_the_same(3, NULL, &NATIVE_HOST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stored_cache_spares_the_work_until_the_data_changes),
        cmocka_unit_test(a_damaged_cache_or_another_builds_is_ignored),
        cmocka_unit_test(packing_on_threads_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

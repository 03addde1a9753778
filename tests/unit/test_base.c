#include "base/hash.h"
#include "base/number.h"
#include "base/path.h"
#include "base/source.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "base/value.h"
#include "tests/support/unit.h"

static void assert_decodes(Bytes saved, const char *expected) {
    Arena arena = {0};
    assert_string_equal(arena_string(&arena, unicode_decode(&arena, saved)), expected);
    arena_free(&arena);
}

TEST(text_is_decoded_however_it_was_saved) {
    assert_decodes(BYTES("\xEF\xBB\xBFRTS"), "RTS");
    assert_decodes(BYTES("\xFF\xFER\0\xA3\0"), "R\xC2\xA3");
    assert_decodes(BYTES("\xFE\xFF\0R\xD8\x3D\xDC\x0D"), "R\xF0\x9F\x90\x8D");
    assert_decodes(BYTES("R\0T\0S\0"), "RTS");
    assert_decodes(BYTES("\xFF\xFE\0\0R\0\0\0\x0D\xF4\x01\0"), "R\xF0\x9F\x90\x8D");
    assert_decodes(BYTES("\0\0\xFE\xFF\0\0\0R\0\x11\0\0"), "R\xEF\xBF\xBD");
    assert_decodes(BYTES("caf\xE9 \x93"), "caf\xC3\xA9 \xE2\x80\x9C");
    assert_decodes(BYTES("RTS\r\n\x1A\x1A"), "RTS\r\n");
}

TEST(lines_end_in_any_of_three_ways) {
    SourceMap map = {0};
    source_add(&map, "first", text_of("x"), NO_SPAN);
    const SourceFile *file = source_add(&map, "second", text_of("a\r\nb\rc\n\xC2\xA3!"), NO_SPAN);
    Location location = source_locate(&map, file->base + 9);
    assert_string_equal(location.path, "second");
    assert_int_equal(location.line, 4);
    assert_int_equal(location.column, 2);
    source_map_free(&map);
}

TEST(numbers_wrap_as_in_javascript) {
    assert_int_equal(number_wrap(-1.9), -1);
    assert_int_equal(number_wrap(4294967297.0), 1);
    assert_int_equal(number_wrap(2147483648.0), INT32_MIN);
    assert_int_equal(number_wrap(NAN), 0);
    assert_false(number_in_range(0.5, 1, 9, &(int64_t){0}));
    assert_int_equal(number_wrap(INFINITY), 0);
}

TEST(suggestions_allow_a_slip_and_no_more) {
    Suggestion suggestion = suggestion_for(text_of("scroe"));
    suggestion_consider(&suggestion, text_of("screen"));
    assert_null(suggestion.best.chars);
    suggestion_consider(&suggestion, text_of("score"));
    assert_true(text_is(suggestion.best, "score"));
}

// At half full, a well-spread table needs 1.5 probes on average to find an item.
TEST(a_hash_table_spreads_the_hashes_of_whole_numbers) {
    enum { COUNT = 4096 };
    HashTable table = {0};
    size_t probes = 0;
    for (int i = 0; i < COUNT; i++) {
        hash_table_add(&table, value_hash(0, value_of_number(i)), &table);
    }
    for (int i = 0; i < COUNT; i++) {
        size_t cursor = 0;
        assert_non_null(hash_table_next(&table, value_hash(0, value_of_number(i)), &cursor));
        probes += cursor;
    }
    assert_in_range(probes, COUNT, 2 * COUNT);
    hash_table_free(&table);
}

TEST(a_hash_table_keeps_items_with_one_hash_apart) {
    int items[1000];
    HashTable table = {0};
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        hash_table_add(&table, i / 2, &items[i]);
    }
    size_t cursor = 0;
    const int *one = hash_table_next(&table, 7, &cursor);
    const int *other = hash_table_next(&table, 7, &cursor);
    assert_int_equal((one - items) * (other - items), 14 * 15);
    assert_null(hash_table_next(&table, 7, &cursor));
    hash_table_free(&table);
}

TEST(paths_join_from_a_folder) {
    Arena arena = {0};
    assert_string_equal(path_join(&arena, path_folder("src/a.8o"), "./b.8o"), "src/b.8o");
    assert_string_equal(path_join(&arena, text_of("src"), "/b.8o"), "/b.8o");
    assert_true(text_is(path_stem("art/hero.big.png"), "hero.big"));
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_decoded_however_it_was_saved),
        cmocka_unit_test(lines_end_in_any_of_three_ways),
        cmocka_unit_test(numbers_wrap_as_in_javascript),
        cmocka_unit_test(suggestions_allow_a_slip_and_no_more),
        cmocka_unit_test(a_hash_table_spreads_the_hashes_of_whole_numbers),
        cmocka_unit_test(a_hash_table_keeps_items_with_one_hash_apart),
        cmocka_unit_test(paths_join_from_a_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

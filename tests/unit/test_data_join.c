// Joins that share memory must give what plain copying would, and must not change earlier lists.
#include "base/data_join.h"
#include "tests/support/unit.h"

enum { LISTS = 400, MOST_NUMBERS = 600 };

// A list as plain copying makes it.
typedef struct Model {
    double numbers[MOST_NUMBERS];
    size_t starts[MOST_NUMBERS];
    size_t count;
    size_t tiles;
} Model;

static uint32_t next_random(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return *state >> 16;
}

static void append_model(Model *whole, const Model *part) {
    for (size_t i = 0; i < part->tiles; i++) {
        whole->starts[whole->tiles++] = whole->count + part->starts[i];
    }
    for (size_t i = 0; i < part->count; i++) {
        whole->numbers[whole->count++] = part->numbers[i];
    }
}

static void every_list_keeps_its_numbers_and_tiles(void **state) {
    (void)state;
    Arena arena = {0};
    Model *models = memory_zeroed(LISTS, sizeof *models);
    Value lists[LISTS];
    uint32_t random = 1;
    for (size_t i = 0; i < LISTS; i++) {
        Value number = value_of_number((double)i);
        Value tile = value_of_data(data_join_as_tiles(&arena, &number, 1));
        Model of_number = {.numbers = {(double)i}, .count = 1};
        Model of_tile = {.numbers = {(double)i}, .count = 1, .tiles = 1};
        // Mostly the latest list grows, and sometimes an earlier one does.
        size_t back = next_random(&random) % 8 == 0 ? 3 : 1;
        size_t place = i >= back ? next_random(&random) % 2 : 2;
        Value parts[2];
        for (size_t k = 0; k < COUNT_OF(parts); k++) {
            bool is_tile = next_random(&random) % 2;
            parts[k] = k == place ? lists[i - back] : is_tile ? tile : number;
            append_model(&models[i], k == place ? &models[i - back]
                                     : is_tile  ? &of_tile
                                                : &of_number);
        }
        lists[i] = value_of_data(data_join(&arena, parts, COUNT_OF(parts)));
    }
    for (size_t i = 0; i < LISTS; i++) {
        const Data *list = lists[i].data;
        assert_int_equal(list->count, models[i].count);
        assert_memory_equal(list->items, models[i].numbers, list->count * sizeof(double));
        assert_int_equal(data_tile_count(list), models[i].tiles);
        for (size_t tile = 0; tile < models[i].tiles; tile++) {
            assert_int_equal(data_tile_start(list, tile), models[i].starts[tile]);
        }
    }
    free(models);
    arena_free(&arena);
}

static void growing_a_list_at_either_end_takes_memory_in_proportion(void **state) {
    (void)state;
    enum { JOINS = 20000, BYTES_PER_JOIN = 1000 };
    Arena arena = {0};
    Value number = value_of_number(1);
    Value tile = value_of_data(data_join_as_tiles(&arena, &number, 1));
    Value list = tile;
    for (size_t i = 0; i < JOINS; i++) {
        Value parts[] = {i % 2 ? list : tile, i % 2 ? tile : list};
        list = value_of_data(data_join(&arena, parts, COUNT_OF(parts)));
    }
    assert_int_equal(list.data->count, JOINS + 1);
    assert_in_range(arena.reserved, 1, (size_t)JOINS * BYTES_PER_JOIN);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_list_keeps_its_numbers_and_tiles),
        cmocka_unit_test(growing_a_list_at_either_end_takes_memory_in_proportion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Any generator on the results of any others. The input picks calls, and their arguments from a
// pool of values that each result joins.
#include <math.h>

#include "tests/support/generator_fuzzing.h"

enum { MOST_CALLS = 24, MOST_ARGUMENTS = 12, POOL_SIZE = 64, MOST_ITEMS = 2000 };

typedef struct Script {
    Arena arena;
    Bytes rest;
    Value pool[POOL_SIZE];
    size_t pool_count;
} Script;

static size_t choose(Script *script, size_t count) {
    if (script->rest.length == 0) {
        return 0;
    }
    script->rest.length--;
    return *script->rest.data++ % count;
}

static void fill_pool(Script *script) {
    static const double numbers[] = {0, 1, 2, 3, 4, 5, 8, 16, 255, -1, 0.5, 1e18, NAN};
    static const char *const strings[] = {"",     "x",      "columns", "msb",  "t{n}_{stem}",
                                          "t{n}", "C4 R:2", "xo",      "input"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        script->pool[script->pool_count++] = value_of_number(numbers[i]);
    }
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        script->pool[script->pool_count++] = value_of_text(text_of(strings[i]));
    }
    Data *grid = data_new_grid(&script->arena, 8, 4);
    grid->origin = (DataOrigin){.kind = ORIGIN_PIXELS, .path = "grid.png"};
    for (size_t i = 0; i < grid->count; i++) {
        grid->items[i] = i % 3 == 0;
    }
    script->pool[script->pool_count++] = value_of_data(grid);
    script->pool[script->pool_count++] = value_of_data(data_new_grid(&script->arena, 2, 0));
    script->pool[script->pool_count++] = value_of_data(data_new_list(&script->arena, 0));
}

static const Generator *choose_generator(Script *script) {
    const Generator *all[UINT8_MAX];
    size_t count = 0;
    for (const GeneratorFamily *family = GENERATOR_FAMILIES; family->title; family++) {
        for (const Generator *generator = family->members; generator->name; generator++) {
            all[count++] = generator;
        }
    }
    return count > 0 ? all[choose(script, count)] : NULL;
}

// Follows the signature, so that most calls get past binding.
static size_t choose_arguments(Script *script, const char *signature,
                               GeneratorArgument *arguments) {
    size_t count = 0;
    for (Text rest = text_of(signature), word; text_next_word(&rest, &word);) {
        word = text_from(word, word.chars[0] == '[');
        Text name = {word.chars, strcspn(word.chars, "=.,")};
        char mark = word.chars[name.length];
        size_t repeats = mark == '=' ? choose(script, 2) : mark == '.' ? choose(script, 4) : 1;
        for (; repeats > 0 && count < MOST_ARGUMENTS; repeats--) {
            arguments[count].key = mark == '=' ? arena_string(&script->arena, name) : NULL;
            arguments[count++].value = script->pool[choose(script, script->pool_count)];
        }
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Script script = {.rest = {data, size}};
    fill_pool(&script);
    for (size_t i = 0; i < MOST_CALLS && script.rest.length > 0; i++) {
        const Generator *generator = choose_generator(&script);
        GeneratorArgument arguments[MOST_ARGUMENTS];
        size_t count = choose_arguments(&script, generator->signature, arguments);
        Value result = fuzz_generator(&script.arena, generator, arguments, count, script.rest);
        if (result.kind == VALUE_DATA && result.data->count <= MOST_ITEMS) {
            script.pool[script.pool_count++] = result;
        }
    }
    arena_free(&script.arena);
    return 0;
}

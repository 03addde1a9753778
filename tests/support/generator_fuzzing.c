#include "tests/support/generator_fuzzing.h"

enum { MOST_ARGUMENTS = 8, ITEMS_TRACED = 64 };

static bool read_input(void *context, const char *path, const char *beside, GeneratorFile *file,
                       Problem *problem) {
    Bytes input = *(const Bytes *)context;
    const uint8_t *divider = memchr(input.data, '\f', input.length);
    size_t length = divider ? (size_t)(divider - input.data) : input.length;
    (void)beside;
    if (strcmp(path, "input") == 0) {
        *file = (GeneratorFile){"input", input};
    } else if (strcmp(path, "first") == 0) {
        *file = (GeneratorFile){"first", {input.data, length}};
    } else if (strcmp(path, "second") == 0 && divider) {
        *file = (GeneratorFile){"second", {divider + 1, input.length - length - 1}};
    } else {
        return FAIL(problem, "there is no such file");
    }
    return true;
}

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static void check_data(Arena *arena, const Data *data) {
    require(data->shape == DATA_LIST || data->width > 0);
    require(data->shape != DATA_GRID || data->count == data->width * data->height);
    for (size_t i = 0; i < data->label_count; i++) {
        require(data->labels[i].index <= data->count);
        require(i == 0 || data->labels[i - 1].index <= data->labels[i].index);
    }
    for (size_t i = 0; i < data->tile_count; i++) {
        require(data_tile_start(data, i) <= data->count);
    }
    for (size_t i = 0; i < data->count; i += data->count / ITEMS_TRACED + 1) {
        require(*data_describe_item(arena, data, i) != 0);
    }
}

Value fuzz_generator(Arena *arena, const Generator *generator, const GeneratorArgument *arguments,
                     size_t count, Bytes file) {
    GeneratorCall call = {.arguments = arguments,
                          .argument_count = count,
                          .arena = arena,
                          .shared = &(GeneratorShared){0},
                          .read = read_input,
                          .context = &file,
                          .blamed_argument = -1};
    Value result = UNKNOWN_VALUE;
    if (!generator_run(generator, &call, &result)) {
        require(call.problem.text[0] != 0 && call.blamed_argument < (int)count);
        return UNKNOWN_VALUE;
    }
    require(result.kind != VALUE_UNKNOWN);
    if (result.kind == VALUE_DATA) {
        check_data(arena, result.data);
    }
    return result;
}

static GeneratorArgument parse_argument(Arena *arena, Text word) {
    GeneratorArgument argument = {0};
    const char *equals = memchr(word.chars, '=', word.length);
    if (equals) {
        argument.key = arena_string(arena, (Text){word.chars, (size_t)(equals - word.chars)});
        word = text_from(word, strlen(argument.key) + 1);
    }
    argument.value = ascii_is_digit(word.chars[0]) ? value_of_number(strtod(word.chars, NULL))
                                                   : value_of_text(word);
    return argument;
}

void fuzz_calls(const char *const *calls, Bytes input) {
    for (; *calls; calls++) {
        Arena arena = {0};
        GeneratorArgument arguments[MOST_ARGUMENTS];
        size_t count = 0;
        Text rest = text_of(*calls);
        Text name;
        require(text_next_word(&rest, &name));
        for (Text word; text_next_word(&rest, &word); count++) {
            arguments[count] = parse_argument(&arena, word);
        }
        (void)fuzz_generator(&arena, generator_find(name), arguments, count, input);
        arena_free(&arena);
    }
}

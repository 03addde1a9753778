// The engine's evaluator knows nothing of machines, so this only finds the words that stand for
// registers and memory, and leaves all the arithmetic to it.
#include "machine/debug/expression.h"

#include "base/number.h"
#include "base/unicode.h"
#include "machine/places.h"

enum { LONGEST_EXPRESSION = 1000, MOST_ANSWERS_KEPT = 100000, MOST_ITEMS_SHOWN = 16 };

static bool is_octo(const Calculator *calculator) {
    const Game *game = calculator->game;
    return game->index ? game->index->assembly->syntax == SYNTAX_OCTO
                       : game_cpu(game) == &CHIP8_CPU;
}

static bool is_in_beeb_word(char c) {
    return ascii_is_letter(c) || ascii_is_digit(c) || (c && strchr("_.%$", c));
}

// Takes a string, a word, a number, a blank or one sign off the front of `rest`.
static Text take_token(const Calculator *calculator, Text *rest) {
    const char *chars = rest->chars;
    size_t length = 1;
    if (chars[0] == '"' || (chars[0] == '\'' && !is_octo(calculator))) {
        const char *end = memchr(chars + 1, chars[0], rest->length - 1);
        length = end ? (size_t)(end - chars) + 1 : rest->length;
    } else if (is_octo(calculator)) {
        while (length < rest->length && !ascii_is_space(chars[0]) &&
               !ascii_is_space(chars[length])) {
            length++;
        }
    } else if (is_in_beeb_word(chars[0]) || chars[0] == '&' || chars[0] == '@') {
        while (length < rest->length && is_in_beeb_word(chars[length])) {
            length++;
        }
    }
    *rest = text_from(*rest, length);
    return (Text){chars, length};
}

// BBC BASIC's ? takes one value. Octo's @ takes all to its right, but here it leaves a comparison,
// so that `@ lives == 0` means what it seems to.
static Text take_address(const Calculator *calculator, Text *rest) {
    Text address = {rest->chars, 0};
    int depth = 0;
    for (bool is_whole = false; !is_whole && rest->length > 0;) {
        Text after = *rest;
        Text token = take_token(calculator, &after);
        bool compares = text_is(token, "<") || text_is(token, ">") ||
                        (token.length == 2 && token.chars[1] == '=');
        if (depth == 0 && (text_is(token, ")") || compares)) {
            break;
        }
        depth += text_is(token, "(") - text_is(token, ")");
        is_whole = !is_octo(calculator) && depth == 0 && !ascii_is_space(token.chars[0]) &&
                   !text_is(token, "?");
        address.length += token.length;
        *rest = after;
    }
    return address;
}

// -1 unless it is a register, or a label that only its path can name.
static long value_of_word(const Calculator *calculator, Text word) {
    const Game *game = calculator->game;
    char name[LONGEST_EXPRESSION + 1] = "";
    memcpy(name, word.chars, word.length);
    int index =
        text_is(word, "P%") ? (int)game_cpu(game)->pc_index : place_find_register_here(game, name);
    if (index >= 0) {
        return game->machine->kind->get(game->machine, (size_t)index);
    }
    const Label *label =
        game->index && strchr(name, '.') ? address_index_find_label(game->index, word) : NULL;
    return label ? label->address : -1;
}

bool calculator_substitute(Calculator *calculator, Text expression, Buffer *out, Problem *problem) {
    if (expression.length > LONGEST_EXPRESSION) {
        return FAIL(problem, "an expression may have %d characters at most", LONGEST_EXPRESSION);
    }
    while (expression.length > 0) {
        Text token = take_token(calculator, &expression);
        long number = value_of_word(calculator, token);
        if (text_is(token, is_octo(calculator) ? "@" : "?")) {
            int64_t address = 0;
            if (!calculator_whole_number(calculator, take_address(calculator, &expression), 0,
                                         ADDRESS_COUNT - 1, &address, problem)) {
                return false;
            }
            number = machine_memory(calculator->game->machine)[address];
        }
        if (number >= 0) {
            buffer_format(out, "%ld ", number);
        } else {
            buffer_text(out, token);
        }
    }
    return true;
}

static FileStatus read_nothing(void *context, const char *path, Bytes *contents, Problem *problem) {
    (void)context;
    (void)path;
    *contents = (Bytes){0};
    problem_set(problem, "a program with no source has no files");
    return FILE_UNREADABLE;
}

static Assembly *assembly_of(Calculator *calculator) {
    static const FileSystem NO_FILES = {NULL, read_nothing, NULL};
    if (calculator->game->index) {
        return calculator->game->index->assembly;
    }
    if (!calculator->empty) {
        calculator->options = (AssemblyOptions){
            .syntax = is_octo(calculator) ? SYNTAX_OCTO : SYNTAX_BEEB, .files = &NO_FILES};
        calculator->empty = assemble(&calculator->options);
    }
    return calculator->empty;
}

// The assembly keeps every text that it is given.
static bool evaluate_plain(Calculator *calculator, const char *text, Value *value,
                           Problem *problem) {
    const Value *known = name_table_get(&calculator->answers, text);
    if (known) {
        *value = *known;
        return true;
    }
    const char *kept = arena_string(&calculator->arena, text_of(text));
    if (!assembly_evaluate(assembly_of(calculator), text_of(kept), value, problem)) {
        return false;
    }
    if (value->kind == VALUE_NUMBER && calculator->answers.entries.count < MOST_ANSWERS_KEPT) {
        (void)name_table_set(&calculator->answers, kept,
                             arena_copy(&calculator->arena, value, sizeof *value));
    }
    return true;
}

bool calculator_evaluate(Calculator *calculator, Text expression, Value *value, Problem *problem) {
    Buffer plain = {0};
    bool done = (text_trim(expression).length > 0 || FAIL(problem, "an expression is missing")) &&
                calculator_substitute(calculator, text_trim(expression), &plain, problem) &&
                evaluate_plain(calculator, buffer_terminated(&plain), value, problem);
    buffer_free(&plain);
    return done;
}

bool calculator_whole_number(Calculator *calculator, Text expression, int64_t low, int64_t high,
                             int64_t *whole, Problem *problem) {
    Value value;
    return calculator_evaluate(calculator, expression, &value, problem) &&
           ((value.kind == VALUE_NUMBER && number_in_range(value.number, low, high, whole)) ||
            FAIL(problem, "'%.*s' is not a number from %lld to %lld",
                 TEXT_ARGS(text_trim(expression)), (long long)low, (long long)high));
}

void calculator_describe(const Calculator *calculator, Value value, Buffer *out) {
    int64_t whole = 0;
    if (value.kind == VALUE_STRING) {
        buffer_byte(out, '"');
        unicode_append_printable(out, value_text(value));
        buffer_byte(out, '"');
    } else if (value.kind == VALUE_DATA) {
        for (size_t i = 0; i < value.data->count && i < MOST_ITEMS_SHOWN; i++) {
            buffer_format(out, "%s%.10g", i > 0 ? ", " : "", value.data->items[i]);
        }
        buffer_format(out, "%s (%s of %zu)", value.data->count > MOST_ITEMS_SHOWN ? "..." : "",
                      value_kind_name(value), (size_t)value.data->count);
    } else if (number_in_range(value.number, 0, UINT32_MAX, &whole) &&
               (double)whole == value.number) {
        buffer_format(out, "%lld (%s%0*llX)", (long long)whole,
                      game_cpu(calculator->game)->hex_prefix, whole > UINT8_MAX ? 4 : 2,
                      (unsigned long long)whole);
    } else {
        buffer_format(out, "%.10g", value.number);
    }
}

void calculator_free(Calculator *calculator) {
    assembly_free(calculator->empty);
    name_table_free(&calculator->answers);
    arena_free(&calculator->arena);
}

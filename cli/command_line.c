#include "cli/command_line.h"

#include "base/suggest.h"

enum { FLAG_WIDTH = 21 };

// The man page and the completions are made from these rows, and need two spaces before the text.
static ExitStatus print_help(const CommandLine *line) {
    Buffer text = {0};
    buffer_string(&text, line->help);
    for (size_t i = 0; i < line->flag_count; i++) {
        const Flag *flag = &line->flags[i];
        if (flag->names && flag->help) {
            buffer_format(&text, "  %s %-*s  %s\n", flag->names,
                          FLAG_WIDTH - 2 - (int)strlen(flag->names),
                          flag->argument ? flag->argument : "", flag->help);
        }
    }
    buffer_string(&text, line->help_end ? line->help_end : "");
    return console_write_and_free(&text);
}

static const Flag *find_flag(const CommandLine *line, Suggestion *wanted) {
    for (size_t i = 0; i < line->flag_count; i++) {
        const Flag *flag = &line->flags[i];
        for (Text rest = text_of(flag->names ? flag->names : ""), name;
             text_next_word(&rest, &name);) {
            if (text_equal(name, wanted->word)) {
                return flag;
            }
            suggestion_consider(wanted, name);
        }
    }
    return NULL;
}

// Finds the flag, and any value that is part of the same argument: --jobs=4, -j4 or -DNAME.
// Only a digit may follow a small letter, or a slip such as -strict would be taken for -s trict.
static const Flag *split_flag(const CommandLine *line, const char *argument, GivenFlag *given,
                              Problem *problem) {
    Suggestion whole = suggestion_for((Text){argument, strcspn(argument, "=")});
    const Flag *flag = find_flag(line, &whole);
    if (flag) {
        given->name = whole.word;
        given->value = argument[whole.word.length] ? argument + whole.word.length + 1 : NULL;
        return flag;
    }
    Suggestion letter = suggestion_for((Text){argument, 2});
    flag = find_flag(line, &letter);
    if (flag && flag->argument &&
        (ascii_lower(argument[1]) != argument[1] || ascii_is_digit(argument[2]))) {
        given->name = letter.word;
        given->value = argument + 2;
        return flag;
    }
    (void)suggestion_refuse(whole, "there is no option", problem);
    return NULL;
}

static bool take_flag(CommandLine *line, int count, char **arguments, int *index,
                      Problem *problem) {
    GivenFlag given = {0};
    const Flag *flag = split_flag(line, arguments[(*index)++], &given, problem);
    if (!flag) {
        return false;
    }
    if (given.value && !flag->argument) {
        return FAIL(problem, "%.*s takes no value", TEXT_ARGS(given.name));
    }
    if (!given.value && flag->argument && *index == count) {
        return FAIL(problem, "%.*s must be followed by %s", TEXT_ARGS(given.name), flag->argument);
    }
    if (!given.value) {
        given.value = flag->argument ? arguments[(*index)++] : "";
    }
    given.row = (size_t)(flag - line->flags);
    line->values[given.row] = given.value;
    ARRAY_PUSH(line->given, given);
    if (flag->argument && strstr(flag->argument, "...")) {
        line->rest = memory_zeroed((size_t)(count - *index) + 2, sizeof *line->rest);
        line->rest[0] = given.value;
        for (size_t i = 1; *index < count; i++) {
            line->rest[i] = arguments[(*index)++];
        }
    }
    return true;
}

bool command_line_asks_for_help(const char *argument) {
    Text text = text_of(argument);
    return text_is(text, "--help") || text_is(text, "-h") || text_is(text, "-help");
}

// Reads on after a mistake, so that --help works when it is added to a call that failed.
static void warn_of_repeats(const CommandLine *line) {
    Arena arena = {0};
    for (size_t i = 0; i < line->given.count; i++) {
        const GivenFlag *flag = &line->given.items[i];
        const char *warning = command_line_overruled(line, flag, &arena);
        if (warning && !line->may_repeat[flag->row]) {
            console_warning("%s", warning);
        }
    }
    arena_free(&arena);
}

bool command_line_read(CommandLine *line, int count, char **arguments, ExitStatus *status) {
    bool only_names = false;
    bool valid = true;
    Problem first;
    Problem later;
    for (int index = 0; index < count;) {
        const char *argument = arguments[index];
        if (only_names || argument[0] != '-' || argument[1] == '\0') {
            ARRAY_PUSH(line->names, arguments[index++]);
        } else if (strcmp(argument, "--") == 0) {
            only_names = true;
            index++;
        } else if (command_line_asks_for_help(argument)) {
            *status = print_help(line);
            return false;
        } else if (!take_flag(line, count, arguments, &index, valid ? &first : &later)) {
            valid = false;
        }
    }
    if (valid) {
        warn_of_repeats(line);
    } else {
        *status = command_line_refuse(line, &first);
    }
    return valid;
}

bool command_line_blame(const GivenFlag *flag, Problem *problem) {
    return FAIL(problem, "%.*s: %s", TEXT_ARGS(flag->name), problem->text);
}

const char *command_line_overruled(const CommandLine *line, const GivenFlag *flag, Arena *arena) {
    const char *last = line->values[flag->row];
    return strcmp(flag->value, last) == 0
               ? NULL
               : arena_format(arena, "%.*s is given more than once; '%s' is dropped for '%s'",
                              TEXT_ARGS(flag->name), flag->value, last);
}

ExitStatus command_line_refuse(const CommandLine *line, const Problem *problem) {
    return console_wrong_call(line->command, "%s", problem->text);
}

void command_line_free(CommandLine *line) {
    ARRAY_FREE(line->given);
    ARRAY_FREE(line->names);
    free((void *)line->rest);
}

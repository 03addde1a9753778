#include "cli/call.h"

#include "base/suggest.h"

enum { FLAG_WIDTH = 21 };

// The man page and the completions are made from these rows, and need two spaces before the text.
static ExitStatus print_help(const Call *call) {
    Buffer text = {0};
    buffer_string(&text, call->help);
    for (size_t i = 0; i < call->flag_count; i++) {
        const Flag *flag = &call->flags[i];
        if (flag->names && flag->help) {
            buffer_format(&text, "  %s %-*s  %s\n", flag->names,
                          FLAG_WIDTH - 2 - (int)strlen(flag->names),
                          flag->argument ? flag->argument : "", flag->help);
        }
    }
    buffer_string(&text, call->help_end ? call->help_end : "");
    return console_write_and_free(&text);
}

static const Flag *find_flag(const Call *call, Suggestion *wanted) {
    for (size_t i = 0; i < call->flag_count; i++) {
        const Flag *flag = &call->flags[i];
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
static const Flag *split_flag(const Call *call, const char *argument, GivenFlag *given,
                              Problem *problem) {
    Suggestion whole = suggestion_for((Text){argument, strcspn(argument, "=")});
    const Flag *flag = find_flag(call, &whole);
    if (flag) {
        given->name = whole.word;
        given->value = argument[whole.word.length] ? argument + whole.word.length + 1 : NULL;
        return flag;
    }
    Suggestion letter = suggestion_for((Text){argument, 2});
    flag = find_flag(call, &letter);
    if (flag && flag->argument &&
        (ascii_lower(argument[1]) != argument[1] || ascii_is_digit(argument[2]))) {
        given->name = letter.word;
        given->value = argument + 2;
        return flag;
    }
    (void)suggestion_refuse(whole, "there is no option", problem);
    return NULL;
}

static bool take_flag(Call *call, int count, char **arguments, int *index, Problem *problem) {
    GivenFlag given = {0};
    const Flag *flag = split_flag(call, arguments[(*index)++], &given, problem);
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
    given.row = (size_t)(flag - call->flags);
    call->values[given.row] = given.value;
    ARRAY_PUSH(call->given, given);
    if (flag->argument && strstr(flag->argument, "...")) {
        call->rest = memory_zeroed((size_t)(count - *index) + 2, sizeof *call->rest);
        call->rest[0] = given.value;
        for (size_t i = 1; *index < count; i++) {
            call->rest[i] = arguments[(*index)++];
        }
    }
    return true;
}

bool call_asks_for_help(const char *argument) {
    Text text = text_of(argument);
    return text_is(text, "--help") || text_is(text, "-h") || text_is(text, "-help");
}

// Reads on after a mistake, so that --help works when it is added to a call that failed.
bool call_read(Call *call, int count, char **arguments, ExitStatus *status) {
    bool only_names = false;
    bool valid = true;
    Problem first;
    Problem later;
    for (int index = 0; index < count;) {
        const char *argument = arguments[index];
        if (only_names || argument[0] != '-' || argument[1] == '\0') {
            ARRAY_PUSH(call->names, arguments[index++]);
        } else if (strcmp(argument, "--") == 0) {
            only_names = true;
            index++;
        } else if (call_asks_for_help(argument)) {
            *status = print_help(call);
            return false;
        } else if (!take_flag(call, count, arguments, &index, valid ? &first : &later)) {
            valid = false;
        }
    }
    if (!valid) {
        *status = call_refuse(call, &first);
    }
    return valid;
}

bool call_blame(const GivenFlag *flag, Problem *problem) {
    return FAIL(problem, "%.*s: %s", TEXT_ARGS(flag->name), problem->text);
}

ExitStatus call_refuse(const Call *call, const Problem *problem) {
    return console_wrong_call(call->command, "%s", problem->text);
}

void call_free(Call *call) {
    ARRAY_FREE(call->given);
    ARRAY_FREE(call->names);
    free((void *)call->rest);
}

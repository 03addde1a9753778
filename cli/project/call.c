#include "cli/project/call.h"

enum { FLAG_COLUMN = 21 };

bool suggestion_refuse(Suggestion suggestion, const char *what, Problem *problem) {
    problem_set(problem, "%s '%.*s'", what, TEXT_ARGS(suggestion.word));
    if (suggestion.best.chars) {
        problem_set(problem, "%s; did you mean '%.*s'?", problem->text, TEXT_ARGS(suggestion.best));
    }
    return false;
}

static ExitStatus print_help(const Call *call) {
    Buffer text = {0};
    buffer_string(&text, call->help);
    for (size_t i = 0; i < call->flag_count; i++) {
        const Flag *flag = &call->flags[i];
        buffer_format(&text, "  %s %-*s%s\n", flag->names, FLAG_COLUMN - (int)strlen(flag->names),
                      flag->argument ? flag->argument : "", flag->help);
    }
    ExitStatus status = console_write(buffer_bytes(&text));
    buffer_free(&text);
    return status;
}

static const Flag *find_flag(const Call *call, Text wanted, Problem *problem) {
    Suggestion suggestion = suggestion_for(wanted);
    for (size_t i = 0; i < call->flag_count; i++) {
        for (Text rest = text_of(call->flags[i].names), name; text_next_word(&rest, &name);) {
            if (text_equal(name, wanted)) {
                return &call->flags[i];
            }
            suggestion_consider(&suggestion, name);
        }
    }
    (void)suggestion_refuse(suggestion, "there is no option", problem);
    return NULL;
}

// The value may be joined on, as in -j4 and --jobs=4.
static bool take_flag(Call *call, int count, char **arguments, int *index, Problem *problem) {
    const char *argument = arguments[(*index)++];
    bool is_long = argument[1] == '-';
    Text name = {argument, is_long ? strcspn(argument, "=") : 2};
    const char *value = argument[name.length] ? argument + name.length + is_long : NULL;
    const Flag *flag = find_flag(call, name, problem);
    if (!flag) {
        (void)find_flag(call, is_long ? name : text_of(argument), problem); // as in -watch
        return false;
    }
    if (value && !flag->argument) {
        return FAIL(problem, "%.*s takes no value", TEXT_ARGS(name));
    }
    if (!value && flag->argument && *index == count) {
        return FAIL(problem, "%s must be followed by %s", argument, flag->argument);
    }
    value = value ? value : flag->argument ? arguments[(*index)++] : "";
    call->values[flag - call->flags] = value;
    if (flag->argument && strstr(flag->argument, "...")) {
        call->rest = memory_zeroed((size_t)(count - *index) + 2, sizeof *call->rest);
        call->rest[0] = value;
        for (size_t i = 1; *index < count; i++) {
            call->rest[i] = arguments[(*index)++];
        }
    }
    return true;
}

bool call_read(Call *call, int count, char **arguments, ExitStatus *status) {
    bool only_names = false;
    for (int index = 0; index < count;) {
        const char *argument = arguments[index];
        Problem problem;
        if (only_names || argument[0] != '-' || argument[1] == '\0') {
            ARRAY_PUSH(call->names, arguments[index++]);
        } else if (strcmp(argument, "--") == 0) {
            only_names = true;
            index++;
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            *status = print_help(call);
            return false;
        } else if (!take_flag(call, count, arguments, &index, &problem)) {
            *status = console_wrong_call(call->command, "%s", problem.text);
            return false;
        }
    }
    return true;
}

void call_free(Call *call) {
    ARRAY_FREE(call->names);
    free((void *)call->rest);
}

#include "cli/run/request.h"

#include "base/number.h"
#include "base/suggest.h"
#include "cli/job_options.h"
#include "cli/run/key_script.h"

enum { DEFAULT_SCALE = 4, LARGEST_SCALE = 32 };

typedef enum FlagKind { FLAG_SWITCH, FLAG_NUMBER, FLAG_STRING, FLAG_LIST, FLAG_ACTION } FlagKind;

typedef struct Flag {
    const char *name;
    const char *argument;
    const char *help;
    FlagKind kind;
    size_t field;
    int64_t lowest;
    int64_t highest;
} Flag;

#define FIELD(name) offsetof(RunRequest, name)

// clang-format off
static const Flag FLAGS[] = {
    {"--frames", "N", "run N frames at full speed, with no terminal; 60 make a second",
     FLAG_NUMBER, FIELD(frames), 0, MOST_FRAMES},
    {"--seed", "N", "where the random numbers start; 0 by default with --frames",
     FLAG_NUMBER, FIELD(seed), 0, UINT32_MAX},
    {"--keys", "SCRIPT", "press keys: FRAME:KEY[+KEY][/LENGTH], as in '60:5 +10:left/30'",
     FLAG_LIST, FIELD(keys), 0, 0},
    {"--keys-file", "FILE", "press the keys in this script",
     FLAG_STRING, FIELD(keys_file), 0, 0},
    {"--record", "FILE", "write the keys that were pressed, as a script",
     FLAG_STRING, FIELD(record_file), 0, 0},
    {"--screenshot", "FILE", "write the last picture: a .png, or text for .txt or -",
     FLAG_STRING, FIELD(screenshot), 0, 0},
    {"--scale", "N", "the screenshot is 128 by 64 times this; 4 by default",
     FLAG_NUMBER, FIELD(scale), 1, LARGEST_SCALE},
    {"--set", "WHERE=BYTES", "first set a register or memory, as in level=3 or v0=1,2",
     FLAG_LIST, FIELD(assignments), 0, 0},
    {"--print", "WHERE[:N]", "at the end print a register, or N bytes at a label or address",
     FLAG_LIST, FIELD(prints), 0, 0},
    {"--state", NULL, "at the end print the registers, monitors and call stack",
     FLAG_SWITCH, FIELD(state), 0, 0},
    {"--break", "WHERE", "add a breakpoint at a label or address",
     FLAG_LIST, FIELD(breaks), 0, 0},
    {"--breakpoints", "WHAT", "stop, log or ignore",
     FLAG_ACTION, FIELD(breakpoints), 0, 0},
    {"--paused", NULL, "start paused in the terminal",
     FLAG_SWITCH, FIELD(paused), 0, 0},
    {"--help", NULL, "print this",
     FLAG_SWITCH, FIELD(help), 0, 0},
};
// clang-format on

static bool store(RunRequest *request, const Flag *flag, const char *value, Problem *problem) {
    static const char *const ACTIONS[] = {"stop", "log", "ignore"};
    void *field = (char *)request + flag->field;
    double number = 0;
    switch (flag->kind) {
    case FLAG_NUMBER:
        return (job_parse_number(value, &number) && number == floor(number) &&
                number_in_range(number, flag->lowest, flag->highest, field)) ||
               FAIL(problem, "%s: '%s' is not a whole number from %lld to %lld", flag->name, value,
                    (long long)flag->lowest, (long long)flag->highest);
    case FLAG_STRING:
        *(const char **)field = value;
        return value[0] || FAIL(problem, "%s: the path is empty", flag->name);
    case FLAG_LIST:
        ARRAY_PUSH(*(StringList *)field, value);
        return true;
    default:
        for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
            if (strcmp(value, ACTIONS[i]) == 0) {
                request->breakpoints = (BreakpointAction)i;
                return true;
            }
        }
        return FAIL(problem, "%s: '%s' is not stop, log or ignore", flag->name, value);
    }
}

static bool take_own_flag(RunRequest *request, const Flag *flag, int count, char **arguments,
                          int *index, Problem *problem) {
    const char *equals = strchr(arguments[(*index)++], '=');
    if (flag->kind == FLAG_SWITCH) {
        *(bool *)((char *)request + flag->field) = true;
        return !equals || FAIL(problem, "%s takes no value", flag->name);
    }
    if (!equals && *index == count) {
        return FAIL(problem, "%s must be followed by %s", flag->name, flag->argument);
    }
    return store(request, flag, equals ? equals + 1 : arguments[(*index)++], problem);
}

static bool take_flag(RunRequest *request, int count, char **arguments, int *index,
                      Problem *problem) {
    const char *argument = strcmp(arguments[*index], "-h") == 0 ? "--help" : arguments[*index];
    Suggestion name = suggestion_for((Text){argument, strcspn(argument, "=")});
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        if (text_is(name.word, FLAGS[i].name)) {
            return take_own_flag(request, &FLAGS[i], count, arguments, index, problem);
        }
        suggestion_consider(&name, text_of(FLAGS[i].name));
    }
    if (job_take_flag(&request->job, count, arguments, index, problem)) {
        return true;
    }
    bool unknown = text_starts_with(text_of(problem->text), "there is no option");
    return unknown && name.best.chars && name.distance <= 2
               ? FAIL(problem, "there is no option '%.*s'; did you mean '%.*s'?",
                      TEXT_ARGS(name.word), TEXT_ARGS(name.best))
               : false;
}

// What the command line gave for one of the assembler's flags, as job_set_option takes it.
static StringList values_of(const Job *job, const JobOption *option) {
    static const char *const ON[] = {"true"};
    const void *field = (const char *)job + option->field;
    switch (option->kind) {
    case OPTION_SWITCH:
        return *(const bool *)field ? (StringList){(const char **)ON, 1, 0} : (StringList){0};
    case OPTION_STRING:
        return *(const char *const *)field ? (StringList){(const char **)field, 1, 0}
                                           : (StringList){0};
    case OPTION_NUMBER: // these all describe a disc
        return (StringList){0};
    default:
        return *(const StringList *)field;
    }
}

static bool check(const RunRequest *request, Problem *problem) {
    for (size_t i = 0; i < JOB_OPTION_COUNT; i++) {
        const JobOption *option = &JOB_OPTIONS[i];
        if (option->path == OUTPUT_PATH && values_of(&request->job, option).count > 0) {
            return FAIL(problem, "%s is for assembling to files, not for adder run", option->flags);
        }
    }
    const char *screenshot = request->screenshot;
    if (screenshot && strcmp(screenshot, "-") != 0 && !path_has_extension(screenshot, ".png") &&
        !path_has_extension(screenshot, ".txt")) {
        return FAIL(problem, "--screenshot: '%s' must end in .png or .txt", screenshot);
    }
    if (request->frames == NOT_GIVEN && request->breakpoints == BREAKPOINTS_LOG) {
        return FAIL(problem, "--breakpoints log needs --frames");
    }
    return request->frames == NOT_GIVEN || !request->paused ||
           FAIL(problem, "--paused is for the terminal, which --frames does not use");
}

bool request_parse(RunRequest *request, int count, char **arguments, Problem *problem) {
    *request = (RunRequest){.frames = NOT_GIVEN, .seed = NOT_GIVEN, .scale = DEFAULT_SCALE};
    bool flags_ended = false;
    for (int index = 0; index < count && !request->help;) {
        const char *argument = arguments[index];
        if (!flags_ended && strcmp(argument, "--") == 0) {
            flags_ended = true;
            index++;
        } else if (flags_ended || argument[0] != '-' || argument[1] == '\0') {
            ARRAY_PUSH(request->job.sources, argument);
            index++;
        } else if (!take_flag(request, count, arguments, &index, problem)) {
            return false;
        }
    }
    return request->help || check(request, problem);
}

bool request_override(const RunRequest *request, Job *job, Text folder, Problem *problem) {
    for (size_t i = 0; i < JOB_OPTION_COUNT; i++) {
        const JobOption *option = &JOB_OPTIONS[i];
        StringList values = values_of(&request->job, option);
        for (size_t j = 0; option->flags && j < values.count; j++) {
            const char *value = values.items[j];
            value = option->path == NOT_A_PATH ? value : path_join(&job->arena, folder, value);
            if (!job_set_option(job, option, value, problem)) {
                return false;
            }
        }
    }
    return true;
}

void request_free(RunRequest *request) {
    job_free(&request->job);
    ARRAY_FREE(request->keys);
    ARRAY_FREE(request->prints);
    ARRAY_FREE(request->assignments);
    ARRAY_FREE(request->breaks);
}

void request_describe(Buffer *help) {
    buffer_string(
        help,
        "usage: adder run [SOURCE.8o... | ROM.ch8 | CARTRIDGE.gif | TARGET] [OPTION...]\n\n"
        "Plays a CHIP-8, SUPER-CHIP or XO-CHIP program in the terminal or, with --frames, runs\n"
        "it unseen and repeatably. With no file, it plays a target of adder.yaml; a BBC Micro\n"
        "target is built and handed to the emulator that the project names.\n\n");
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        const Flag *flag = &FLAGS[i];
        buffer_format(help, "  %s %-*s%s\n", flag->name, 21 - (int)strlen(flag->name),
                      flag->argument ? flag->argument : "", flag->help);
    }
    buffer_string(
        help, "\nThe assembler's options also apply, among them -D, -I and:\n"
              "  --platform NAME       chip8, schip or xochip: its quirks and its instructions\n"
              "  --options FILE        Octo's options, as JSON\n"
              "  --option NAME=VALUE   one of Octo's options, such as tickrate=200\n\n"
              "The keypad is 1234, QWER, ASDF and ZXCV; the arrows are 5 7 8 9, and space is 6.\n");
}

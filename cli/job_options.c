#include "cli/job_options.h"

#include <math.h>

#include "base/number.h"
#include "base/suggest.h"

enum { LONGEST_NUMBER = 80, HELP_COLUMN = 24 };

bool job_parse_number(const char *text, double *number) {
    static const struct {
        const char *prefix;
        int base;
    } bases[] = {{"&", 16}, {"$", 16}, {"0x", 16}, {"0X", 16}, {"%", 2}, {"0b", 2}, {"", 10}};
    double sign = text[0] == '-' ? -1 : 1;
    text += text[0] == '-' || text[0] == '+';
    size_t row = 0;
    while (!text_starts_with(text_of(text), bases[row].prefix)) {
        row++;
    }
    char digits[LONGEST_NUMBER] = "";
    size_t length = 0;
    for (text += strlen(bases[row].prefix); *text && length + 1 < sizeof digits; text++) {
        if (*text != '_' || length == 0 || ascii_hex_value(text[1]) < 0) {
            digits[length++] = *text;
        }
    }
    char *end = digits;
    if (ascii_hex_value(digits[0]) >= 0 || digits[0] == '.') {
        *number = sign * (bases[row].base == 10 ? strtod(digits, &end)
                                                : (double)strtoull(digits, &end, bases[row].base));
    }
    return end != digits && *end == '\0' && *text == '\0' && isfinite(*number);
}

static bool parse_whole(const char *text, int64_t low, int64_t high, int64_t *whole) {
    double number = 0;
    return job_parse_number(text, &number) && number_in_range(number, low, high, whole) &&
           number == (double)*whole;
}

static bool check_range(const char *text, int high, Problem *problem) {
    int64_t whole = 0;
    return parse_whole(text, 0, high, &whole) ||
           FAIL(problem, "'%s' is not a whole number from 0 to %d", text, high);
}

static bool check_either(const char *text, const char *one, const char *other, Problem *problem) {
    return strcmp(text, one) == 0 || strcmp(text, other) == 0 ||
           FAIL(problem, "'%s' is neither %s nor %s", text, one, other);
}

static bool check_boot_option(const char *text, Problem *problem) {
    return check_range(text, 3, problem);
}

static bool check_cycle(const char *text, Problem *problem) {
    return check_range(text, 255, problem);
}

static bool check_tracks(const char *text, Problem *problem) {
    return check_either(text, "40", "80", problem);
}

static bool check_syntax(const char *text, Problem *problem) {
    return check_either(text, "beebasm", "octo", problem);
}

static bool check_diagnostics(const char *text, Problem *problem) {
    return check_either(text, "text", "json", problem);
}

static bool check_platform(const char *text, Problem *problem) {
    return chip8_find_platform(text_of(text)) != PLATFORM_COUNT ||
           FAIL(problem, "'%s' is not chip8, schip or xochip", text);
}

static bool check_pair(const char *text, Problem *problem) {
    return (strchr(text, '=') && text[0] != '=') || FAIL(problem, "'%s' is not NAME=VALUE", text);
}

static bool check_define(const char *text, Problem *problem) {
    const char *equals = strchr(text, '=');
    double number = 0;
    if (text[0] == '\0' || text[0] == '=') {
        return FAIL(problem, "'%s' has no name", text);
    }
    return !equals || job_parse_number(equals + 1, &number) ||
           FAIL(problem, "the value in '%s' is not a number", text);
}

#define FIELD(name) offsetof(Job, name)

// clang-format off
const JobOption JOB_OPTIONS[] = {
    {NULL, "source", "FILE", "the source; several are read in order, as one program",
     OPTION_LIST, INPUT_PATH, FIELD(sources), NULL},
    {NULL, "output", "FILE", "what to make; the extension picks the format",
     OPTION_LIST, OUTPUT_PATH, FIELD(outputs), NULL},
    {"--syntax", "syntax", "NAME", "beebasm or octo, whatever the source's extension",
     OPTION_STRING, NOT_A_PATH, FIELD(syntax), check_syntax},
    {"-I", "include", "FOLDER", "also look here for included files",
     OPTION_LIST, INPUT_PATH, FIELD(include_paths), NULL},
    {"-D", "define", "NAME[=N]", "define a number; true if none is given",
     OPTION_PAIRS, NOT_A_PATH, FIELD(defines), check_define},
    {"-S", "strings", "NAME=TEXT", "define a string",
     OPTION_PAIRS, NOT_A_PATH, FIELD(string_defines), check_pair},
    {"--strict", "strict", NULL, "refuse what BeebAsm or Octo would refuse",
     OPTION_SWITCH, NOT_A_PATH, FIELD(strict), NULL},
    {"-Wunused", "warn-unused", NULL, "warn about labels that nothing uses",
     OPTION_SWITCH, NOT_A_PATH, FIELD(warn_unused), NULL},
    {"-Werror", "warnings-are-errors", NULL, "fail if there is a warning",
     OPTION_SWITCH, NOT_A_PATH, FIELD(warnings_are_errors), NULL},
    {"--diagnostics", "diagnostics", "FORM", "text, or json for editors",
     OPTION_STRING, NOT_A_PATH, FIELD(diagnostics), check_diagnostics},

    {"--listing", "listing", "FILE", "write addresses, bytes, cycles and source lines",
     OPTION_STRING, OUTPUT_PATH, FIELD(listing_file), NULL},
    {"--map", "map", "FILE", "write a memory map; a .svg name draws it",
     OPTION_STRING, OUTPUT_PATH, FIELD(map_file), NULL},
    {"-s --symbols", "symbols", "FILE", "write symbols; the extension picks the form",
     OPTION_LIST, OUTPUT_PATH, FIELD(symbol_files), NULL},
    {"--source-map", "source-map", "FILE", "write each address's source line, as JSON",
     OPTION_STRING, OUTPUT_PATH, FIELD(source_map_file), NULL},
    {"-MF", "depfile", "FILE", "write the files read, for Make or Ninja",
     OPTION_STRING, OUTPUT_PATH, FIELD(dependency_file), NULL},

    {"-o", "save-name", "NAME", "the name for a SAVE that gives none",
     OPTION_STRING, NOT_A_PATH, FIELD(default_save_name), NULL},
    {"-do", "disc", "FILE", "write a disc image, whatever its extension",
     OPTION_STRING, OUTPUT_PATH, FIELD(disc_output), NULL},
    {"-di", "disc-template", "FILE", "start from this disc image",
     OPTION_STRING, INPUT_PATH, FIELD(disc_template), NULL},
    {"-boot", "boot", "NAME", "run this file on SHIFT+BREAK",
     OPTION_STRING, NOT_A_PATH, FIELD(boot), NULL},
    {"-opt", "opt", "N", "the disc's *OPT 4 setting, 0 to 3",
     OPTION_NUMBER, NOT_A_PATH, FIELD(boot_option), check_boot_option},
    {"-title --title", "title", "TEXT", "the title of a disc, a page or a cartridge",
     OPTION_STRING, NOT_A_PATH, FIELD(title), NULL},
    {"-cycle", "cycle", "N", "the disc's cycle number",
     OPTION_NUMBER, NOT_A_PATH, FIELD(cycle), check_cycle},
    {"--tracks", "tracks", "N", "40 or 80",
     OPTION_NUMBER, NOT_A_PATH, FIELD(tracks), check_tracks},
    {"-v", "verbose", NULL, "print BeebAsm's listing",
     OPTION_SWITCH, NOT_A_PATH, FIELD(verbose), NULL},
    {"-q", "quiet", NULL, "print no listing, whatever VERBOSE says",
     OPTION_SWITCH, NOT_A_PATH, FIELD(quiet), NULL},
    {"-vc", "visual-c", NULL, "give places as file(line)",
     OPTION_SWITCH, NOT_A_PATH, FIELD(visual_c), NULL},
    {"-d", "dump-labels", NULL, "print the top-level labels",
     OPTION_SWITCH, NOT_A_PATH, FIELD(dump_labels), NULL},
    {"-dd", "dump-all-labels", NULL, "print every label, with its path",
     OPTION_SWITCH, NOT_A_PATH, FIELD(dump_all_labels), NULL},
    {"-labels", "labels", "FILE", "send -d and -dd to this file",
     OPTION_STRING, OUTPUT_PATH, FIELD(labels_file), NULL},
    {"-w", "spaced-mnemonics", NULL, "require a space after each mnemonic",
     OPTION_SWITCH, NOT_A_PATH, FIELD(spaced_mnemonics), NULL},

    {"--platform", "platform", "NAME", "chip8, schip or xochip; refuse what it lacks",
     OPTION_STRING, NOT_A_PATH, FIELD(platform), check_platform},
    {"--options", "options-file", "FILE", "Octo's options, as JSON",
     OPTION_STRING, INPUT_PATH, FIELD(options_file), NULL},
    {"--option", "options", "NAME=VALUE", "one of Octo's options, such as tickrate=200",
     OPTION_PAIRS, NOT_A_PATH, FIELD(player_options), check_pair},
    {"--octopus2", "octopus2", NULL, "name the tiles of included images as Octopus 2 does",
     OPTION_SWITCH, NOT_A_PATH, FIELD(octopus_2), NULL},
};
// clang-format on

const size_t JOB_OPTION_COUNT = COUNT_OF(JOB_OPTIONS);

bool job_set_option(Job *job, const JobOption *option, const char *text, Problem *problem) {
    if (option->check && !option->check(text, problem)) {
        return false;
    }
    if (option->path != NOT_A_PATH && text[0] == '\0') {
        return FAIL(problem, "the path is empty");
    }
    void *field = (char *)job + option->field;
    int64_t whole = 0;
    switch (option->kind) {
    case OPTION_SWITCH:
        *(bool *)field = strcmp(text, "true") == 0;
        return check_either(text, "true", "false", problem);
    case OPTION_NUMBER:
        (void)parse_whole(text, 0, INT32_MAX, &whole); // the option's own check has passed
        *(long *)field = (long)whole;
        return true;
    case OPTION_STRING:
        *(const char **)field = arena_string(&job->arena, text_of(text));
        return true;
    default:
        ARRAY_PUSH(*(StringList *)field, arena_string(&job->arena, text_of(text)));
        return true;
    }
}

static const JobOption *find_flag(Text flag, Suggestion *suggestion) {
    for (size_t i = 0; i < JOB_OPTION_COUNT; i++) {
        Text rest = text_of(JOB_OPTIONS[i].flags ? JOB_OPTIONS[i].flags : "");
        for (Text name; text_next_word(&rest, &name);) {
            if (text_equal(name, flag)) {
                return &JOB_OPTIONS[i];
            }
            suggestion_consider(suggestion, name);
        }
    }
    return NULL;
}

bool job_take_flag(Job *job, int count, char **arguments, int *index, Problem *problem) {
    const char *argument = arguments[(*index)++];
    Text flag = text_of(argument);
    const char *value = NULL;
    if (argument[1] == '-' && strchr(argument, '=')) {
        flag.length = strcspn(argument, "=");
        value = argument + flag.length + 1;
    } else if (flag.length > 2 && strchr("DIS", argument[1])) {
        flag.length = 2;
        value = argument + 2;
    }
    Suggestion suggestion = suggestion_for(flag);
    const JobOption *option = find_flag(flag, &suggestion);
    if (!option && suggestion.best.chars) {
        return FAIL(problem, "there is no option '%.*s'; did you mean '%.*s'?", TEXT_ARGS(flag),
                    TEXT_ARGS(suggestion.best));
    }
    if (!option) {
        return FAIL(problem, "there is no option '%.*s'", TEXT_ARGS(flag));
    }
    if (!value && option->argument && *index == count) {
        return FAIL(problem, "%s must be followed by %s", argument, option->argument);
    }
    if (!value) {
        value = option->argument ? arguments[(*index)++] : "true";
    }
    return job_set_option(job, option, value, problem) ||
           FAIL(problem, "%.*s: %s", TEXT_ARGS(flag), problem->text);
}

void job_describe_options(Buffer *help) {
    for (size_t i = 0; i < JOB_OPTION_COUNT; i++) {
        const JobOption *option = &JOB_OPTIONS[i];
        if (option->flags) {
            size_t start = help->length;
            buffer_format(help, "  %s %s", option->flags, option->argument ? option->argument : "");
            size_t width = help->length - start;
            buffer_fill(help, ' ', width < HELP_COLUMN ? HELP_COLUMN - width : 1);
            buffer_format(help, "%s\n", option->help);
        }
    }
}

#include "project/job/options.h"

#include "base/numerals.h"
#include "output/controls.h"

static bool check_range(const char *text, int high, Problem *problem) {
    int64_t whole = 0;
    return numeral_parse_whole(text, 0, high, &whole, problem);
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

static bool check_control(const char *text, Problem *problem) {
    Control control;
    return control_parse(text, &control, problem);
}

static bool check_define(const char *text, Problem *problem) {
    const char *equals = strchr(text, '=');
    double number = 0;
    if (text[0] == '\0' || text[0] == '=') {
        return FAIL(problem, "'%s' has no name", text);
    }
    return !equals || numeral_parse_option(equals + 1, &number) ||
           FAIL(problem, "the value in '%s' is not a number", text);
}

static bool check_place(const char *text, Problem *problem) {
    DiscPlace place;
    return check_pair(text, problem) && output_read_place(strrchr(text, '=') + 1, &place, problem);
}

#define FIELD(name) offsetof(Job, name)

// clang-format off
const JobOption JOB_OPTIONS[] = {
    {NULL, "source", "FILE", "the source; several are read in order, as one program",
     OPTION_LIST, INPUT_PATH, FIELD(sources), NULL},
    {NULL, "output", "FILE", "what to make; the extension picks the format",
     OPTION_LIST, OUTPUT_PATH, FIELD(output.paths), NULL},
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
    {"-Wall", "warn-all", NULL, "warn about legal code that is usually a slip",
     OPTION_SWITCH, NOT_A_PATH, FIELD(warn_all), NULL},
    {"-Wunused", "warn-unused", NULL, "warn about labels that nothing uses",
     OPTION_SWITCH, NOT_A_PATH, FIELD(warn_unused), NULL},
    {"-Werror", "warnings-are-errors", NULL, "fail if there is a warning",
     OPTION_SWITCH, NOT_A_PATH, FIELD(warnings_are_errors), NULL},
    {"--diagnostics", "diagnostics", "FORM", "text, or json for editors",
     OPTION_STRING, NOT_A_PATH, FIELD(diagnostics), check_diagnostics},

    {"--listing", "listing", "FILE", "write addresses, bytes, cycles and source lines",
     OPTION_STRING, OUTPUT_PATH, FIELD(output.listing_file), NULL},
    {"--map", "map", "FILE", "write a memory map; a .svg name draws it",
     OPTION_STRING, OUTPUT_PATH, FIELD(output.map_file), NULL},
    {"-s --symbols", "symbols", "FILE", "write symbols; the extension picks the form",
     OPTION_LIST, OUTPUT_PATH, FIELD(output.symbol_files), NULL},
    {"--source-map", "source-map", "FILE", "write each address's source line, as JSON",
     OPTION_STRING, OUTPUT_PATH, FIELD(output.source_map_file), NULL},
    {"-MF", "depfile", "FILE", "write the files read, for Make or Ninja",
     OPTION_STRING, OUTPUT_PATH, FIELD(output.dependency_file), NULL},
    {"-MT", "depfile-target", "NAME", "name this in -MF's rule, and not the outputs",
     OPTION_LIST, NOT_A_PATH, FIELD(output.dependency_targets), NULL},

    {"-o", "save-name", "NAME", "the name for a SAVE that gives none",
     OPTION_STRING, NOT_A_PATH, FIELD(default_save_name), NULL},
    {"-do", "disc", "FILE", "write a disc image, whatever its extension",
     OPTION_STRING, OUTPUT_PATH, FIELD(output.disc), NULL},
    {"-di", "disc-template", "FILE", "start from this disc image",
     OPTION_STRING, INPUT_PATH, FIELD(output.disc_template), NULL},
    {"-boot", "boot", "NAME", "run this file on SHIFT+BREAK",
     OPTION_STRING, NOT_A_PATH, FIELD(output.boot), NULL},
    {"--chain", "chain", "NAME", "CHAIN this BASIC program on SHIFT+BREAK",
     OPTION_STRING, NOT_A_PATH, FIELD(output.chain), NULL},
    {"-opt", "opt", "N", "the disc's *OPT 4 setting, 0 to 3",
     OPTION_NUMBER, NOT_A_PATH, FIELD(output.boot_option), check_boot_option},
    {"-title --title", "title", "TEXT", "the title of a disc, a page or a cartridge",
     OPTION_STRING, NOT_A_PATH, FIELD(output.title), NULL},
    {"-cycle", "cycle", "N", "the disc's cycle number",
     OPTION_NUMBER, NOT_A_PATH, FIELD(output.cycle), check_cycle},
    {"--tracks", "tracks", "N", "40 or 80",
     OPTION_NUMBER, NOT_A_PATH, FIELD(output.tracks), check_tracks},
    {"--place", "place", "NAME=WHERE", "start a file at 'track', 'track N' or 'sector N'",
     OPTION_PAIRS, NOT_A_PATH, FIELD(output.places), check_place},
    {"-v", "verbose", NULL, "print BeebAsm's listing",
     OPTION_SWITCH, NOT_A_PATH, FIELD(verbose), NULL},
    {"-q", "quiet", NULL, "print no listing, whatever VERBOSE says",
     OPTION_SWITCH, NOT_A_PATH, FIELD(quiet), NULL},
    {"-vc", "visual-c", NULL, "give places as file(line)",
     OPTION_SWITCH, NOT_A_PATH, FIELD(visual_c), NULL},
    {"-d", "dump-labels", NULL, "print the top-level labels",
     OPTION_SWITCH, NOT_A_PATH, FIELD(output.dump_labels), NULL},
    {"-dd", "dump-all-labels", NULL, "print every label, with its path",
     OPTION_SWITCH, NOT_A_PATH, FIELD(output.dump_all_labels), NULL},
    {"-labels", "labels", "FILE", "send -d and -dd to this file",
     OPTION_STRING, OUTPUT_PATH, FIELD(output.labels_file), NULL},
    {"-w", "spaced-mnemonics", NULL, "require a space after each mnemonic",
     OPTION_SWITCH, NOT_A_PATH, FIELD(spaced_mnemonics), NULL},

    {"--platform", "platform", "NAME", "chip8, schip or xochip; refuse what it lacks",
     OPTION_STRING, NOT_A_PATH, FIELD(platform), check_platform},
    {"--options", "options-file", "FILE", "Octo's options, as JSON",
     OPTION_STRING, INPUT_PATH, FIELD(options_file), NULL},
    {"--option", "options", "NAME=VALUE", "one of Octo's options, such as tickrate=200",
     OPTION_PAIRS, NOT_A_PATH, FIELD(player_options), check_pair},
    {"--control", "controls", "KEY=LABEL", "give the page a button, such as W=Jump",
     OPTION_PAIRS, NOT_A_PATH, FIELD(output.controls), check_control},
    {"--instructions", "instructions", "TEXT", "tell players on the page how to play",
     OPTION_STRING, NOT_A_PATH, FIELD(output.instructions), NULL},
    {"--octopus2", "octopus2", NULL, "name the tiles of included images as Octopus 2 does",
     OPTION_SWITCH, NOT_A_PATH, FIELD(octopus_2), NULL},
};
// clang-format on

const size_t JOB_OPTION_COUNT = COUNT_OF(JOB_OPTIONS);
_Static_assert(COUNT_OF(JOB_OPTIONS) <= MOST_JOB_OPTIONS, "a command line must hold them all");

const JobOption *job_find_option(Text key) {
    for (size_t i = 0; i < JOB_OPTION_COUNT; i++) {
        if (text_is(key, JOB_OPTIONS[i].key)) {
            return &JOB_OPTIONS[i];
        }
    }
    return NULL;
}

const char *job_respell_path(const Host *host, Arena *arena, const char *path, PathUse use) {
    bool exists = use == PATH_TO_READ;
    bool has_backslash = strchr(path, '\\') != NULL;
    if ((!has_backslash && !exists) ||
        (!path_is_separator('\\') && host_status(host, path).kind != HOST_MISSING)) {
        return path;
    }
    char *slashed = arena_string(arena, text_of(path));
    for (char *at = strchr(slashed, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    if (path_is_separator('\\') || use == PATH_OF_PROJECT) {
        return slashed;
    }
    const char *found =
        find_in_any_case(host, arena, exists ? slashed : arena_string(arena, path_folder(slashed)));
    return !found ? path : exists ? found : path_join(arena, text_of(found), path_name(slashed));
}

bool job_set_option(Job *job, const JobOption *option, const char *text, Problem *problem) {
    if (option->check && !option->check(text, problem)) {
        return false;
    }
    if (option->path != NOT_A_PATH && text[0] == '\0') {
        return FAIL(problem, "the path is empty");
    }
    job->own_options |= job_option_bit(option);
    void *field = (char *)job + option->field;
    int64_t whole = 0;
    switch (option->kind) {
    case OPTION_SWITCH:
        *(bool *)field = strcmp(text, "true") == 0;
        // As in BeebAsm, the later of -q and -v counts.
        job->quiet &= !(field == &job->verbose && job->verbose);
        return check_either(text, "true", "false", problem);
    case OPTION_NUMBER:
        (void)numeral_parse_whole(text, 0, INT32_MAX, &whole, problem); // its check has passed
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

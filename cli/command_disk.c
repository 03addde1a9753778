// `adder disk`: one table of actions and one of options give both the parser and the help.
#include "base/suggest.h"
#include "cli/command_line.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "project/disk/job.h"

#define WITH(option) (1U << DISK_##option)

enum { MANY = 1 << 30 };

typedef enum DiskOption {
    DISK_JSON,
    DISK_TEXT,
    DISK_BASIC,
    DISK_UNICODE,
    DISK_SALVAGE,
    DISK_NAME,
    DISK_LOAD,
    DISK_EXEC,
    DISK_LOCK,
    DISK_DRIVE,
    DISK_TRACKS,
    DISK_TITLE,
    DISK_OPT,
    DISK_FORCE,
    DISK_OPTION_COUNT,
} DiskOption;

static const Flag OPTIONS[DISK_OPTION_COUNT] = {
    [DISK_JSON] = {"--json", NULL, "give the catalogue as JSON"},
    [DISK_TEXT] = {"--text", NULL, "convert between Acorn text and the host's"},
    [DISK_BASIC] = {"--basic", NULL, "convert between tokenised BASIC and its listing"},
    [DISK_UNICODE] = {"--unicode", NULL,
                      "with --basic, convert the listing's characters from UTF-8"},
    [DISK_SALVAGE] = {"--salvage", NULL, "take what is left of a damaged file"},
    [DISK_NAME] = {"--name", "NAME", "the Acorn name, when there is one file"},
    [DISK_LOAD] = {"--load", "HEX", "the load address, such as FFFF1900"},
    [DISK_EXEC] = {"--exec", "HEX", "the address to run from"},
    [DISK_LOCK] = {"--lock", NULL, "lock the files"},
    [DISK_DRIVE] = {"--drive", "N", "which side of a .dsd: 0 or 2"},
    [DISK_TRACKS] = {"--tracks", "N", "40 or 80"},
    [DISK_TITLE] = {"--title", "TEXT", "the title"},
    [DISK_OPT] = {"--opt", "N", "what SHIFT+BREAK does to !BOOT: 0 nothing, 1 load, 2 run, 3 exec"},
    [DISK_FORCE] = {"--force", NULL, "go ahead even if it is locked or already there"},
};

// The numbers that an option may be, if there are only a few.
static const char *const CHOICES[DISK_OPTION_COUNT] = {
    [DISK_DRIVE] = "0 2", [DISK_TRACKS] = "40 80", [DISK_OPT] = "0 1 2 3"};

#define OPERAND_HELP                                                         \
    "An IMAGE is .ssd or .dsd (DFS), .adf or .adl (ADFS), or .uef (tape).\n" \
    "In a NAME, * and # are wildcards, and ':2.' is the second side of a .dsd.\n"

typedef struct Action {
    const char *name;
    const char *operands;
    size_t fewest;
    size_t most;
    unsigned options;
    DiskAction *run;
    const char *help;
} Action;

// clang-format off
static const Action ACTIONS[] = {
    {"list", "IMAGE", 1, 1, WITH(JSON), disk_list,
     "show the catalogue and the free space"},
    {"cat", "IMAGE NAME", 2, 2, WITH(TEXT) | WITH(BASIC) | WITH(SALVAGE), disk_cat,
     "print a file"},
    {"extract", "IMAGE FOLDER [NAME...]", 2, MANY, WITH(SALVAGE), disk_extract,
     "copy files out, each with a .inf"},
    {"check", "IMAGE", 1, 1, 0, disk_check,
     "look for damage"},
    {"new", "IMAGE", 1, 1, WITH(TRACKS) | WITH(TITLE) | WITH(OPT) | WITH(FORCE), disk_new,
     "make an empty disc or tape"},
    {"add", "IMAGE PATH...", 1, MANY,
     WITH(TEXT) | WITH(BASIC) | WITH(NAME) | WITH(LOAD) | WITH(EXEC) | WITH(LOCK) | WITH(DRIVE) |
     WITH(UNICODE) | WITH(TITLE) | WITH(OPT) | WITH(FORCE), disk_add,
     "copy files or folders in, reading any .inf"},
    {"remove", "IMAGE NAME...", 2, MANY, WITH(FORCE), disk_remove,
     "delete files"},
    {"rename", "IMAGE NAME NEW", 3, 3, WITH(FORCE), disk_rename,
     "rename a file or a directory, or move it"},
    {"lock", "IMAGE NAME...", 2, MANY, 0, disk_lock,
     "lock files"},
    {"unlock", "IMAGE NAME...", 2, MANY, 0, disk_unlock,
     "unlock files"},
    {"compact", "IMAGE", 1, 1, 0, disk_compact,
     "join a disc's free space into one piece"},
    {"convert", "FROM TO", 2, 2,
     WITH(SALVAGE) | WITH(DRIVE) | WITH(TRACKS) | WITH(TITLE) | WITH(OPT) | WITH(FORCE), disk_convert,
     "copy everything to a new image; either may be a folder/"},
};
// clang-format on

static ExitStatus list_actions(void) {
    Buffer help = {0};
    buffer_string(&help, "usage: adder disk ACTION ...\n\n");
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        buffer_format(&help, "  %-8s%-24s%s\n", ACTIONS[i].name, ACTIONS[i].operands,
                      ACTIONS[i].help);
    }
    buffer_string(&help,
                  "\n" OPERAND_HELP "'adder disk ACTION --help' lists an action's options.\n");
    return console_write_and_free(&help);
}

static CommandLine command_line_for(const Action *action, Flag flags[DISK_OPTION_COUNT],
                                    Arena *arena) {
    for (unsigned i = 0; i < DISK_OPTION_COUNT; i++) {
        flags[i] = action->options >> i & 1 ? OPTIONS[i] : (Flag){0};
    }
    return (CommandLine){
        .command = arena_format(arena, "disk %s", action->name),
        .help = arena_format(arena, "usage: adder disk %s %s%s\n\n%c%s.\n\n", action->name,
                             action->operands, action->options ? " [OPTION...]" : "",
                             ascii_upper(action->help[0]), action->help + 1),
        .flags = flags,
        .flag_count = DISK_OPTION_COUNT,
        .help_end = action->options ? "\n" OPERAND_HELP : OPERAND_HELP,
    };
}

static bool take_number(const GivenFlag *flag, DiskNumber *number, Problem *problem) {
    const char *choices = CHOICES[flag->row];
    number->given = true;
    if (!choices) {
        return inf_parse_address(text_of(flag->value), &number->value) ||
               FAIL(problem, "'%s' is not a hexadecimal address", flag->value);
    }
    for (Text rest = text_of(choices), choice; text_next_word(&rest, &choice);) {
        if (text_is(choice, flag->value)) {
            number->value = (uint32_t)strtoul(flag->value, NULL, 10);
            return true;
        }
    }
    return FAIL(problem, "'%s' is not one of %s", flag->value, choices);
}

static bool take_flag(const GivenFlag *flag, DiskSettings *settings, Problem *problem) {
    bool *const switches[DISK_OPTION_COUNT] = {
        [DISK_JSON] = &settings->json,       [DISK_TEXT] = &settings->text,
        [DISK_BASIC] = &settings->basic,     [DISK_UNICODE] = &settings->unicode,
        [DISK_SALVAGE] = &settings->salvage, [DISK_LOCK] = &settings->lock,
        [DISK_FORCE] = &settings->force};
    DiskNumber *const numbers[DISK_OPTION_COUNT] = {[DISK_LOAD] = &settings->load,
                                                    [DISK_EXEC] = &settings->exec,
                                                    [DISK_DRIVE] = &settings->drive,
                                                    [DISK_TRACKS] = &settings->tracks,
                                                    [DISK_OPT] = &settings->boot_option};
    if (numbers[flag->row]) {
        return take_number(flag, numbers[flag->row], problem);
    }
    if (switches[flag->row]) {
        *switches[flag->row] = true;
    } else {
        *(flag->row == DISK_NAME ? &settings->name : &settings->title) = flag->value;
    }
    return true;
}

// What `new` and `convert` make is chosen by its extension.
static bool check_target(const CommandLine *line, const Action *action, Problem *problem) {
    const char *path = ARRAY_LAST(line->names);
    bool converts = action->run == disk_convert;
    VolumeFormat format = VOLUME_SSD;
    if (!volume_format_of_path(path, &format) || (format == VOLUME_FOLDER && !converts)) {
        return FAIL(problem, "'%s' must end in .ssd, .dsd, .adf, .adl or .uef%s", path,
                    converts ? ", or in / for a folder" : "");
    }
    for (size_t i = 0; format == VOLUME_FOLDER && i < line->given.count; i++) {
        size_t row = line->given.items[i].row;
        if (row >= DISK_DRIVE && row <= DISK_OPT) {
            return FAIL(problem, "%s does not apply to a folder", OPTIONS[row].names);
        }
    }
    return true;
}

static bool take_command_line(const CommandLine *line, const Action *action, DiskSettings *settings,
                              Problem *problem) {
    for (size_t i = 0; i < line->given.count; i++) {
        if (!take_flag(&line->given.items[i], settings, problem)) {
            return command_line_blame(&line->given.items[i], problem);
        }
    }
    // With a title or a boot option to set, `add` has something to do even without a file.
    size_t count = line->names.count;
    bool idle =
        action->run == disk_add && count == 1 && !settings->title && !settings->boot_option.given;
    if (count < action->fewest || count > action->most || idle) {
        return FAIL(problem, "'adder disk %s' takes %s", action->name, action->operands);
    }
    if (action->run == disk_extract && line->names.items[1][0] == '\0') {
        return FAIL(problem, "the folder's name is empty");
    }
    if (settings->text && settings->basic) {
        return FAIL(problem, "--text and --basic cannot be used together");
    }
    if (settings->unicode && !settings->basic) {
        return FAIL(problem, "--unicode needs --basic; --text always converts");
    }
    return (action->run != disk_new && action->run != disk_convert) ||
           check_target(line, action, problem);
}

static ExitStatus run_action(const Action *action, int count, char **arguments) {
    Arena arena = {0};
    Flag flags[DISK_OPTION_COUNT];
    CommandLine line = command_line_for(action, flags, &arena);
    ExitStatus status = EXIT_OK;
    if (command_line_read(&line, count, arguments, &status)) {
        DiskJob job = {.host = &NATIVE_HOST, .operands = line.names};
        if (!take_command_line(&line, action, &job.settings, &job.problem)) {
            status = command_line_refuse(&line, &job.problem);
        } else if (!disk_perform(&job, action->run)) {
            status = EXIT_FAILED;
        }
    }
    command_line_free(&line);
    arena_free(&arena);
    return status;
}

ExitStatus command_disk(int count, char **arguments) {
    if (count == 0) {
        return console_wrong_call("disk", "name an action, such as 'adder disk list game.ssd'");
    }
    Suggestion suggestion = suggestion_for(text_of(arguments[0]));
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        if (strcmp(arguments[0], ACTIONS[i].name) == 0) {
            return run_action(&ACTIONS[i], count - 1, arguments + 1);
        }
        suggestion_consider(&suggestion, text_of(ACTIONS[i].name));
    }
    if (command_line_asks_for_help(arguments[0]) ||
        command_line_asks_for_help(arguments[count - 1])) {
        return list_actions();
    }
    Problem problem;
    (void)suggestion_refuse(suggestion, "there is no action", &problem);
    return console_wrong_call("disk", "%s", problem.text);
}

// `adder disk`: one table of actions and one of options give both the parser and the help.
#include "base/suggest.h"
#include "cli/commands.h"
#include "cli/disk/action.h"

#define WITH(option) (1U << DISK_##option)

enum { MANY = 1 << 30 };

static const struct {
    const char *flag;
    const char *argument; // NULL for a switch
    const char *choices;  // of a number, with spaces between; NULL if it is not one of a few
    const char *help;
} OPTIONS[DISK_OPTION_COUNT] = {
    [DISK_JSON] = {"--json", NULL, NULL, "give the catalogue as JSON"},
    [DISK_TEXT] = {"--text", NULL, NULL, "convert between Acorn text and the host's"},
    [DISK_BASIC] = {"--basic", NULL, NULL, "convert between tokenised BASIC and its listing"},
    [DISK_SALVAGE] = {"--salvage", NULL, NULL, "take what is left of a damaged file"},
    [DISK_NAME] = {"--name", "NAME", NULL, "the Acorn name, when there is one file"},
    [DISK_LOAD] = {"--load", "HEX", NULL, "the load address, such as FFFF1900"},
    [DISK_EXEC] = {"--exec", "HEX", NULL, "the address to run from"},
    [DISK_LOCK] = {"--lock", NULL, NULL, "lock the files"},
    [DISK_DRIVE] = {"--drive", "N", "0 2", "which side of a .dsd: 0 or 2"},
    [DISK_TRACKS] = {"--tracks", "N", "40 80", "40 or 80"},
    [DISK_TITLE] = {"--title", "TEXT", NULL, "the title"},
    [DISK_OPT] = {"--opt", "N", "0 1 2 3",
                  "what SHIFT+BREAK does to !BOOT: 0 nothing, 1 load, 2 run, 3 exec"},
    [DISK_FORCE] = {"--force", NULL, NULL, "go ahead even if it is locked or already there"},
};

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
     WITH(TITLE) | WITH(OPT) | WITH(FORCE), disk_add,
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
     WITH(SALVAGE) | WITH(DRIVE) | WITH(TRACKS) | WITH(TITLE) | WITH(OPT), disk_convert,
     "copy everything to a new image; either may be a folder/"},
};
// clang-format on

static ExitStatus show_help(const Action *action) {
    Buffer help = {0};
    if (action) {
        buffer_format(&help, "usage: adder disk %s %s%s\n\n%c%s.\n\n", action->name,
                      action->operands, action->options ? " [OPTION...]" : "",
                      ascii_upper(action->help[0]), action->help + 1);
    } else {
        buffer_string(&help, "usage: adder disk ACTION ...\n\n");
    }
    for (size_t i = 0; !action && i < COUNT_OF(ACTIONS); i++) {
        buffer_format(&help, "  %-8s%-24s%s\n", ACTIONS[i].name, ACTIONS[i].operands,
                      ACTIONS[i].help);
    }
    for (unsigned i = 0; action && i < DISK_OPTION_COUNT; i++) {
        if (action->options >> i & 1) {
            buffer_format(&help, "  %s %-*s%s\n", OPTIONS[i].flag,
                          14 - (int)strlen(OPTIONS[i].flag),
                          OPTIONS[i].argument ? OPTIONS[i].argument : "", OPTIONS[i].help);
        }
    }
    buffer_format(&help,
                  "%sAn IMAGE is .ssd or .dsd (DFS), .adf or .adl (ADFS), or .uef (tape).\n"
                  "In a NAME, * and # are wildcards, and ':2.' is the second side of a .dsd.\n%s",
                  !action || action->options ? "\n" : "",
                  action ? "" : "'adder disk ACTION --help' lists an action's options.\n");
    ExitStatus status = console_write(buffer_bytes(&help));
    buffer_free(&help);
    return status;
}

static bool refuse_word(Problem *problem, const char *kind, Suggestion suggestion) {
    if (suggestion.best.chars) {
        return FAIL(problem, "there is no %s '%.*s'; did you mean '%.*s'?", kind,
                    TEXT_ARGS(suggestion.word), TEXT_ARGS(suggestion.best));
    }
    return FAIL(problem, "there is no %s '%.*s'", kind, TEXT_ARGS(suggestion.word));
}

static bool set_option(DiskCall *call, unsigned option, const char *value) {
    call->given[option] = value;
    if (option == DISK_LOAD || option == DISK_EXEC) {
        return inf_parse_address(text_of(value), &call->number[option]) ||
               FAIL(&call->problem, "%s: '%s' is not a hexadecimal address", OPTIONS[option].flag,
                    value);
    }
    if (!OPTIONS[option].choices) {
        return true;
    }
    for (Text rest = text_of(OPTIONS[option].choices), choice; text_next_word(&rest, &choice);) {
        if (text_is(choice, value)) {
            call->number[option] = (uint32_t)strtoul(value, NULL, 10);
            return true;
        }
    }
    return FAIL(&call->problem, "%s: '%s' is not one of %s", OPTIONS[option].flag, value,
                OPTIONS[option].choices);
}

// Moves *index past the option's value, if that is a separate argument.
static bool take_option(DiskCall *call, const Action *action, int count, char **arguments,
                        int *index) {
    const char *argument = arguments[*index];
    Text flag = {argument, strcspn(argument, "=")};
    const char *value = argument[flag.length] ? argument + flag.length + 1 : NULL;
    Suggestion suggestion = suggestion_for(flag);
    for (unsigned i = 0; i < DISK_OPTION_COUNT; i++) {
        if (!(action->options >> i & 1)) {
            continue;
        }
        if (!text_is(flag, OPTIONS[i].flag)) {
            suggestion_consider(&suggestion, text_of(OPTIONS[i].flag));
        } else if (!OPTIONS[i].argument) {
            return value ? FAIL(&call->problem, "%s takes no value", OPTIONS[i].flag)
                         : set_option(call, i, "");
        } else if (!value && *index + 1 == count) {
            return FAIL(&call->problem, "%s must be followed by %s", argument, OPTIONS[i].argument);
        } else {
            return set_option(call, i, value ? value : arguments[++*index]);
        }
    }
    return refuse_word(&call->problem, "option", suggestion);
}

// What `new` and `convert` make is chosen by its extension.
static bool check_target(DiskCall *call, const Action *action) {
    const char *path = ARRAY_LAST(call->operands);
    bool converts = action->run == disk_convert;
    VolumeFormat format = VOLUME_SSD;
    if (!volume_format_of_path(path, &format) || (format == VOLUME_FOLDER && !converts)) {
        return FAIL(&call->problem, "'%s' must end in .ssd, .dsd, .adf, .adl or .uef%s", path,
                    converts ? ", or in / for a folder" : "");
    }
    for (unsigned i = DISK_DRIVE; format == VOLUME_FOLDER && i <= DISK_OPT; i++) {
        if (call->given[i]) {
            return FAIL(&call->problem, "%s does not apply to a folder", OPTIONS[i].flag);
        }
    }
    return true;
}

static bool parse(DiskCall *call, const Action *action, int count, char **arguments) {
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        if (!options_ended && strcmp(arguments[i], "--") == 0) {
            options_ended = true;
        } else if (options_ended || arguments[i][0] != '-' || arguments[i][1] == '\0') {
            ARRAY_PUSH(call->operands, arguments[i]);
        } else if (!take_option(call, action, count, arguments, &i)) {
            return false;
        }
    }
    // With a title or a boot option to set, `add` has something to do even without a file.
    bool idle = action->run == disk_add && call->operands.count == 1 && !call->given[DISK_TITLE] &&
                !call->given[DISK_OPT];
    if (call->operands.count < action->fewest || call->operands.count > action->most || idle) {
        return FAIL(&call->problem, "'adder disk %s' takes %s", action->name, action->operands);
    }
    if (action->run == disk_extract && call->operands.items[1][0] == '\0') {
        return FAIL(&call->problem, "the folder's name is empty");
    }
    if (call->given[DISK_TEXT] && call->given[DISK_BASIC]) {
        return FAIL(&call->problem, "--text and --basic cannot be used together");
    }
    return (action->run != disk_new && action->run != disk_convert) || check_target(call, action);
}

static ExitStatus perform(DiskCall *call, const Action *action) {
    bool done =
        action->run(call) && outputs_commit(&call->outputs, &call->inputs, false, &call->problem);
    for (size_t i = 0; done && i < call->folders.count; i++) {
        const char *folder = call->folders.items[i];
        done = host_make_folders(folder, &call->problem) ||
               FAIL(&call->problem, "cannot make '%s': %s", folder, call->problem.text);
    }
    ExitStatus status = console_write(buffer_bytes(&call->out));
    return done ? status : console_error("%s", call->problem.text);
}

static bool asks_for_help(int count, char **arguments) {
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

ExitStatus command_disk(int count, char **arguments) {
    if (count == 0) {
        return console_wrong_call("disk", "name an action, such as 'adder disk list game.ssd'");
    }
    const Action *action = NULL;
    Suggestion suggestion = suggestion_for(text_of(arguments[0]));
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        action = strcmp(arguments[0], ACTIONS[i].name) == 0 ? &ACTIONS[i] : action;
        suggestion_consider(&suggestion, text_of(ACTIONS[i].name));
    }
    if (asks_for_help(count, arguments)) {
        return show_help(action);
    }
    DiskCall call = {0};
    if (!action) {
        (void)refuse_word(&call.problem, "action", suggestion);
        return console_wrong_call("disk", "%s", call.problem.text);
    }
    inputs_init(&call.inputs);
    const char *command = arena_format(&call.inputs.arena, "disk %s", action->name);
    ExitStatus status = parse(&call, action, count - 1, arguments + 1)
                            ? perform(&call, action)
                            : console_wrong_call(command, "%s", call.problem.text);
    volume_free(&call.volume);
    buffer_free(&call.out);
    ARRAY_FREE(call.folders);
    ARRAY_FREE(call.operands);
    outputs_free(&call.outputs);
    inputs_free(&call.inputs);
    return status;
}

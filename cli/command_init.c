// adder init: copies a template from cli/assets/init/.
#include "base/unicode.h"
#include "cli/assets.h"
#include "cli/command_line.h"
#include "cli/commands.h"
#include "project/job/commit.h"

static const char HELP[] =
    "usage: adder init bbc|chip8|xochip [FOLDER]\n"
    "\n"
    "Starts a project, with a small working game, in FOLDER or the working folder.\n"
    "It overwrites nothing.\n"
    "\n"
    "  bbc                   a bootable disc for the BBC Micro\n"
    "  chip8                 a program for plain CHIP-8, and a web page that plays it\n"
    "  xochip                the same in four colours, for XO-CHIP\n";

static const char IGNORED[] = "/out/\n/.adder/\n";

typedef struct Template {
    const char *name;
    const char *how_to_play;
} Template;

static const Template TEMPLATES[] = {
    {"bbc", "'adder setup bbc' once, then 'adder run'"},
    {"chip8", "'adder run', or open out/game.html"},
    {"xochip", "'adder run', or open out/game.html"},
};

static bool is_taken(Arena *arena, const char *path) {
    return host_status(&NATIVE_HOST, path).kind != HOST_MISSING ||
           host_link_target(&NATIVE_HOST, arena, path);
}

static ExitStatus copy_template(const Template *template, const char *folder, Outputs *outputs) {
    Arena *arena = &outputs->arena;
    const char *prefix = arena_format(arena, "init/%s/", template->name);
    for (const EmbeddedFile *file = ASSET_FILES; file->path; file++) {
        if (text_starts_with(text_of(file->path), prefix)) {
            const char *path = path_join(arena, text_of(folder), file->path + strlen(prefix));
            if (is_taken(arena, path)) {
                return console_error("'%s' is already there, so nothing was written", path);
            }
            outputs_add(outputs, path, file->contents)->make_folders = true;
        }
    }
    const char *ignore_file = path_join(arena, text_of(folder), ".gitignore");
    if (!is_taken(arena, ignore_file)) {
        outputs_add(outputs, ignore_file, bytes_of_text(text_of(IGNORED)))->make_folders = true;
    }
    Problem problem;
    return outputs_commit(&NATIVE_HOST, outputs, NULL, 0, &problem)
               ? EXIT_OK
               : console_error("%s", problem.text);
}

static ExitStatus start_project(const Template *template, const char *folder) {
    Outputs outputs = {0};
    ExitStatus status = copy_template(template, folder, &outputs);
    if (status == EXIT_OK) {
        Buffer said = {0};
        for (size_t i = 0; i < outputs.list.count; i++) {
            buffer_string(&said, "wrote ");
            unicode_append_printable(&said, text_of(outputs.list.items[i].path));
            buffer_byte(&said, '\n');
        }
        buffer_format(&said, "\nTo build: 'adder build'%s\nTo play:  %s\n",
                      folder[0] ? ", in that folder" : "", template->how_to_play);
        status = console_write_and_free(&said);
    }
    outputs_free(&outputs);
    return status;
}

static ExitStatus init(const StringList *names) {
    if (names->count < 1 || names->count > 2) {
        return console_wrong_call("init", "give bbc, chip8 or xochip, and at most one folder");
    }
    for (size_t i = 0; i < COUNT_OF(TEMPLATES); i++) {
        if (strcmp(names->items[0], TEMPLATES[i].name) == 0) {
            return start_project(&TEMPLATES[i], names->count == 2 ? names->items[1] : "");
        }
    }
    return console_wrong_call("init", "'%s' is not bbc, chip8 or xochip", names->items[0]);
}

ExitStatus command_init(int count, char **arguments) {
    CommandLine line = {.command = "init", .help = HELP};
    ExitStatus status = EXIT_OK;
    if (command_line_read(&line, count, arguments, &status)) {
        status = init(&line.names);
    }
    command_line_free(&line);
    return status;
}

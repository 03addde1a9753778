// adder debug: flags, scripts and the terminal, around the commands of project/debug/.
#include "base/limits.h"
#include "base/numerals.h"
#include "base/unicode.h"
#include "cli/commands.h"
#include "cli/job_flags.h"
#include "cli/run/choose.h"
#include "cli/run/terminal.h"
#include "host/line_editor.h"
#include "project/debug/prompt.h"
#include "project/run/play.h"
#include "project/test/test_file.h"

static const char HELP[] =
    "usage: adder debug [SOURCE... | ROM | DISC | TARGET | FILE.test.yaml] [OPTION...]\n\n"
    "Steps through a program, forwards and backwards, at a prompt in gdb's manner; 'help'\n"
    "there lists the commands. A test file starts at the step where its first test fails.\n\n";

static const char HELP_END[] =
    "\nThe assembler's options also apply, among them -D, -I and --platform.\n";

enum { SCRIPT, COMMAND, BATCH, ONLY, MACHINE, SEED, KEYS, KEYS_FILE, FRAMES, FLAGS };

static const Flag DEBUG_FLAGS[FLAGS] = {
    [SCRIPT] = {"-x", "FILE", "first obey the commands in this file"},
    [COMMAND] = {"-ex", "COMMAND", "first obey this command"},
    [BATCH] = {"--batch", NULL, "then leave, without reading standard input"},
    [ONLY] = {"--only", "TEXT", "choose among the tests whose names hold TEXT"},
    [MACHINE] = {"--machine", "NAME", "bbc-b, master, bbc-b-tube, master-tube or a bare 6502"},
    [SEED] = {"--seed", "N", "where the random numbers start; 0 by default"},
    [KEYS] = {"--keys", "SCRIPT", "press keys, as for adder run"},
    [KEYS_FILE] = {"--keys-file", "FILE", "press the keys in this script"},
    [FRAMES] = {"--frames", "N", "the most that one command may run; five minutes' by default"},
};

typedef struct Session {
    CommandLine line;
    Job job;
    PlayOptions play;
    int64_t frame_limit;
    Prompt prompt;
} Session;

static bool is_over(const Prompt *prompt) {
    return prompt->has_quit || prompt->cannot_print;
}

// A script ends at its first error.
static bool obey_script(Prompt *prompt, const char *name, Text script) {
    Problem problem;
    size_t number = 1;
    for (Text line; !is_over(prompt) && text_next_line(&script, &line); number++) {
        if (!prompt_obey(prompt, line, &problem)) {
            return say_error(&NATIVE_HOST, "%s:%zu: %s", name, number, problem.text);
        }
    }
    return true;
}

static bool obey_file(Prompt *prompt, const char *path) {
    HostFile file;
    Problem problem;
    if (host_read(&NATIVE_HOST, path, &file, &problem) != FILE_READ) {
        return say_error(&NATIVE_HOST, "cannot read '%s': %s", path, problem.text);
    }
    Arena arena = {0};
    bool ok = obey_script(prompt, path, unicode_decode(&arena, file.contents));
    arena_free(&arena);
    host_release(&NATIVE_HOST, &file);
    return ok;
}

static bool obey_line(Prompt *prompt, Text line) {
    Problem problem;
    return prompt_obey(prompt, line, &problem) || say_error(&NATIVE_HOST, "%s", problem.text);
}

// Each line is obeyed as it comes, so that another program can hold a conversation.
static bool obey_pipe(Prompt *prompt) {
    Buffer line = {0};
    uint8_t bytes[4096];
    bool ok = true;
    for (long count = 0; count >= 0 && !is_over(prompt);) {
        count = host_read_input(&NATIVE_HOST, bytes, sizeof bytes, -1);
        for (long i = 0; i < count && !is_over(prompt); i++) {
            if (bytes[i] == '\n') {
                ok &= obey_line(prompt, buffer_as_text(&line));
                line.length = 0;
            } else if (line.length < LIMIT_STRING_BYTES) {
                buffer_byte(&line, bytes[i]);
            }
        }
    }
    ok &= is_over(prompt) || obey_line(prompt, buffer_as_text(&line));
    buffer_free(&line);
    return ok;
}

static size_t complete(void *prompt, Text line, Arena *arena, StringList *words) {
    return prompt_complete(prompt, line, arena, words);
}

// An empty line repeats a step, as in gdb.
static void converse(Prompt *prompt) {
    Buffer line = {0};
    Buffer previous = {0};
    prompt->was_interrupted = line_editor_was_interrupted;
    prompt->draw = terminal_draw_screen;
    line_editor_begin("(adder) ", complete, prompt);
    while (!is_over(prompt) && line_editor_read(&line)) {
        if (text_trim(buffer_as_text(&line)).length > 0 || !prompt->is_repeatable) {
            previous.length = 0;
            buffer_text(&previous, buffer_as_text(&line));
        }
        (void)obey_line(prompt, buffer_as_text(&previous));
    }
    line_editor_end();
    buffer_free(&line);
    buffer_free(&previous);
}

static bool debug(void *context, const DebugStart *start) {
    Session *session = context;
    const CommandLine *line = &session->line;
    Prompt *prompt = &session->prompt;
    *prompt = (Prompt){.host = &NATIVE_HOST, .frame_limit = (uint32_t)session->frame_limit};
    prompt_begin(prompt, start);
    bool ok = true;
    for (size_t i = 0; ok && i < line->given.count && !is_over(prompt); i++) {
        const GivenFlag *flag = &line->given.items[i];
        ok = flag->row == SCRIPT    ? obey_file(prompt, flag->value)
             : flag->row == COMMAND ? obey_line(prompt, text_of(flag->value))
                                    : true;
    }
    bool reads_input = !line->values[BATCH] && !is_over(prompt);
    if (reads_input && host_is_terminal(&NATIVE_HOST, HOST_IN) &&
        host_is_terminal(&NATIVE_HOST, HOST_OUT)) {
        converse(prompt);
        ok = true;
    } else if (reads_input && ok) {
        ok = obey_pipe(prompt);
    }
    ok = ok && !prompt->cannot_print && start->game->machine->state != MACHINE_LOST;
    prompt_finish(prompt);
    return ok;
}

static ExitStatus debug_job(Session *session, const RunChoice *choice) {
    Play play;
    Problem problem;
    ExitStatus status = EXIT_FAILED;
    session->play.folder = choice->folder;
    if (play_begin(&play, choice->host, choice->job, &session->play)) {
        status = !play_prepare(&play, &problem) ? command_line_refuse(&session->line, &problem)
                 : debug(session, &(DebugStart){.game = &play.launch.game, .host = choice->host})
                     ? EXIT_OK
                     : EXIT_FAILED;
    }
    play_end(&play);
    return status;
}

static ExitStatus debug_program(Session *session) {
    if (session->line.values[ONLY]) {
        return console_wrong_call("debug", "--only is for a test file");
    }
    RunChoice choice;
    ExitStatus status = choose_program(&session->line, &session->job, &choice);
    status = status == EXIT_OK ? prepare_choice(&session->line, &session->job, &choice) : status;
    status = status == EXIT_OK ? debug_job(session, &choice) : status;
    choice_free(&choice);
    return status;
}

static ExitStatus debug_test(Session *session) {
    const CommandLine *line = &session->line;
    for (size_t i = 0; i < line->given.count; i++) {
        if (line->given.items[i].row > ONLY && line->given.items[i].row != FRAMES) {
            return console_wrong_call("debug",
                                      "%.*s is not for a test, whose file has its settings",
                                      TEXT_ARGS(line->given.items[i].name));
        }
    }
    TestSession tests = {
        .host = &NATIVE_HOST, .filter = line->values[ONLY], .debug = {debug, session}};
    test_file_run(&tests, line->names.items[0]);
    return tests.failed == 0 ? EXIT_OK : EXIT_FAILED;
}

static bool take_flags(Session *session, Problem *problem) {
    const CommandLine *line = &session->line;
    PlayOptions *play = &session->play;
    for (size_t i = 0; i < line->given.count; i++) {
        const GivenFlag *flag = &line->given.items[i];
        const JobOption *option = job_option_given(line, flag);
        if (option && option->path == OUTPUT_PATH) {
            return FAIL(problem, "%.*s is for assembling to files, not for adder debug",
                        TEXT_ARGS(flag->name));
        }
        if ((flag->row == SEED &&
             !numeral_parse_whole(flag->value, 0, UINT32_MAX, &play->seed, problem)) ||
            (flag->row == FRAMES &&
             !numeral_parse_whole(flag->value, 1, MOST_FRAMES, &session->frame_limit, problem))) {
            return command_line_blame(flag, problem);
        }
        if (flag->row == KEYS) {
            ARRAY_PUSH(play->keys, flag->value);
        }
    }
    for (size_t i = 0; i < line->names.count; i++) {
        ARRAY_PUSH(session->job.sources, line->names.items[i]);
    }
    play->keys_file = line->values[KEYS_FILE];
    play->launch.machine = line->values[MACHINE];
    return job_take_flags(&session->job, line, text_of(""), problem);
}

ExitStatus command_debug(int count, char **arguments) {
    Session session = {.line = {.command = "debug",
                                HELP,
                                DEBUG_FLAGS,
                                FLAGS,
                                HELP_END,
                                .may_repeat = {[SCRIPT] = true, [COMMAND] = true, [KEYS] = true}},
                       .play = {.breakpoints = BREAKPOINTS_IGNORE}};
    Flag rows[MOST_FLAGS];
    ExitStatus status = EXIT_OK;
    Problem problem;
    job_add_flags(&session.line, rows, false);
    if (command_line_read(&session.line, count, arguments, &status)) {
        const StringList *names = &session.line.names;
        bool is_test = names->count == 1 && (path_has_extension(names->items[0], ".yaml") ||
                                             path_has_extension(names->items[0], ".yml"));
        status = !take_flags(&session, &problem) ? command_line_refuse(&session.line, &problem)
                 : is_test                       ? debug_test(&session)
                                                 : debug_program(&session);
    }
    play_options_free(&session.play);
    job_free(&session.job);
    command_line_free(&session.line);
    return status;
}

#include "cli/run/play.h"

#include "base/unicode.h"
#include "cli/run/terminal.h"
#include "machine/game_report.h"
#include "machine/screenshot.h"
#include "machine/watch.h"
#include "project/job/player_options.h"

typedef struct Play {
    const RunRequest *request;
    Text folder;
    JobRun run;
    Game game;
    uint32_t seed;
    ARRAY(Monitor) watches;
    Problem problem;
} Play;

static const char *path_of(Play *play, const char *given) {
    return strcmp(given, "-") == 0 ? given : path_join(&play->run.arena, play->folder, given);
}

static bool start_machine(Play *play, Bytes rom) {
    const char *path = play->run.job->sources.items[0];
    Chip8Options options;
    if (!player_options(&play->run, &options, &play->problem)) {
        return false;
    }
    size_t capacity = chip8_platform_capacity(options.platform);
    if (rom.length == 0) {
        return FAIL(&play->problem, "'%s' holds no program", path);
    }
    if (rom.length > capacity) {
        return FAIL(&play->problem, "'%s' is %zu bytes, but %s has room for %zu", path, rom.length,
                    chip8_platform_title(options.platform), capacity);
    }
    const RunRequest *request = play->request;
    int64_t usual_seed = request->frames == NOT_GIVEN ? host_wall_time(&NATIVE_HOST) / 1000 : 0;
    play->seed = (uint32_t)(request->seed == NOT_GIVEN ? usual_seed : request->seed);
    play->game.machine = chip8_new(&options, rom, play->seed);
    play->game.machine->forgives_overflow = !play->run.job->platform;
    play->game.assembly = play->run.assembly;
    play->game.title = player_title(&play->run, path);
    return true;
}

static bool read_keys_file(Play *play) {
    const char *given = play->request->keys_file;
    Bytes contents;
    size_t line = 0;
    if (!given) {
        return true;
    }
    return inputs_read(&play->run.inputs, path_of(play, given), &contents, &play->problem) &&
           (key_script_add(&play->game.script, unicode_decode(&play->run.arena, contents), &line,
                           &play->problem) ||
            FAIL(&play->problem, "%s:%zu: %s", given, line, play->problem.text));
}

static bool add_keys(Play *play, const char *script) {
    size_t line = 0;
    return key_script_add(&play->game.script, text_of(script), &line, &play->problem);
}

static bool add_watch(Play *play, const char *text) {
    Monitor watch;
    if (!watch_parse(&play->game, &play->run.arena, text, &watch, &play->problem)) {
        return false;
    }
    ARRAY_PUSH(play->watches, watch);
    return true;
}

static bool assign(Play *play, const char *text) {
    return watch_assign(&play->game, &play->run.arena, text, &play->problem);
}

static bool add_break(Play *play, const char *where) {
    uint16_t address = 0;
    if (!watch_find_address(&play->game, where, &address, &play->problem)) {
        return false;
    }
    game_add_breakpoint(&play->game, address, where);
    return true;
}

static bool for_each(Play *play, const char *flag, StringList values,
                     bool (*take)(Play *play, const char *value)) {
    for (size_t i = 0; i < values.count; i++) {
        if (!take(play, values.items[i])) {
            return FAIL(&play->problem, "%s: %s", flag, play->problem.text);
        }
    }
    return true;
}

static bool apply_flags(Play *play) {
    const RunRequest *request = play->request;
    const Assembly *assembly = play->game.assembly;
    bool from_source = assembly && request->breakpoints != BREAKPOINTS_IGNORE;
    for (size_t i = 0; from_source && i < assembly->breakpoints.count; i++) {
        Breakpoint breakpoint = assembly->breakpoints.items[i];
        game_add_breakpoint(&play->game, (uint16_t)breakpoint.address, breakpoint.name);
    }
    return for_each(play, "--keys", request->keys, add_keys) &&
           for_each(play, "--print", request->prints, add_watch) &&
           for_each(play, "--set", request->assignments, assign) &&
           for_each(play, "--break", request->breaks, add_break);
}

static void complain(const Play *play,
                     void (*write)(const Game *game, DiagnosticStyle style, Buffer *out)) {
    DiagnosticStyle style = {job_diagnostic_format(play->run.job), console_has_colour(HOST_ERROR)};
    Buffer report = {0};
    write(&play->game, style, &report);
    (void)host_print(&NATIVE_HOST, HOST_ERROR, buffer_bytes(&report));
    buffer_free(&report);
}

static void run_headless(Play *play) {
    Game *game = &play->game;
    while (game->machine->frame < play->request->frames && !chip8_has_stopped(game->machine)) {
        game_run_frame(game, 0);
        if (game->breakpoint) {
            complain(play, game_report);
            if (play->request->breakpoints != BREAKPOINTS_LOG) {
                return;
            }
        }
    }
}

static void add_output(Play *play, const char *given, Buffer *contents) {
    (void)outputs_add(&play->run.outputs, path_of(play, given), buffer_bytes(contents));
    buffer_free(contents);
}

static bool write_files(Play *play) {
    const RunRequest *request = play->request;
    Game *game = &play->game;
    Buffer contents = {0};
    if (request->screenshot) {
        if (path_has_extension(request->screenshot, ".png")) {
            screenshot_png(game->machine, (unsigned)request->scale, &contents);
        } else {
            screenshot_text(game->machine, &contents);
        }
        add_output(play, request->screenshot, &contents);
    }
    if (request->record_file) {
        key_recording_note(&game->recording, game->frames_begun, 0);
        buffer_format(&contents, "# --seed %u --frames %u\n", play->seed, game->frames_begun);
        buffer_text(&contents, buffer_as_text(&game->recording.text));
        add_output(play, request->record_file, &contents);
    }
    return outputs_commit(play->run.host, &play->run.outputs, &play->run.inputs, false,
                          &play->problem);
}

// A crash still leaves its picture and its values, which are what is needed to explain it.
static ExitStatus finish(Play *play) {
    bool crashed = play->game.machine->state == CHIP8_CRASHED;
    if (play->game.machine->has_overflowed) {
        complain(play, game_report_overflow);
    }
    if (crashed) {
        complain(play, game_report);
    }
    Buffer out = {0};
    if (play->request->state && !crashed) {
        game_report(&play->game, (DiagnosticStyle){0}, &out);
    }
    for (size_t i = 0; i < play->watches.count; i++) {
        watch_describe(play->game.machine, &play->watches.items[i], &out);
    }
    ExitStatus status = console_write_and_free(&out);
    if (!write_files(play)) {
        return console_error("%s", play->problem.text);
    }
    return crashed ? EXIT_FAILED : status;
}

static ExitStatus load_and_play(Play *play, bool is_rom) {
    JobRun *run = &play->run;
    Bytes rom = {0};
    if (!is_rom) {
        run->options.keep_details = true;
        (void)job_assemble(run);
        if (!job_show_messages(run)) {
            return EXIT_FAILED;
        }
        rom = run->assembly->rom;
    }
    if ((is_rom && !inputs_read(&run->inputs, run->job->sources.items[0], &rom, &play->problem)) ||
        !start_machine(play, rom) || !read_keys_file(play)) {
        return console_error("%s", play->problem.text);
    }
    if (!apply_flags(play)) {
        return console_wrong_call("run", "%s", play->problem.text);
    }
    if (play->request->frames != NOT_GIVEN) {
        run_headless(play);
    } else if (!host_is_terminal(&NATIVE_HOST, HOST_IN) ||
               !host_is_terminal(&NATIVE_HOST, HOST_OUT)) {
        return console_wrong_call("run", "playing needs a terminal; to run without one, give "
                                         "--frames, as in --frames 60 --screenshot screen.png");
    } else if (!terminal_play(&play->game, play->request->paused, &play->problem)) {
        return console_error("%s", play->problem.text);
    }
    return finish(play);
}

ExitStatus play_job(const Host *host, const RunRequest *request, const Job *job, bool is_rom,
                    Text folder) {
    Play state = {.request = request, .folder = folder};
    job_begin(&state.run, job, host);
    ExitStatus status = load_and_play(&state, is_rom);
    ARRAY_FREE(state.watches);
    game_free(&state.game);
    job_end(&state.run);
    return status;
}

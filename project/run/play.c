#include "project/run/play.h"

#include "base/unicode.h"
#include "machine/game_report.h"
#include "machine/monitors.h"
#include "machine/places.h"
#include "machine/profile_report.h"
#include "machine/screenshot.h"

void play_options_free(PlayOptions *options) {
    ARRAY_FREE(options->keys);
    ARRAY_FREE(options->prints);
    ARRAY_FREE(options->assignments);
    ARRAY_FREE(options->breaks);
    ARRAY_FREE(options->read_breaks);
    ARRAY_FREE(options->write_breaks);
}

static Arena *arena_of(Play *play) {
    return &play->launch.run.arena;
}

static const char *path_of(Play *play, const char *given) {
    return strcmp(given, "-") == 0 ? given
                                   : path_join(arena_of(play), play->options->folder, given);
}

// ---- Before

static bool add_script(Play *play, Text script, size_t *line, Problem *problem) {
    Game *game = &play->launch.game;
    return key_script_add(&game->script, game->machine->kind->keyboard, script, line, problem);
}

static bool read_keys_file(Play *play, const char *given, Problem *problem) {
    Bytes contents;
    size_t line = 0;
    return inputs_read(&play->launch.run.inputs, path_of(play, given), &contents, problem) &&
           (add_script(play, unicode_decode(arena_of(play), contents), &line, problem) ||
            FAIL(problem, "%s:%zu: %s", given, line, problem->text));
}

bool play_begin(Play *play, const Host *host, const Job *job, const PlayOptions *options) {
    int64_t usual_seed = options->frames == NOT_GIVEN ? host_wall_time(host) / 1000 : 0;
    *play = (Play){.options = options,
                   .seed = (uint32_t)(options->seed == NOT_GIVEN ? usual_seed : options->seed)};
    Problem problem;
    LaunchOptions launch = options->launch;
    launch.seed = play->seed;
    launch.is_played = options->frames == NOT_GIVEN;
    return launch_begin(&play->launch, host, job, launch) &&
           (!options->keys_file || read_keys_file(play, options->keys_file, &problem) ||
            say_error(host, "%s", problem.text));
}

static bool add_keys(Play *play, const char *script, Problem *problem) {
    size_t line = 0;
    return add_script(play, text_of(script), &line, problem);
}

static bool add_monitor(Play *play, const char *text, Problem *problem) {
    Monitor monitor;
    if (!monitor_parse(&play->launch.game, arena_of(play), text, &monitor, problem)) {
        return false;
    }
    ARRAY_PUSH(play->monitors, monitor);
    return true;
}

static bool assign(Play *play, const char *text, Problem *problem) {
    return place_assign(&play->launch.game, arena_of(play), text, problem);
}

static bool add_break(Play *play, const char *where, Problem *problem) {
    CodePlaces places;
    if (!place_find_code(&play->launch.game, arena_of(play), where, &places, problem)) {
        return false;
    }
    place_break_at(&play->launch.game, places, where, 0);
    return true;
}

static bool add_watchpoint(Play *play, const char *where, Trap trap, Problem *problem) {
    GameBreakpoint watchpoint = {.traps = trap};
    if (!place_find_range(&play->launch.game, arena_of(play), where, &watchpoint, problem)) {
        return false;
    }
    game_add_breakpoint(&play->launch.game, watchpoint);
    return true;
}

static bool add_read_break(Play *play, const char *where, Problem *problem) {
    return add_watchpoint(play, where, TRAP_READ, problem);
}

static bool add_write_break(Play *play, const char *where, Problem *problem) {
    return add_watchpoint(play, where, TRAP_WRITE, problem);
}

static bool start_recording(Play *play, Problem *problem) {
    const PlayOptions *options = play->options;
    Game *game = &play->launch.game;
    const MachineKind *kind = game->machine->kind;
    if (!kind->screen && (options->screenshot || options->video || options->audio)) {
        return FAIL(problem, "%s has no screen and no sound", kind->title);
    }
    play->profile = options->profile ? profile_new(game) : NULL;
    if (options->trace) {
        trace_begin(&play->trace, game);
    }
    if (options->video) {
        video_begin(&play->video, game, (unsigned)options->scale);
    }
    if (options->audio) {
        audio_begin(&play->audio, game);
    }
    return true;
}

bool play_prepare(Play *play, Problem *problem) {
    const PlayOptions *options = play->options;
    const Assembly *assembly = play->launch.run.assembly;
    bool from_source = assembly && options->breakpoints != BREAKPOINTS_IGNORE;
    for (size_t i = 0; from_source && i < assembly->breakpoints.count; i++) {
        Breakpoint breakpoint = assembly->breakpoints.items[i];
        CodePlace place = place_of_breakpoint(&play->launch.game, &breakpoint);
        place_break_at(&play->launch.game, (CodePlaces){.items = &place, .count = 1},
                       breakpoint.name, 0);
    }
    const struct {
        const char *flag;
        StringList values;
        bool (*take)(Play *play, const char *value, Problem *problem);
    } lists[] = {{"--keys", options->keys, add_keys},
                 {"--print", options->prints, add_monitor},
                 {"--set", options->assignments, assign},
                 {"--break", options->breaks, add_break},
                 {"--break-read", options->read_breaks, add_read_break},
                 {"--break-write", options->write_breaks, add_write_break}};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list].values.count; i++) {
            if (!lists[list].take(play, lists[list].values.items[i], problem)) {
                return FAIL(problem, "%s: %s", lists[list].flag, problem->text);
            }
        }
    }
    return start_recording(play, problem);
}

// ---- During

static void complain(const Play *play,
                     void (*write)(const Game *game, DiagnosticStyle style, Buffer *out)) {
    const JobRun *run = &play->launch.run;
    DiagnosticStyle style = {job_diagnostic_format(run->job),
                             say_has_colour(run->host, HOST_ERROR)};
    Buffer report = {0};
    write(&play->launch.game, style, &report);
    (void)host_print(run->host, HOST_ERROR, buffer_bytes(&report));
    buffer_free(&report);
}

void play_unseen(Play *play) {
    Game *game = &play->launch.game;
    while (game->machine->frame < play->options->frames && !machine_has_stopped(game->machine)) {
        game_run_frame(game);
        if (game->hit) {
            complain(play, game_report);
            if (play->options->breakpoints != BREAKPOINTS_LOG) {
                return;
            }
        }
    }
}

// ---- After

static void add_output(Play *play, const char *given, Buffer *contents) {
    if (strcmp(given, "-") == 0) {
        buffer_text(&play->printed, buffer_as_text(contents));
        (void)outputs_add(&play->launch.run.outputs, given, buffer_bytes(&play->printed));
    } else {
        (void)outputs_add(&play->launch.run.outputs, path_of(play, given), buffer_bytes(contents));
    }
    buffer_free(contents);
}

static bool add_recordings(Play *play, Problem *problem) {
    const PlayOptions *options = play->options;
    Buffer contents = {0};
    if (options->profile) {
        bool is_json = path_has_extension(options->profile, ".json");
        (is_json ? profile_write_speedscope : profile_write_text)(play->profile, &contents);
        add_output(play, options->profile, &contents);
    }
    if (options->trace) {
        trace_write(&play->trace, &contents);
        add_output(play, options->trace, &contents);
    }
    if (options->audio) {
        audio_write(&play->audio, &contents);
        add_output(play, options->audio, &contents);
    }
    if (options->video) {
        if (!video_finish(&play->video, problem)) {
            return false;
        }
        add_output(play, options->video, &play->video.file);
    }
    if (play->video.is_full || play->audio.is_full) {
        say_warning(play->launch.run.host, "'%s' ends early, at the limit of %d MB",
                    play->video.is_full ? options->video : options->audio,
                    LIMIT_RECORDING_BYTES >> 20);
    }
    return true;
}

static bool write_files(Play *play, Problem *problem) {
    const PlayOptions *options = play->options;
    JobRun *run = &play->launch.run;
    Game *game = &play->launch.game;
    Buffer contents = {0};
    if (options->screenshot) {
        if (!screenshot_take(game->machine, options->screenshot, (unsigned)options->scale,
                             &contents, problem)) {
            buffer_free(&contents);
            return false;
        }
        add_output(play, options->screenshot, &contents);
    }
    if (options->record_file) {
        key_recording_note(&game->recording, game->machine->kind->keyboard, game->frames_begun,
                           (KeySet){0});
        buffer_format(&contents, "# --seed %u --frames %u\n", play->seed, game->frames_begun);
        buffer_text(&contents, buffer_as_text(&game->recording.text));
        add_output(play, options->record_file, &contents);
    }
    return add_recordings(play, problem) &&
           outputs_commit(run->host, &run->outputs, &run->inputs, false, problem);
}

// A crash still leaves its picture and its values, which are what is needed to explain it.
bool play_finish(Play *play) {
    const Host *host = play->launch.run.host;
    const Game *game = &play->launch.game;
    if (game->machine->state == MACHINE_LOST) {
        return say_error(host, "%s", game->machine->problem.text);
    }
    bool crashed = game->machine->state == MACHINE_CRASHED;
    complain(play, game_report_warning);
    if (crashed) {
        complain(play, game_report);
    }
    Buffer out = {0};
    if (play->options->state && !crashed) {
        game_report(game, (DiagnosticStyle){0}, &out);
    }
    for (size_t i = 0; i < play->monitors.count; i++) {
        monitor_describe(game, &play->monitors.items[i], &out);
    }
    bool printed = say_bytes(host, buffer_bytes(&out));
    buffer_free(&out);
    Problem problem;
    return (write_files(play, &problem) || say_error(host, "%s", problem.text)) && printed &&
           !crashed;
}

void play_end(Play *play) {
    ARRAY_FREE(play->monitors);
    buffer_free(&play->printed);
    profile_free(play->profile);
    trace_free(&play->trace);
    video_free(&play->video);
    buffer_free(&play->audio.samples);
    launch_end(&play->launch);
}

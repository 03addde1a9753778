#include "project/run/browser.h"

#include "machine/game_report.h"

enum { FRAMES_BETWEEN_LOOKS = 10 };

static const double MOST_SECONDS_BEHIND = 0.1;

typedef struct WatchedFile {
    const char *path;
    HostStatus status;
} WatchedFile;

typedef struct Session {
    const Host *host;
    Play *first; // the caller's
    Play *play;
    PlayOptions options;
    Buffer notice;
    Arena arena; // of the watched paths
    ARRAY(WatchedFile) watched;
    bool is_changing; // a save may take several steps
} Session;

static void watch_inputs(Session *session, const Inputs *inputs) {
    arena_free(&session->arena);
    session->watched.count = 0;
    for (size_t i = 0; i < inputs->list.count; i++) {
        const char *path = arena_string(&session->arena, text_of(inputs->list.items[i]->path));
        ARRAY_PUSH(session->watched, (WatchedFile){path, host_status(session->host, path)});
    }
}

// True once the files have changed, and then stayed the same from one look to the next.
static bool has_new_source(Session *session) {
    bool was_changing = session->is_changing;
    session->is_changing = false;
    for (size_t i = 0; i < session->watched.count; i++) {
        WatchedFile *file = &session->watched.items[i];
        HostStatus now = host_status(session->host, file->path);
        session->is_changing |= now.kind != file->status.kind || now.size != file->status.size ||
                                now.modified != file->status.modified ||
                                now.inode != file->status.inode;
        file->status = now;
    }
    return was_changing && !session->is_changing;
}

static void set_notice(Session *session, const char *text) {
    session->notice.length = 0;
    buffer_string(&session->notice, text);
}

static void drop(const Session *session, Play *play) {
    play_end(play);
    if (play != session->first) {
        free(play);
    } else {
        *play = (Play){0};
    }
}

// A program that does not assemble leaves the last one running.
static void restart(Session *session) {
    Play *last = session->play;
    Play *next = memory_zeroed(1, sizeof *next);
    Problem problem;
    session->options.launch.previous = &last->launch.game.machine;
    bool began = play_begin(next, session->host, last->launch.run.job, &session->options);
    began = began && (play_prepare(next, &problem) || say_error(session->host, "%s", problem.text));
    watch_inputs(session, &next->launch.run.inputs);
    set_notice(session, began ? "" : "The new program has errors, which the terminal shows.");
    if (last->launch.game.machine) {
        drop(session, next);
    } else {
        session->play = next;
        drop(session, last);
    }
}

static void report_stop(Session *session) {
    const Game *game = &session->play->launch.game;
    game_report(game, (DiagnosticStyle){0}, &session->notice);
    (void)host_print(session->host, HOST_ERROR, buffer_bytes(&session->notice));
    if (game->hit) {
        buffer_string(&session->notice, "Press RETURN to go on.");
    }
}

// The game waits while no page is open.
static void play_frame(Session *session) {
    Game *game = &session->play->launch.game;
    Machine *machine = game->machine;
    KeySet keys;
    if (!bbc_micro_show(machine, buffer_terminated(&session->notice), &keys)) {
        return;
    }
    if (game->hit) {
        if (!key_set_has(keys,
                         (unsigned)keyboard_find(machine->kind->keyboard, text_of("return")))) {
            return;
        }
        set_notice(session, "");
    }
    game->held = keys;
    if (!machine_has_stopped(machine)) {
        game_run_frame(game);
    }
    if ((game->hit || machine->state == MACHINE_CRASHED) && session->notice.length == 0) {
        report_stop(session);
    }
}

static void play_until_interrupted(Session *session) {
    const Host *host = session->host;
    double due = host_seconds(host);
    for (unsigned frame = 1; !host_was_interrupted(host); frame++) {
        if (frame % FRAMES_BETWEEN_LOOKS == 0 && has_new_source(session)) {
            restart(session);
        }
        const Machine *machine = session->play->launch.game.machine;
        play_frame(session);
        if (machine->state == MACHINE_LOST) {
            return;
        }
        double now = host_seconds(host);
        due = (due < now - MOST_SECONDS_BEHIND ? now : due) + 1.0 / machine->kind->frame_rate;
        if (due > now) {
            host_sleep(host, due - now);
        }
    }
}

// The browser is the user's own program, so it is left running.
static void open_browser(const Host *host, const char *address, HostChild *opener) {
    const char *named = host_variable(host, "BROWSER");
    const char *const programs[] = {named, "xdg-open", "open", "explorer.exe"};
    size_t count = named ? 1 : host_is_terminal(host, HOST_OUT) ? COUNT_OF(programs) : 0;
    Problem ignored;
    bool started = false;
    for (size_t i = !named; i < count && !started; i++) {
        const char *arguments[] = {programs[i], address, NULL};
        *opener = (HostChild){.arguments = arguments, .streams = CHILD_SHARES};
        started = host_start_child(host, opener, &ignored);
        opener->arguments = NULL;
    }
}

bool browser_play(Play *first) {
    JobRun *run = &first->launch.run;
    Session session = {
        .host = run->host, .first = first, .play = first, .options = *first->options};
    const Host *host = session.host;
    HostChild opener = {0};
    const char *address = bbc_micro_serve(first->launch.game.machine, &run->arena);
    host_hold_interrupts(host, true);
    if (address) {
        const char *line = arena_format(
            &run->arena, "Playing at %s\nEach save starts it afresh; Ctrl+C stops.\n", address);
        (void)say_bytes(host, bytes_of_text(text_of(line)));
        open_browser(host, address, &opener);
        watch_inputs(&session, &run->inputs);
        play_until_interrupted(&session);
    }
    bool finished = play_finish(session.play);
    drop(&session, session.play);
    if (!host_attend_child(host, &opener, 0)) {
        host_stop_child(host, &opener);
    }
    buffer_free(&session.notice);
    ARRAY_FREE(session.watched);
    arena_free(&session.arena);
    host_hold_interrupts(host, false);
    return finished;
}

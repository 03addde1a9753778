// `adder run`: works out whether it was given source, a ROM or a project's target.
#include "cli/commands.h"
#include "cli/run/choose.h"
#include "cli/run/request.h"
#include "cli/run/terminal.h"
#include "project/job/player_options.h"
#include "project/run/browser.h"

static ExitStatus play_loaded(const RunRequest *request, Play *play) {
    JobRun *run = &play->launch.run;
    Problem problem;
    if (!play_prepare(play, &problem)) {
        return command_line_refuse(&request->call, &problem);
    }
    if (request->play.frames != NOT_GIVEN) {
        play_unseen(play);
    } else if (!play->launch.game.machine->kind->screen) {
        return console_wrong_call("run", "the bare 6502 has no screen to play on; give --frames");
    } else if (launch_is_for_6502(run->job)) {
        if (request->paused) {
            return console_wrong_call(
                "run", "--paused is for the terminal, and a BBC Micro plays in a browser");
        }
        return browser_play(play) ? EXIT_OK : EXIT_FAILED;
    } else if (!host_is_terminal(&NATIVE_HOST, HOST_IN) ||
               !host_is_terminal(&NATIVE_HOST, HOST_OUT)) {
        return console_wrong_call("run", "playing needs a terminal; to run without one, give "
                                         "--frames, as in --frames 60 --screenshot screen.png");
    } else if (!terminal_play(&play->launch.game, player_title(run, run->job->sources.items[0]),
                              request->paused, &problem)) {
        return console_error("%s", problem.text);
    }
    return play_finish(play) ? EXIT_OK : EXIT_FAILED;
}

static ExitStatus play_job(const Host *host, const RunRequest *request, const Job *job) {
    Play play;
    ExitStatus status =
        play_begin(&play, host, job, &request->play) ? play_loaded(request, &play) : EXIT_FAILED;
    play_end(&play);
    return status;
}

static ExitStatus run_choice(RunRequest *request, RunChoice *choice) {
    const Target *target = choice->target;
    if (target && target->emulator && request->play.frames == NOT_GIVEN &&
        (target->command || launch_is_for_6502(&target->job))) {
        if (request->call.given.count > 0) {
            return console_wrong_call(
                "run", "'%s' is handed to its emulator, so it takes options only with --frames",
                target->label);
        }
        return command_build(2, (char *[]){(char *)target->label, "--emulator"});
    }
    ExitStatus status = prepare_choice(&request->call, &request->job, choice);
    request->play.folder = choice->folder;
    return status == EXIT_OK ? play_job(choice->host, request, choice->job) : status;
}

static ExitStatus run_request(RunRequest *request) {
    RunChoice choice;
    ExitStatus status = choose_program(&request->call, &request->job, &choice);
    status = status == EXIT_OK ? run_choice(request, &choice) : status;
    choice_free(&choice);
    return status;
}

ExitStatus command_run(int count, char **arguments) {
    RunRequest request;
    ExitStatus status = EXIT_OK;
    if (request_read(&request, count, arguments, &status)) {
        status = run_request(&request);
    }
    request_free(&request);
    return status;
}

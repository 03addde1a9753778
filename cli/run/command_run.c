// `adder run`: works out whether it was given source, a ROM or a project's target.
#include "cli/commands.h"
#include "cli/job_flags.h"
#include "cli/run/request.h"
#include "cli/run/terminal.h"
#include "project/build/build.h"
#include "project/job/player_options.h"
#include "project/run/bbc_disc.h"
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

static bool names_file(const char *argument) {
    HostKind kind = host_status(&NATIVE_HOST, argument).kind;
    return kind == HOST_FILE || kind == HOST_STREAM || strchr(argument, '/') ||
           path_has_extension(argument, ".8o") || path_has_extension(argument, ".gif") ||
           path_has_extension(argument, ".ch8") || path_has_extension(argument, ".6502") ||
           path_has_extension(argument, ".asm") || bbc_disc_is_image(argument);
}

static ExitStatus run_files(const RunRequest *request) {
    const Job *job = &request->job;
    Problem problem;
    if (launch_is_rom(job) && job->sources.count > 1) {
        return console_wrong_call("run", "only one ROM, disc or tape can be run at a time");
    }
    return launch_is_rom(job) || job_check(job, &problem)
               ? play_job(&NATIVE_HOST, request, job)
               : command_line_refuse(&request->call, &problem);
}

// A step is run by way of the disc or tape that it makes.
static ExitStatus run_step(RunRequest *request, Project *project, const Target *target) {
    const MentionList *outputs = &target->outputs;
    size_t i = 0;
    while (i < outputs->count && !bbc_disc_is_image(outputs->items[i].text)) {
        i++;
    }
    if (i == outputs->count) {
        return console_wrong_call(
            "run", "'%s' is a step that makes no disc or tape, and names no emulator",
            target->label);
    }
    if (!build_goals(project, &(Goal){.index = target->index, .variant = target->variant}, 1,
                     &(BuildOptions){0})) {
        return EXIT_FAILED;
    }
    request->play.folder = text_of(project->start_folder);
    request->job.sources.count = 0;
    ARRAY_PUSH(request->job.sources, outputs->items[i].text);
    return play_job(&project->host, request, &request->job);
}

static ExitStatus run_target(RunRequest *request, Project *project) {
    const StringList *names = &request->job.sources;
    Problem problem;
    const Target *target =
        project_find_target(project, names->count > 0 ? names->items[0] : NULL, NULL, &problem);
    if (!target) {
        return command_line_refuse(&request->call, &problem);
    }
    bool is_for_6502 = target->command || launch_is_for_6502(&target->job);
    if (is_for_6502 && target->emulator && request->play.frames == NOT_GIVEN) {
        if (request->call.given.count > 0) {
            return console_wrong_call(
                "run", "'%s' is handed to its emulator, so it takes options only with --frames",
                target->label);
        }
        return command_build(2, (char *[]){(char *)target->label, "--emulator"});
    }
    if (target->command) {
        return run_step(request, project, target);
    }
    Job *job = (Job *)&target->job; // the project is ours, and is about to be dropped
    Text folder = request->play.folder = text_of(project->start_folder);
    if (!build_prerequisites(project, target)) {
        return EXIT_FAILED;
    }
    return job_take_flags(job, &request->call, folder, &problem) && job_check(job, &problem)
               ? play_job(&project->host, request, job)
               : command_line_refuse(&request->call, &problem);
}

static ExitStatus run_request(RunRequest *request) {
    const StringList *names = &request->job.sources;
    if (names->count > 0 && names_file(names->items[0])) {
        return run_files(request);
    }
    if (names->count > 1) {
        return console_wrong_call("run", "there is no file '%s', and only one target can be run",
                                  names->items[0]);
    }
    Project project = {0};
    ExitStatus status =
        project_open(&project, &NATIVE_HOST, NULL) ? run_target(request, &project) : EXIT_FAILED;
    project_free(&project);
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

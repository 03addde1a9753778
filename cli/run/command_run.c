// `adder run`: works out whether it was given source, a ROM or a project's target.
#include "cli/commands.h"
#include "cli/job_flags.h"
#include "cli/run/play.h"
#include "project/build/build.h"

// The oldest ROMs have no extension at all.
static bool names_rom(const char *path) {
    static const char *const EXTENSIONS[] = {".ch8", ".c8", ".sc8", ".xo8", ".rom", ".bin"};
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        if (path_has_extension(path, EXTENSIONS[i])) {
            return true;
        }
    }
    return !strchr(path_name(path), '.');
}

static bool names_file(const char *argument) {
    HostKind kind = host_status(&NATIVE_HOST, argument).kind;
    return kind == HOST_FILE || kind == HOST_STREAM || strchr(argument, '/') ||
           path_has_extension(argument, ".8o") || path_has_extension(argument, ".gif") ||
           path_has_extension(argument, ".ch8");
}

static ExitStatus run_files(const RunRequest *request) {
    const Job *job = &request->job;
    const char *path = job->sources.items[0];
    Problem problem;
    // The assembler would take a .ch8 as Octo, but a ROM has no source lines to show.
    bool is_rom = !job->syntax && names_rom(path);
    if (!is_rom && job_syntax(job) == SYNTAX_OCTO) {
        return job_check(job, &problem) ? play_job(&NATIVE_HOST, request, job, false, text_of(""))
                                        : command_line_refuse(&request->call, &problem);
    }
    if (!is_rom) {
        return console_wrong_call("run",
                                  "'%s' is not a .8o source, a .ch8 ROM or a .gif cartridge; to "
                                  "run a BBC Micro program, make it a target in " PROJECT_FILE
                                  " and give it an 'emulator'",
                                  path);
    }
    if (job->sources.count > 1) {
        return console_wrong_call("run", "only one ROM can be run at a time");
    }
    return play_job(&NATIVE_HOST, request, job, true, text_of(""));
}

static ExitStatus run_target(const RunRequest *request, Project *project) {
    const StringList *names = &request->job.sources;
    Problem problem;
    const Target *target =
        project_find_target(project, names->count > 0 ? names->items[0] : NULL, NULL, &problem);
    if (!target) {
        return command_line_refuse(&request->call, &problem);
    }
    if (target->command || job_syntax(&target->job) != SYNTAX_OCTO) {
        if (request->call.given.count > 0) {
            return console_wrong_call("run", "'%s' is not a CHIP-8 target, so it takes no options",
                                      target->label);
        }
        return command_build(2, (char *[]){(char *)target->label, "--emulator"});
    }
    Job *job = (Job *)&target->job; // the project is ours, and is about to be dropped
    Text folder = text_of(project->start_folder);
    if (!build_prerequisites(project, target)) {
        return EXIT_FAILED;
    }
    return job_take_flags(job, &request->call, folder, &problem) && job_check(job, &problem)
               ? play_job(&project->host, request, job, false, folder)
               : command_line_refuse(&request->call, &problem);
}

static ExitStatus run_request(const RunRequest *request) {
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

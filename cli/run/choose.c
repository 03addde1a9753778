#include "cli/run/choose.h"

#include "cli/job_flags.h"
#include "project/job/advice.h"
#include "project/run/launch.h"

static ExitStatus outcome(const CommandLine *line, bool done, const Problem *problem) {
    return done ? EXIT_OK : problem->text[0] ? command_line_refuse(line, problem) : EXIT_FAILED;
}

ExitStatus choose_program(const CommandLine *line, Job *given, RunChoice *choice) {
    const char *name = given->sources.count > 0 ? given->sources.items[0] : NULL;
    Problem problem;
    *choice = (RunChoice){0};
    if (name && choice_names_file(&NATIVE_HOST, name)) {
        return outcome(line, choice_of_files(choice, &NATIVE_HOST, given, &problem), &problem);
    }
    if (given->sources.count > 1) {
        return console_wrong_call(line->command,
                                  "there is no file '%s', and only one target can be run", name);
    }
    return outcome(line, choice_of_target(choice, &NATIVE_HOST, name, &problem), &problem);
}

// Only the command line is looked at: a target's own keys are also there for its outputs.
static void warn_of_dropped_flags(const CommandLine *line, const Job *job) {
    for (size_t i = 0; i < line->given.count; i++) {
        const JobOption *option = job_option_given(line, &line->given.items[i]);
        const char *reason =
            option ? why_a_run_ignores(option, launch_is_for_6502(job), launch_is_rom(job)) : NULL;
        if (reason) {
            console_warning("%.*s does nothing: %s", TEXT_ARGS(line->given.items[i].name), reason);
        }
    }
}

ExitStatus prepare_choice(const CommandLine *line, Job *given, RunChoice *choice) {
    Problem problem;
    bool done =
        choice_build(choice, given, &problem) &&
        (choice->job == given || (job_take_flags(choice->job, line, choice->folder, &problem) &&
                                  job_check(choice->job, &problem)));
    if (done) {
        warn_of_dropped_flags(line, choice->job);
    }
    return outcome(line, done, &problem);
}

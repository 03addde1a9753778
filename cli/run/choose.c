#include "cli/run/choose.h"

#include "cli/job_flags.h"

static ExitStatus outcome(const CommandLine *line, bool done, const Problem *problem) {
    return done ? EXIT_OK : problem->text[0] ? command_line_refuse(line, problem) : EXIT_FAILED;
}

ExitStatus choose_program(const CommandLine *line, Job *given, Choice *choice) {
    const char *name = given->sources.count > 0 ? given->sources.items[0] : NULL;
    Problem problem;
    *choice = (Choice){0};
    if (name && choice_names_file(&NATIVE_HOST, name)) {
        return outcome(line, choice_of_files(choice, &NATIVE_HOST, given, &problem), &problem);
    }
    if (given->sources.count > 1) {
        return console_wrong_call(line->command,
                                  "there is no file '%s', and only one target can be run", name);
    }
    return outcome(line, choice_of_target(choice, &NATIVE_HOST, name, &problem), &problem);
}

ExitStatus prepare_choice(const CommandLine *line, Job *given, Choice *choice) {
    Problem problem;
    bool done =
        choice_build(choice, given, &problem) &&
        (choice->job == given || (job_take_flags(choice->job, line, choice->folder, &problem) &&
                                  job_check(choice->job, &problem)));
    return outcome(line, done, &problem);
}

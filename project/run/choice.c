#include "project/run/choice.h"

#include "project/build/build.h"
#include "project/job/options.h"
#include "project/run/bbc_disc.h"
#include "project/run/launch.h"

bool choice_names_file(const Host *host, const char *argument) {
    HostKind kind = host_status(host, argument).kind;
    return kind == HOST_FILE || kind == HOST_STREAM || strchr(argument, '/') ||
           path_has_extension(argument, ".8o") || path_has_extension(argument, ".gif") ||
           path_has_extension(argument, ".ch8") || path_has_extension(argument, ".6502") ||
           path_has_extension(argument, ".asm") || bbc_disc_is_image(argument);
}

bool choice_of_files(RunChoice *choice, const Host *host, Job *job, Problem *problem) {
    *choice = (RunChoice){.job = job, .host = host, .folder = text_of("")};
    if (!launch_is_rom(job)) {
        return job_check(job, problem);
    }
    return job->sources.count == 1 ||
           FAIL(problem, "only one ROM, disc or tape can be run at a time");
}

bool choice_of_target(RunChoice *choice, const Host *host, const char *name, Problem *problem) {
    *choice = (RunChoice){.host = &choice->project.host};
    problem->text[0] = '\0';
    if (!project_open(&choice->project, host, NULL)) {
        return false;
    }
    choice->folder = text_of(choice->project.start_folder);
    choice->target = project_find_target(&choice->project, name, NULL, problem);
    // The project is this choice's own, and nothing else will use its targets.
    choice->job = choice->target ? (Job *)&choice->target->job : NULL;
    return choice->target != NULL;
}

bool choice_build(RunChoice *choice, Job *spare, Problem *problem) {
    const Target *target = choice->target;
    problem->text[0] = '\0';
    if (!target || !target->command) {
        return !target || build_prerequisites(&choice->project, target);
    }
    const MentionList *outputs = &target->outputs;
    size_t i = 0;
    while (i < outputs->count && !bbc_disc_is_image(outputs->items[i].text)) {
        i++;
    }
    if (i == outputs->count) {
        return FAIL(problem, "'%s' is a step that makes no disc or tape, and names no emulator",
                    target->label);
    }
    spare->sources.count = 0;
    ARRAY_PUSH(spare->sources, outputs->items[i].text);
    choice->job = spare;
    return build_goals(&choice->project,
                       &(Goal){.index = target->index, .variant = target->variant}, 1,
                       &(BuildOptions){0});
}

void choice_free(RunChoice *choice) {
    project_free(&choice->project);
}
